"""Running a match's moments. They are kept beside its state, and the rules know nothing of them.

A moment ends by the time alone, with no write. To stop the game's clock, every time in the state
is put off by as long as the moments last, and brought forward again if they are cut short.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar, cast

import msgspec
from flask import current_app
from msgspec import Struct
from msgspec.structs import asdict, replace

from partynight.common.clock import now
from partynight.engine.game import AnyGame
from partynight.engine.moments import MOST_SECONDS, Moment
from partynight.engine.protocol import View
from partynight.evenings.match_models import Match

T = TypeVar("T")

# The host's Pause, in a game that offers none. It outlasts an idle evening, unless someone ends it.
BREAK = Moment("break", timedelta(days=1).total_seconds())
ALWAYS = datetime.min.replace(tzinfo=UTC)


class TimedMoment(Struct, frozen=True):
    name: str
    facts: dict[str, Any]
    begins: datetime
    ends: datetime
    # One more than the evening's last moment of this name had. It picks the line to say.
    take: int

    @property
    def is_break(self) -> bool:
        return self.name == BREAK.name

    @property
    def earliest(self) -> datetime:
        """One that seems far off was shown before the computer's clock was set back."""
        return ALWAYS if self.is_break else self.ends - timedelta(seconds=2 * MOST_SECONDS)

    @property
    def is_over(self) -> bool:
        return not self.earliest <= now() < self.ends


class Schedule(Struct, frozen=True):
    """A match's latest moments, in order, and the evening's last take of each name."""

    moments: tuple[TimedMoment, ...] = ()
    takes: dict[str, int] = {}

    @property
    def current(self) -> TimedMoment | None:
        return self.at(now())

    def at(self, time: datetime) -> TimedMoment | None:
        return next((each for each in self.moments if each.earliest <= time < each.ends), None)

    @property
    def game_time(self) -> datetime:
        """The time as the rules are told it, which stands still at the end of the moments."""
        return self.moments[-1].ends if self.current else now()

    def adding(self, new: Sequence[Moment], first_take: int) -> "Schedule":
        """They follow those that are showing, or replace them if both would take too long."""
        takes, begins = dict(self.takes), self.game_time
        timed = [each for each in self.moments if not each.is_over]
        if (begins - now()).total_seconds() + sum(each.seconds for each in new) > MOST_SECONDS:
            timed, begins = [], now()
        for moment in new:
            take = takes[moment.name] = takes.get(moment.name, first_take) + 1
            if moment.seconds:
                ends = begins + timedelta(seconds=moment.seconds)
                facts = {name: _plain(each) for name, each in moment.facts.items()}
                timed.append(TimedMoment(moment.name, facts, begins, ends, take))
                begins = ends
        return Schedule(tuple(timed), takes)


def read_schedule(stored: bytes | None) -> Schedule:
    return msgspec.json.decode(stored, type=Schedule) if stored else Schedule()


def carry_takes(previous: Match, match: Match) -> None:
    """So that a rematch goes on to new lines."""
    if takes := read_schedule(previous.moments).takes:
        match.moments = msgspec.json.encode(Schedule(takes=takes))


def moments_between(game: AnyGame, before: Any, after: Any) -> list[Moment]:
    """A game sees only the public views here, so a moment can't tell a secret or betray one."""
    views = game.rules.view(before, None), game.rules.view(after, None)
    return list(game.moments(*views)) if views[0] != views[1] else []


def start_moments(match: Match, game: AnyGame, before: Any, after: T) -> T:
    """Start any moments that this change calls for. Return `after`, with its clock held."""
    new = moments_between(game, before, after)
    if not new:
        return after
    if not current_app.config["MOMENTS"]:
        new = [replace(each, seconds=0) for each in new]
    # So that next week doesn't open with the same lines.
    schedule = read_schedule(match.moments).adding(new, match.evening.date.toordinal())
    return _reschedule(match, schedule, after)


def has_own_pause(view: View) -> bool:
    return bool(view.offer("pause") or view.offer("resume"))


def start_break(match: Match, state: T) -> T:
    """Return the state with its clock held."""
    return _reschedule(match, read_schedule(match.moments).adding([BREAK], 0), state)


def end_moments(match: Match, state: T) -> T:
    """Cut short any moments that are showing. Return the state with its clock running."""
    schedule = read_schedule(match.moments)
    return _reschedule(match, replace(schedule, moments=()), state) if schedule.current else state


def _reschedule(match: Match, schedule: Schedule, state: T) -> T:
    earlier = read_schedule(match.moments)
    match.moments = msgspec.json.encode(schedule)
    if not (earlier.current or schedule.current):
        return state
    return cast(T, _delayed(state, schedule.game_time - earlier.game_time))


def _plain(value: object) -> object:
    """With every field of a struct, even one that leaves its defaults out of its JSON."""
    match value:
        case Struct():
            return {name: _plain(each) for name, each in asdict(value).items()}
        case tuple() | list():
            return [_plain(each) for each in value]
    return value


def _delayed(value: object, delay: timedelta) -> object:
    match value:
        case datetime():
            return value + delay
        case Struct():
            fields = {name: _delayed(each, delay) for name, each in asdict(value).items()}
            return replace(value, **fields)
        case dict():
            return {key: _delayed(each, delay) for key, each in value.items()}
        case tuple() | list():
            return type(value)(_delayed(each, delay) for each in value)
    return value
