"""The shared screen. Its key is its only credential, and it ignores whoever is logged in."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flask import Blueprint, Response, abort, render_template, request, url_for
from werkzeug.exceptions import NotFound

from partynight.db.base import db
from partynight.evenings.codes import as_code
from partynight.evenings.polling import Viewer, answer_poll, answer_strokes_poll
from partynight.evenings.snapshot_cache import current_snapshot, evening_on_tv
from partynight.evenings.stage import Stage, tv_stage
from partynight.groups.views import webp_response
from partynight.pictures.models import Picture
from partynight.settings import settings
from partynight.web.address import http_url, is_own_browser, own_host, own_port
from partynight.web.protection.guessing import TV_KEY, guarded

Answer = TypeVar("Answer")

blueprint = Blueprint("tv", __name__, url_prefix="/tv/<key>")


@blueprint.get("")
@guarded(TV_KEY)
def tv(key: str) -> str:
    stage = _showing(key)
    return render_template("evenings/tv.html", stage=stage, key=key)


@blueprint.get("/stage")
@guarded(TV_KEY)
def poll(key: str) -> Response:
    return _on_tv(key, answer_poll)


@blueprint.get("/strokes")
@guarded(TV_KEY)
def strokes(key: str) -> Response:
    return _on_tv(key, answer_strokes_poll)


@blueprint.get("/pictures/<picture_id>.webp")
@guarded(TV_KEY)
def picture(key: str, picture_id: str) -> Response:
    """Only a picture that the TV is showing right now."""
    if not _showing(key).shows(picture_id):
        abort(404)
    return webp_response(db.get_or_404(Picture, picture_id).image)


@blueprint.errorhandler(404)
def unpaired(error: Exception) -> Response:
    html = render_template("evenings/tv_code.html", is_unpaired=True)
    return Response(html, 404, {"HX-Refresh": "true"})


@blueprint.app_template_global()
def own_tv_url(key: str) -> str | None:
    """The TV's loopback address, for someone at the computer that serves.

    Browsers give a wake lock there, but not at the address that other devices use.
    """
    if not is_own_browser():
        return None
    return http_url(own_host(settings()), own_port()) + url_for("tv.tv", key=key)


@blueprint.app_template_global()
def tv_strokes_url() -> str:
    """For a stage on the TV, which doesn't know the key that it is being shown with."""
    return url_for("tv.strokes", **(request.view_args or {}))


def _showing(key: str) -> Stage:
    return _on_tv(key, lambda evening_id, viewer: viewer(current_snapshot(evening_id)))


def _on_tv(typed_key: str, answer: Callable[[str, Viewer], Answer]) -> Answer:
    key = as_code(typed_key)
    evening_id, viewer = evening_on_tv(key), partial(tv_stage, key=key)
    try:
        return answer(evening_id, viewer)
    except NotFound:
        # That evening may just have handed the key on to the next.
        return answer(evening_on_tv(key), viewer)
