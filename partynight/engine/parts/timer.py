"""The time allowed for a step, kept on the server. It can be paused, and cut short."""

from datetime import datetime, timedelta
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from partynight.engine.protocol import Move, OpenMove

LAST_CALL = timedelta(seconds=10)
# A shorter timer never ends a step on the spot.
LEAST_LEFT = timedelta(seconds=5)

_LENGTHS = ("10", "20", "30", "45", "60", "90", "120", "180", "300")
# The control that changes the timer's length. The menu draws it, and marks the view's `seconds`.
SET_LENGTH = OpenMove("set_seconds", (_LENGTHS,))
SET_LENGTH_OR_NO_LIMIT = OpenMove("set_seconds", ((*_LENGTHS, "0"),))


def chosen_seconds(move: Move) -> int:
    """What `set_seconds` asks for. No limit is 0."""
    return int(move.targets[0])


class ShownTimer(Struct, frozen=True):
    """A timer as screens show it: its end while it runs, and the seconds left while paused."""

    ends: datetime | None
    seconds_left: int | None


class Timer(Struct, frozen=True):
    """One step's timer. Without an end, it only tells how long the step has lasted."""

    began: datetime
    ends: datetime | None = None
    last_call_ends: datetime | None = None
    paused_at: datetime | None = None

    @property
    def deadline(self) -> datetime | None:
        return None if self.paused_at else self._runs_out

    @property
    def controls(self) -> tuple[OpenMove, ...]:
        return (OpenMove("resume" if self.paused_at else "pause"),) if self.ends else ()

    @property
    def shown(self) -> ShownTimer | None:
        if (ends := self._runs_out) is None:
            return None
        if self.paused_at is None:
            return ShownTimer(ends, None)
        return ShownTimer(None, max(round((ends - self.paused_at).total_seconds()), 0))

    @property
    def _runs_out(self) -> datetime | None:
        return min(filter(None, (self.ends, self.last_call_ends)), default=None)

    def restarted(self, now: datetime, seconds: int | None) -> "Timer":
        """The next step's timer. A pause outlasts the step in which it began."""
        if seconds is None:
            return Timer(now)
        return Timer(now, now + timedelta(seconds=seconds), paused_at=self.paused_at and now)

    def with_last_call(self, now: datetime, *, all_answered: bool) -> Self:
        """End early once everyone has answered. Changing an answer doesn't prolong that."""
        ends = self.last_call_ends or (self.paused_at or now) + LAST_CALL
        return replace(self, last_call_ends=ends if all_answered else None)

    def with_length(self, now: datetime, seconds: int) -> Self:
        """As if the step had had this long from its beginning."""
        ends = self.began + timedelta(seconds=seconds)
        return replace(self, ends=max(ends, (self.paused_at or now) + LEAST_LEFT))

    def extended(self, more: timedelta) -> Self:
        return replace(self, ends=self.ends and self.ends + more)

    def paused(self, now: datetime) -> Self:
        return replace(self, paused_at=now)

    def resumed(self, now: datetime) -> "Timer":
        lost = now - (self.paused_at or now)
        return Timer(
            self.began + lost,
            ends=self.ends and self.ends + lost,
            last_call_ends=self.last_call_ends and self.last_call_ends + lost,
        )
