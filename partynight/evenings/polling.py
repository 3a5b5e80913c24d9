"""Answering a poll: at once if the screen is behind, otherwise when its stage changes."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event
from time import monotonic

from flask import Response, request
from werkzeug.exceptions import NotFound

from partynight.common.clock import now
from partynight.db.base import db
from partynight.evenings.drawing import stage_edits, stage_on_screen, whole_stage
from partynight.evenings.sketches import strokes_of
from partynight.evenings.snapshot import Snapshot
from partynight.evenings.snapshot_cache import current_snapshot, heard_snapshot
from partynight.evenings.stage import Stage
from partynight.realtime.wakeups import wakeups
from partynight.settings import settings
from partynight.web.responses import empty_response

Viewer = Callable[[Snapshot], Stage]


class _Poll:
    """One request's latest look at the evening."""

    def __init__(
        self, evening_id: str, viewer: Viewer, is_news: Callable[[Snapshot, Stage], bool]
    ) -> None:
        self._evening_id, self._viewer, self._is_news = evening_id, viewer, is_news
        self.may_hold = bool(settings().hold) and wakeups().has_room()
        if self.may_hold:
            # The usual poll has nothing to learn yet, and goes to sleep without a query.
            with suppress(NotFound):
                self._look(heard_snapshot)
                if not self.has_news:
                    return
        # Another process may have shown the phone more than this one has heard of.
        self._look(current_snapshot)

    def wait_for_news(self) -> None:
        if self.may_hold and not self.has_news:
            with wakeups().listening(self.stage.room.group_id, self.snapshot.revision) as bell:
                self.may_hold = bell is not None
                if bell:
                    self._hold(bell)

    def _look(self, latest: Callable[[str], Snapshot]) -> None:
        self._looked_at = now()
        self.snapshot = latest(self._evening_id)
        self.stage = self._viewer(self.snapshot)
        self.has_news = self._is_news(self.snapshot, self.stage)

    def _hold(self, bell: Event) -> None:
        """Any write to the group rings the bell, but only news for this viewer ends the wait."""
        ends = monotonic() + settings().hold
        # A held connection would starve the moves.
        db.session.remove()
        while (wait := ends - monotonic()) > 0:
            # Since the look and not since now, or a change between the two would be slept through.
            if change := self.snapshot.next_change(self._looked_at):
                wait = min(wait, (change - now()).total_seconds())
            bell.wait(max(wait, 0.01))
            bell.clear()
            self._look(heard_snapshot)
            if self.has_news or wakeups().closed or _abandoned():
                return
        # Should the watcher be stuck, a phone is still never more than one hold behind.
        self._look(current_snapshot)


def answer_poll(
    evening_id: str, viewer: Viewer, render: Callable[[Stage], str] = whole_stage
) -> Response:
    seen = request.args.get("seen")
    poll = _Poll(evening_id, viewer, lambda snapshot, stage: stage.token != seen)
    # Before the wait, since the viewer's other tab may be answered first.
    on_screen = stage_on_screen(poll.stage)
    poll.wait_for_news()
    if not poll.has_news:
        response = empty_response()
    else:
        response = Response(stage_edits(on_screen, poll.stage) if on_screen else render(poll.stage))
    if poll.may_hold:
        # Ask again straight away. Without this the page polls once a second.
        response.headers["HX-Trigger"] = "poll"
    return response


def answer_strokes_poll(evening_id: str, viewer: Viewer) -> Response:
    """A sketch's strokes from byte `after` on. For one that is being watched, wait for some.

    A sketch that the viewer may not see is as empty as one that was never drawn.
    """
    name, after = request.args.get("sketch", ""), max(request.args.get("after", 0, int), 0)

    def is_news(snapshot: Snapshot, stage: Stage) -> bool:
        return stage.live_sketch != name or len(strokes_of(snapshot, name)) > after

    poll = _Poll(evening_id, viewer, is_news)
    poll.wait_for_news()
    may_see = name in (poll.stage.live_sketch, poll.stage.own_sketch)
    response = Response(
        strokes_of(poll.snapshot, name)[after:] if may_see else b"", mimetype="text/plain"
    )
    if poll.may_hold and poll.stage.live_sketch == name:
        response.headers["HX-Trigger"] = "poll"
    return response


def _abandoned() -> bool:
    disconnected = request.environ.get("waitress.client_disconnected")
    return bool(disconnected and disconnected())
