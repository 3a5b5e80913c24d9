"""Adding, changing and removing a play's photo or a game's picture."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, flash, request, url_for
from flask_babel import gettext as _

from partynight.common.limits import PICTURE_BYTES
from partynight.common.refusal import NotAllowed, Refusal
from partynight.files.pictures import Converted
from partynight.groups.access import changing_group, member
from partynight.groups.uploads import PICTURE_TYPES, picture_from
from partynight.scores.access import row_in
from partynight.scores.models import Result, ShelvedGame
from partynight.scores.pictures import own_art, set_photo, set_picture
from partynight.web.protection.sizes import accepts
from partynight.web.responses import redirect_303

blueprint = Blueprint("pictures", __name__)
blueprint.add_app_template_global(own_art)
blueprint.add_app_template_global(lambda: PICTURE_TYPES, "accepted_pictures")


@blueprint.post("/plays/<result_id>/photo")
@accepts(PICTURE_BYTES)
def photo(group_id: str, result_id: str) -> Response:
    member(group_id)
    row_in(Result, group_id, result_id)
    with _flashing_refusals():
        chosen = _chosen()
        with changing_group(group_id) as me:
            set_photo(row_in(Result, group_id, result_id), chosen, _seen(), me)
    return redirect_303(url_for("scores.plays.play", group_id=group_id, result_id=result_id))


@blueprint.post("/games/<game_id>/picture")
@accepts(PICTURE_BYTES)
def picture(group_id: str, game_id: str) -> Response:
    member(group_id)
    row_in(ShelvedGame, group_id, game_id)
    with _flashing_refusals():
        chosen = _chosen()
        with changing_group(group_id):
            set_picture(row_in(ShelvedGame, group_id, game_id), chosen, _seen())
    return redirect_303(url_for("scores.game", group_id=group_id, game_id=game_id))


def _chosen() -> Converted | None:
    if "remove" in request.form:
        return None
    if chosen := picture_from(request.files.get("picture")):
        return chosen
    raise Refusal(_("Choose a picture first."))


def _seen() -> str | None:
    return request.form.get("seen") or None


@contextmanager
def _flashing_refusals() -> Iterator[None]:
    """There is nothing typed to keep, and the page as it is now has the form for another try."""
    try:
        yield
    except NotAllowed:
        raise
    except Refusal as refusal:
        flash(refusal.message, "error")
