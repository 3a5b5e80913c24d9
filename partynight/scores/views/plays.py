"""The history of plays, and recording, showing and correcting one."""

from typing import Any

from flask import Blueprint, Response, flash, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from partynight.common.text import tidy
from partynight.db.base import new_id
from partynight.evenings.models import Evening
from partynight.evenings.seating import evening_of
from partynight.groups.access import changing_group, member, player_in
from partynight.groups.listing import search_text
from partynight.groups.models import Player
from partynight.scores import corrections, entering
from partynight.scores.access import row_in
from partynight.scores.files.records import Scoring
from partynight.scores.forms import GameForm
from partynight.scores.history import deleted_plays, is_only_play, page_of, plays_in
from partynight.scores.models import Result, ShelvedGame
from partynight.scores.pickers import IS_PLAYED, shelf_page, suggestions_for
from partynight.scores.play_form import PlayForm
from partynight.scores.points import Play
from partynight.scores.results import play_of
from partynight.scores.searching import matching
from partynight.scores.shelf import shelve
from partynight.scores.tables import ARGUMENTS, filter_for
from partynight.scores.wording import SCORINGS
from partynight.web.forms import conflicts_on, refusals_on
from partynight.web.responses import form_page, redirect_303

blueprint = Blueprint("plays", __name__)
blueprint.add_app_template_global(suggestions_for)

TILES_ON_A_PAGE = 30


@blueprint.get("/plays")
def history(group_id: str) -> str:
    me = member(group_id)
    asked = {name: request.args[name] for name in (*ARGUMENTS, "player") if request.args.get(name)}
    result_filter = filter_for(me.group, asked)
    player = player_in(group_id, tidy(asked["player"])) if "player" in asked else None
    search = search_text()
    plays = matching(plays_in(result_filter.scope, player), group_id, search)
    page = page_of(plays, request.args.get("page", 1, int))
    return render_template(
        "scores/plays.html",
        me=me,
        page=page,
        result_filter=result_filter,
        player=player,
        asked=asked,
        search=search,
    )


@blueprint.get("/plays/deleted")
def deleted(group_id: str) -> str:
    me = member(group_id)
    page = page_of(deleted_plays(group_id), request.args.get("page", 1, int))
    return render_template("scores/deleted.html", me=me, page=page)


@blueprint.get("/plays/<result_id>")
def play(group_id: str, result_id: str) -> str:
    me = member(group_id)
    result = row_in(Result, group_id, result_id)
    saved_id, earlier_id = session.pop("sent_before", (None, None))
    return render_template(
        "scores/play.html",
        me=me,
        result=result,
        log=corrections.changelog(result, me.group),
        can_undo=corrections.can_undo(result),
        earlier_id=earlier_id if saved_id == result.id else None,
        new_token=new_id,
        is_overruled=entering.overrules_scores(play_of(result)),
        offers_scoring=result.scoring != result.game.scoring and is_only_play(result),
    )


@blueprint.post("/plays/<result_id>/just-for-fun")
def just_for_fun(group_id: str, result_id: str) -> Response:
    with changing_group(group_id) as me:
        wanted = request.form.get("just_for_fun") == "yes"
        corrections.mark_just_for_fun(row_in(Result, group_id, result_id), wanted, me)
    return _redirect_to_play(group_id, result_id)


@blueprint.post("/plays/<result_id>/delete")
def delete(group_id: str, result_id: str) -> Response:
    with changing_group(group_id) as me:
        corrections.correct(row_in(Result, group_id, result_id), None, me)
    return _redirect_to_play(group_id, result_id)


@blueprint.post("/plays/<result_id>/undo")
def undo(group_id: str, result_id: str) -> Response:
    with changing_group(group_id) as me:
        number = request.form.get("change", type=int)
        corrections.undo(row_in(Result, group_id, result_id), number, me)
    return _redirect_to_play(group_id, result_id)


@blueprint.route("/plays/new", methods=["GET", "POST"])
def pick_game(group_id: str) -> ResponseReturnValue:
    me = member(group_id)
    evening = _evening(me)
    evening_id = evening.id if evening else None
    form = GameForm()
    if form.validate_on_submit():
        with changing_group(group_id):
            game = shelve(group_id, form.name.data, form.scoring.data)
        scoring = None
        if form.scoring.raw_data and form.scoring.data != game.scoring:
            scoring = form.scoring.data
            flash(
                _(
                    "%(game)s is already on your shelf, scored as “%(usual)s”. Only this play is "
                    "scored as “%(picked)s”.",
                    game=game.name,
                    usual=SCORINGS[game.scoring].name,
                    picked=SCORINGS[scoring].name,
                )
            )
        address: dict[str, Any] = {"game_id": game.id, "evening": evening_id, "scoring": scoring}
        return redirect_303(url_for(".record", group_id=group_id, **address))
    # An expansion is seldom played alone, but a search still finds it.
    offered = [] if search_text() else [~ShelvedGame.is_expansion | IS_PLAYED]
    shelf = shelf_page(group_id, *offered, size=TILES_ON_A_PAGE)
    return form_page("scores/pick_game.html", me=me, form=form, shelf=shelf, evening_id=evening_id)


@blueprint.route("/games/<game_id>/record", methods=["GET", "POST"])
def record(group_id: str, game_id: str) -> ResponseReturnValue:
    me = member(group_id)
    game = row_in(ShelvedGame, group_id, game_id)
    blank = entering.blank_play(me.group, game, _evening(me))
    form = PlayForm(me.group, blank, _scoring(blank), is_new=True)
    if form.is_switching:
        return render_template("scores/record.html", me=me, form=form, game=game)
    if form.validate_on_submit():
        with refusals_on(form.nobody_won):
            with changing_group(group_id) as me:
                result, earlier = entering.enter_play(form.play(), form.token.data or "", me)
            if earlier:
                # Not in the address, from which scripts read the play's id.
                session["sent_before"] = [result.id, earlier.id]
            return _redirect_to_play(group_id, result.id)
    return form_page("scores/record.html", me=me, form=form, game=game)


@blueprint.post("/plays/<result_id>/again")
def again(group_id: str, result_id: str) -> Response:
    """Record the play a second time, for a rematch that was mistaken for a resent form."""
    with changing_group(group_id) as me:
        first = entering.play_at_version(row_in(Result, group_id, result_id), version=0)
        result, _earlier = entering.enter_play(first, request.form.get("token", ""), me)
    flash(_("Saved as another play."))
    return _redirect_to_play(group_id, result.id)


@blueprint.route("/plays/<result_id>/edit", methods=["GET", "POST"])
def edit(group_id: str, result_id: str) -> ResponseReturnValue:
    me = member(group_id)
    result = row_in(Result, group_id, result_id)
    shown_version = request.form.get("edition", len(result.changes), int)
    shown = entering.play_at_version(result, shown_version)
    form = PlayForm(me.group, shown, _scoring(shown))
    if not form.version.raw_data:
        form.version.data = len(result.changes)
    page = {"me": me, "form": form, "result": result, "shown_version": shown_version}
    if form.is_switching:
        return render_template("scores/edit.html", **page)
    if form.validate_on_submit():
        with conflicts_on(form, form.nobody_won):
            with changing_group(group_id) as me:
                result, token = row_in(Result, group_id, result_id), form.token.data or ""
                version = form.version.data if form.version.raw_data else len(result.changes)
                dropped_crown = entering.edit_play(result, shown, form.play(), version, token, me)
            if dropped_crown:
                flash(
                    _(
                        "Saved. The winner you picked only broke a tie, so the corrected scores "
                        "now decide who won."
                    )
                )
            else:
                flash(_("Saved."))
            return _redirect_to_play(group_id, result_id)
    return form_page("scores/edit.html", **page)


def _evening(me: Player) -> Evening | None:
    """The evening that the link names, or else the open one."""
    if evening_id := request.args.get("evening"):
        return row_in(Evening, me.group_id, evening_id)
    return evening_of(me)


def _scoring(play: Play) -> Scoring:
    return next((way for way in SCORINGS if way == request.args.get("scoring")), play.scoring)


def _redirect_to_play(group_id: str, result_id: str) -> Response:
    return redirect_303(url_for(".play", group_id=group_id, result_id=result_id))
