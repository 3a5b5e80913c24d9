from flask import Blueprint, Response, render_template, request

from partynight.formats.cells import Cell, write_csv
from partynight.groups.access import member
from partynight.scores.history import evenings_with_plays
from partynight.scores.standings import Standing, standings
from partynight.scores.tables import table_for, tonight

blueprint = Blueprint("scores", __name__)

CSV_COLUMNS = ("player", "points", "wins", "plays", "rank", "win_rate", "points_per_play")


@blueprint.get("/groups/<group_id>/scores")
def scores(group_id: str) -> str:
    me = member(group_id)
    return render_template(
        "scores/scores.html",
        me=me,
        tonight=standings(group_id, on=tonight(me.group)),
        all_time=standings(group_id),
        evenings=evenings_with_plays(group_id),
    )


@blueprint.get("/groups/<group_id>/standings.csv")
def standings_csv(group_id: str) -> Response:
    table = table_for(member(group_id).group, request.args)
    return Response(
        write_csv([CSV_COLUMNS, *map(_csv_row, table.rows)]),
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=standings.csv"},
    )


def _csv_row(row: Standing) -> tuple[Cell, ...]:
    win_rate = "" if row.win_rate is None else round(row.win_rate, 3)
    average = round(row.points_per_play, 2)
    return row.player.name, row.points, row.wins, row.plays, row.rank, win_rate, average
