"""The scoreboard with its charts and CSV, and the pages of its evenings, players and games."""

from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import func

from partynight.db.base import db
from partynight.files.csv_writer import Cell, write_csv
from partynight.groups.access import changing_group, member, player_in
from partynight.scores.access import row_in
from partynight.scores.charts import race_in, wins_by_game
from partynight.scores.forms import GameForm
from partynight.scores.history import (
    RECENT,
    Scope,
    evenings_with_plays,
    latest,
    plays_in,
    years_played,
)
from partynight.scores.models import Result, ShelvedGame
from partynight.scores.pickers import SHELF_PARTS, parts_of_shelf, shelf_page
from partynight.scores.seasons import seasons_of
from partynight.scores.shelf import is_unused, remove_from_shelf, rename_game, shelve
from partynight.scores.standings import Standing
from partynight.scores.statistics import career_of, records_of, roles_in
from partynight.scores.tables import table_for
from partynight.web.forms import conflicts_on
from partynight.web.responses import form_page, redirect_303

blueprint = Blueprint("scores", __name__, url_prefix="/groups/<group_id>")

CSV_COLUMNS = ("player", "points", "wins", "plays", "rank", "win_rate", "points_per_play")
GAMES_ON_A_PAGE = 20


@blueprint.get("/scores")
def scores(group_id: str) -> str:
    me = member(group_id)
    return render_template(
        "scores/scores.html",
        me=me,
        table=table_for(me.group, request.args),
        years=years_played(group_id),
        seasons=seasons_of(group_id),
    )


@blueprint.get("/scores/charts")
def charts(group_id: str) -> str:
    me = member(group_id)
    table = table_for(me.group, request.args)
    return render_template(
        "scores/table_charts.html",
        me=me,
        table=table,
        race=race_in(table.result_filter.scope, table.ranked),
        top_winners=[] if table.result_filter.game else wins_by_game(table.result_filter.scope),
    )


@blueprint.get("/standings.csv")
def standings_csv(group_id: str) -> Response:
    table = table_for(member(group_id).group, request.args)
    return Response(
        write_csv([CSV_COLUMNS, *map(_csv_row, table.rows)]),
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=standings.csv"},
    )


@blueprint.get("/evenings")
def evenings(group_id: str) -> str:
    me = member(group_id)
    return render_template("scores/evenings.html", me=me, evenings=evenings_with_plays(group_id))


@blueprint.get("/players/<player_id>")
def player(group_id: str, player_id: str) -> str:
    me = member(group_id)
    player = player_in(group_id, player_id)
    return render_template(
        "scores/player.html",
        me=me,
        player=player,
        career=career_of(player),
        results=latest(plays_in(Scope(group_id), player), RECENT),
    )


@blueprint.get("/games")
def shelf(group_id: str) -> str:
    me = member(group_id)
    parts = parts_of_shelf(group_id)
    show = next((part for part in parts if part == request.args.get("show")), None)
    shelf = shelf_page(group_id, *([SHELF_PARTS[show]] if show else []), size=GAMES_ON_A_PAGE)
    return render_template("scores/games.html", me=me, shelf=shelf, parts=parts, show=show)


@blueprint.route("/games/new", methods=["GET", "POST"])
def add_game(group_id: str) -> ResponseReturnValue:
    me = member(group_id)
    form = GameForm()
    if form.validate_on_submit():
        with changing_group(group_id):
            game = shelve(group_id, form.name.data, form.scoring.data)
            game.is_expansion |= form.is_expansion.data
        return redirect_303(url_for(".game", group_id=group_id, game_id=game.id))
    return form_page("scores/game_new.html", me=me, form=form)


@blueprint.post("/games/<game_id>/remove")
def remove_game(group_id: str, game_id: str) -> Response:
    with changing_group(group_id):
        remove_from_shelf(row_in(ShelvedGame, group_id, game_id))
    flash(_("The game was taken off the shelf."))
    return redirect_303(url_for(".shelf", group_id=group_id))


@blueprint.get("/games/<game_id>")
def game(group_id: str, game_id: str) -> str:
    me = member(group_id)
    game = row_in(ShelvedGame, group_id, game_id)
    scope = Scope.of_game(game)
    totals = plays_in(scope).with_only_columns(func.count(Result.id), func.avg(Result.minutes))
    plays, minutes = db.session.execute(totals).one()
    return render_template(
        "scores/game.html",
        me=me,
        game=game,
        table=table_for(me.group, {"game": game.id}),
        records=records_of(game),
        roles=roles_in(scope),
        plays=plays,
        minutes=round(minutes or 0),
        results=latest(plays_in(scope), RECENT),
    )


@blueprint.route("/games/<game_id>/edit", methods=["GET", "POST"])
def edit_game(group_id: str, game_id: str) -> ResponseReturnValue:
    me = member(group_id)
    game = row_in(ShelvedGame, group_id, game_id)
    form = GameForm(obj=game, seen=_as_seen(game))
    if form.validate_on_submit():
        with conflicts_on(form, form.name):
            with changing_group(group_id):
                before = _as_seen(game)
                rename_game(game, form.name.data)
                game.scoring = form.scoring.data
                # A missing tick means no only on the whole form, and not from a button or a script.
                if form.seen.raw_data:
                    game.is_expansion = form.is_expansion.data
                form.check_conflict(before, _as_seen(game))
            flash(_("Saved."))
            return redirect_303(url_for(".game", group_id=group_id, game_id=game_id))
    return form_page(
        "scores/game_edit.html", me=me, game=game, form=form, is_unused=is_unused(game)
    )


def _as_seen(game: ShelvedGame) -> str:
    return f"{'expansion ' * game.is_expansion}{game.scoring} {game.name}"


def _csv_row(row: Standing) -> tuple[Cell, ...]:
    win_rate = None if row.win_rate is None else round(row.win_rate, 3)
    average = round(row.points_per_play, 2)
    return row.player.name, row.points, row.wins, row.plays, row.rank, win_rate, average
