"""Answering a poll: at once if the screen is behind, otherwise when its stage changes."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event
from time import monotonic

from flask import Response, make_response, render_template, request
from werkzeug.exceptions import NotFound

from partynight.core.clock import now
from partynight.core.db import db
from partynight.core.responses import nothing
from partynight.core.settings import settings
from partynight.core.wakeups import wakeups
from partynight.play.snapshot import Snapshot
from partynight.play.snapshot_cache import current_snapshot, heard_snapshot
from partynight.play.stage import Stage, next_change

Viewer = Callable[[Snapshot], Stage]


def answer_poll(evening_id: str, viewer: Viewer, template: str) -> Response:
    seen = request.args.get("seen")
    may_hold = bool(settings().hold) and wakeups().has_room()
    stage = _if_on_screen(evening_id, viewer, seen) if may_hold else None
    # Another process may have shown the phone more than this one has heard of.
    stage = stage or viewer(current_snapshot(evening_id))
    if may_hold and stage.token == seen:
        with wakeups().listening(stage.room.group_id) as bell:
            may_hold = bell is not None
            if bell:
                stage = _hold(evening_id, viewer, seen, bell)
    changed = stage.token != seen
    response = make_response(render_template(template, stage=stage)) if changed else nothing()
    if may_hold:
        # Ask again straight away. Without this the page polls once a second.
        response.headers["HX-Trigger"] = "poll"
    return response


def _if_on_screen(evening_id: str, viewer: Viewer, seen: str | None) -> Stage | None:
    """The usual poll has nothing to learn yet, and goes to sleep without a query."""
    with suppress(NotFound):
        stage = viewer(heard_snapshot(evening_id))
        if stage.token == seen:
            return stage
    return None


def _hold(evening_id: str, viewer: Viewer, seen: str | None, bell: Event) -> Stage:
    """Any write to the group rings the bell, but only a change for this viewer ends the wait."""
    ends = monotonic() + settings().hold
    # A held connection would starve the moves.
    db.session.remove()
    while True:
        bell.clear()
        # Look again after listening, so that no write falls between the two.
        snapshot = heard_snapshot(evening_id)
        stage = viewer(snapshot)
        wait = ends - monotonic()
        if stage.token != seen or wakeups().closed or _abandoned():
            return stage
        if wait <= 0:
            # Should the watcher be stuck, a phone is still never more than one hold behind.
            return viewer(current_snapshot(evening_id))
        if change := next_change(snapshot):
            wait = min(wait, (change - now()).total_seconds())
        bell.wait(max(wait, 0.01))


def _abandoned() -> bool:
    disconnected = request.environ.get("waitress.client_disconnected")
    return bool(disconnected and disconnected())
