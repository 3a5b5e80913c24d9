"""Answering a poll: at once if the screen is behind, otherwise when its stage changes."""

from collections.abc import Callable
from threading import Event
from time import monotonic

from flask import Response, make_response, render_template, request

from partynight.core.clock import now
from partynight.core.db import db
from partynight.core.responses import nothing
from partynight.core.settings import settings
from partynight.core.wakeups import wakeups
from partynight.play.snapshot import Snapshot, current_snapshot
from partynight.play.stage import Stage, next_change

Viewer = Callable[[Snapshot], Stage]


def answer_poll(evening_id: str, viewer: Viewer, template: str) -> Response:
    seen = request.args.get("seen")
    stage = viewer(current_snapshot(evening_id))
    changed, held = stage.token != seen, False
    if not changed and settings().hold:
        with wakeups().listening(stage.room.group_id) as bell:
            if bell:
                stage, held = _hold(evening_id, viewer, seen, bell), True
                changed = stage.token != seen
    response = make_response(render_template(template, stage=stage)) if changed else nothing()
    if held or (changed and settings().hold):
        # Ask again straight away. Without this the page polls once a second.
        response.headers["HX-Trigger"] = "poll"
    return response


def _hold(evening_id: str, viewer: Viewer, seen: str | None, bell: Event) -> Stage:
    """Any write to the group rings the bell, but only a change for this viewer ends the wait."""
    ends = monotonic() + settings().hold
    while True:
        bell.clear()
        # Read afresh after listening, so that no write falls between the two.
        db.session.close()
        snapshot = current_snapshot(evening_id)
        stage = viewer(snapshot)
        # A held connection would starve the moves.
        db.session.close()
        wait = ends - monotonic()
        if stage.token != seen or wait <= 0 or wakeups().closed or _abandoned():
            return stage
        if change := next_change(snapshot):
            wait = min(wait, (change - now()).total_seconds())
        bell.wait(max(wait, 0.01))


def _abandoned() -> bool:
    disconnected = request.environ.get("waitress.client_disconnected")
    return bool(disconnected and disconnected())
