from flask import Blueprint, Response, render_template

from partynight.evenings.seating import open_evenings
from partynight.formats.cells import write_csv
from partynight.groups.access import member
from partynight.scores.standings import Standing, evenings_with_plays, standings

blueprint = Blueprint("scores", __name__)

CSV_COLUMNS = ("player", "points", "wins", "plays", "rank", "win_rate", "points_per_play")


@blueprint.get("/groups/<group_id>/scores")
def scores(group_id: str) -> str:
    me = member(group_id)
    # Past midnight it is still the open evening's night.
    tonight = max((evening.date for evening in open_evenings(group_id)), default=me.group.today())
    return render_template(
        "scores/scores.html",
        me=me,
        tonight=standings(group_id, on=tonight),
        all_time=standings(group_id),
        evenings=evenings_with_plays(group_id),
    )


@blueprint.get("/groups/<group_id>/standings.csv")
def standings_csv(group_id: str) -> Response:
    member(group_id)
    return Response(
        write_csv([CSV_COLUMNS, *map(_csv_row, standings(group_id))]),
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=standings.csv"},
    )


def _csv_row(row: Standing) -> tuple[str | float, ...]:
    win_rate = "" if row.win_rate is None else round(row.win_rate, 3)
    average = round(row.points_per_play, 2)
    return row.player.name, row.points, row.wins, row.plays, row.rank, win_rate, average
