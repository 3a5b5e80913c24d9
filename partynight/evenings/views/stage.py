"""The evening's page, its poll, and the moves made on it."""

from functools import partial

from flask import Blueprint, Response, flash, make_response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from partynight.accounts.login import require_login_key
from partynight.common.limits import PICTURE_BYTES
from partynight.common.refusal import Refusal
from partynight.engine.protocol import Move
from partynight.evenings.access import moving
from partynight.evenings.drawing import whole_stage
from partynight.evenings.matches import make_move
from partynight.evenings.polling import answer_poll
from partynight.evenings.sketches import handed_in
from partynight.evenings.snapshot_cache import current_snapshot
from partynight.evenings.stage import Stage, member_stage
from partynight.evenings.views.back import back_to_the_evening, evening_url, send_away
from partynight.groups.uploads import picture_from
from partynight.web.protection.sizes import accepts
from partynight.web.responses import acknowledge, is_htmx

blueprint = Blueprint("stage", __name__, url_prefix="/evenings/<evening_id>")
blueprint.register_error_handler(Refusal, back_to_the_evening)
blueprint.add_app_template_global(whole_stage)

# How the name of a move's field begins if it is typed rather than picked.
TYPED = "typed-"


@blueprint.get("")
def evening(evening_id: str) -> ResponseReturnValue:
    try:
        stage = _my_stage(evening_id)
    except NotFound:
        return send_away(evening_id)
    if stage.game and "menu" in request.args:
        return render_template("evenings/menu_page.html", stage=stage)
    return render_template("evenings/evening.html", stage=stage)


@blueprint.get("/stage")
def poll(evening_id: str) -> Response:
    try:
        viewer = partial(member_stage, login_key=require_login_key())
        return answer_poll(evening_id, viewer)
    except NotFound:
        if not is_htmx():
            raise
        return send_away(evening_id)


@blueprint.post("/moves")
@accepts(PICTURE_BYTES)
def move(evening_id: str) -> Response:
    return _move(evening_id, is_control=False)


@blueprint.post("/controls")
def control(evening_id: str) -> Response:
    return _move(evening_id, is_control=True)


def _my_stage(evening_id: str) -> Stage:
    login_key = require_login_key()
    return member_stage(current_snapshot(evening_id), login_key)


def _move(evening_id: str, *, is_control: bool) -> Response:
    posted = _posted_move()
    # A deadline that has passed comes first, and stands even if the move is then refused.
    login_key = require_login_key()
    snapshot = current_snapshot(evening_id)
    stage = member_stage(snapshot, login_key)
    picture = picture_from(request.files.get("picture")) or handed_in(snapshot, stage, posted.name)
    try:
        with moving(stage.room.group_id, evening_id) as (match, seat_id):
            make_move(match, seat_id, posted, is_control=is_control, picture=picture)
    except Refusal as refusal:
        return _refuse_move(evening_id, posted, refusal)
    return acknowledge(evening_url(evening_id))


def _posted_move() -> Move:
    form = request.form
    typed = {
        name.removeprefix(TYPED): text
        for name, text in form.items()
        if name.startswith(TYPED) and text.strip()
    }
    return Move(form.get("move", ""), form.get("step", ""), tuple(form.getlist("target")), typed)


def _refuse_move(evening_id: str, posted: Move, refusal: Refusal) -> Response:
    """Without htmx, a redirect would lose what was typed, so the form is shown again."""
    if posted.typed and not is_htmx():
        stage = _my_stage(evening_id)
        if stage.view and stage.view.offer(posted.name):
            flash(refusal.message, "error")
            return make_response(render_template("evenings/evening.html", stage=stage), 422)
    return back_to_the_evening(refusal)
