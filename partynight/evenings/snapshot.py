"""An evening as plain values, which all its phones share."""

from bisect import bisect
from datetime import datetime
from functools import cached_property
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace
from sqlalchemy import bindparam, select

from partynight.accounts.models import Account
from partynight.common.clock import now
from partynight.db.base import db, read_row
from partynight.db.models import Revision
from partynight.engine.registry import games_by_key
from partynight.evenings.finale import Finale, load_finale
from partynight.evenings.match_models import Match
from partynight.evenings.matches import latest_match
from partynight.evenings.models import FINALE_LASTS, Evening
from partynight.evenings.moments import Schedule, TimedMoment, read_schedule
from partynight.evenings.news import NEWS_LASTS, News, load_news
from partynight.evenings.room import Room, load_room
from partynight.evenings.seating import open_evenings
from partynight.groups.looks import Person
from partynight.groups.models import Player
from partynight.scores.corrections import Amendment, amendment_of

_IF_ONLY_MOVED = (
    select(Match.state, Match.moments, Evening.closes_at, Revision.number)
    .join(Match.evening)
    .join(Revision, Revision.group_id == Evening.group_id)
    .where(Match.id == bindparam("match"), Revision.number - Revision.minor == bindparam("room"))
)


class StagedMatch(Struct, frozen=True):
    id: str
    game: str
    state: Any
    deadline: datetime | None
    points: dict[str, int]
    amendment: Amendment | None
    schedule: Schedule


class OtherEvening(Struct, frozen=True):
    id: str
    host: Person


class Present(Struct, frozen=True):
    """All that depends on the time of day."""

    is_open: bool
    is_just_over: bool
    # Once this evening is over, those of the group's that aren't.
    next_evenings: tuple[OtherEvening, ...]
    news: tuple[News, ...]
    moment: TimedMoment | None


class Snapshot(Struct, frozen=True, dict=True):
    """The room, and what only the server may know. Templates never get one."""

    revision: int
    # The same count without the minor writes.
    room_revision: int
    room: Room
    tv_key: str
    # The key is the group's, so it goes on working after the evening.
    tv_is_paired: bool
    # Once the host has ended it.
    finale: Finale | None
    closes_at: datetime
    ended: bool
    # The group's other open evenings, with when each closes if it stays idle.
    others: dict[OtherEvening, datetime]
    # By log-in key, so that a poll needn't look its account up.
    members: dict[str, Person]
    news: tuple[News, ...]
    match: StagedMatch | None
    # Each viewer's stage, by player id, kept from one poll to the next.
    stages: dict[str | None, Any] = field(default_factory=dict)
    # The strokes that have been asked for, by the sketch's name.
    sketches: dict[str, bytes] = field(default_factory=dict)

    @property
    def is_due(self) -> bool:
        """Whether the clock has a write to make."""
        return any(each <= now() for each in self._deadlines) and self.present.is_open

    @property
    def present(self) -> Present:
        """It is worked out once for all the phones, until the clock next changes it."""
        time = now()
        period = bisect(self._changes, time)
        if period not in self._presents:
            self._presents[period] = self._present_at(time)
        return self._presents[period]

    def next_change(self, after: datetime) -> datetime | None:
        """When time alone may next change a stage."""
        if self.is_due:
            return after
        period = bisect(self._changes, after)
        return self._changes[period] if period < len(self._changes) else None

    @cached_property
    def _deadlines(self) -> list[datetime]:
        times = self.room.succession_at, self.match.deadline if self.match else None
        return [time for time in times if time]

    @cached_property
    def _changes(self) -> list[datetime]:
        moments = self.match.schedule.moments if self.match else ()
        times = [self.closes_at, self.closes_at + FINALE_LASTS, *self.others.values()]
        times += (each.changed_at + NEWS_LASTS for each in self.news)
        times += (time for each in moments for time in (each.earliest, each.ends))
        return sorted(times + self._deadlines)

    @cached_property
    def _presents(self) -> dict[int, Present]:
        return {}

    def _present_at(self, time: datetime) -> Present:
        is_open = not self.ended and time < self.closes_at
        others = (each for each, closes_at in self.others.items() if time < closes_at)
        match = None if self.ended else self.match
        return Present(
            is_open=is_open,
            is_just_over=self.ended and self.closes_at <= time < self.closes_at + FINALE_LASTS,
            next_evenings=() if is_open else tuple(others),
            news=tuple(each for each in self.news if each.is_fresh(time)),
            moment=match.schedule.at(time) if match and not match.amendment else None,
        )


def load_snapshot(evening_id: str, earlier: Snapshot | None = None) -> Snapshot:
    """Where there have only been moves since the earlier one, their match is all that is read."""
    if earlier and (moved_on := _after_moves(earlier)):
        return moved_on
    evening = db.get_or_404(Evening, evening_id)
    revision = db.session.get(Revision, evening.group_id) or Revision(number=0, minor=0)
    match = latest_match(evening)
    return Snapshot(
        revision=revision.number,
        room_revision=revision.number - revision.minor,
        members=_members(evening),
        room=load_room(evening, match),
        tv_key=evening.tv_key,
        tv_is_paired=evening.tv_key == evening.group.tv_key,
        finale=load_finale(evening) if evening.ended else None,
        closes_at=evening.closes_at,
        ended=evening.ended,
        others={
            OtherEvening(other.id, Person.of(other.host)): other.closes_at
            for other in open_evenings(evening.group_id)
            if other is not evening
        },
        news=load_news(evening),
        match=_staged(match) if match and match.on_stage else None,
    )


def _after_moves(earlier: Snapshot) -> Snapshot | None:
    if earlier.match is None or earlier.room.last_status != "running":
        return None
    found = read_row(_IF_ONLY_MOVED, match=earlier.match.id, room=earlier.room_revision)
    if found is None:
        return None
    stored_state, moments, closes_at, revision = found
    game = games_by_key()[earlier.match.game]
    state = game.decode(stored_state)
    deadline, schedule = game.rules.deadline(state), read_schedule(moments)
    match = replace(earlier.match, state=state, deadline=deadline, schedule=schedule)
    # Strokes change no state, and so no stage.
    stages = earlier.stages if match == earlier.match else {}
    return replace(
        earlier, revision=revision, closes_at=closes_at, match=match, stages=stages, sketches={}
    )


def _members(evening: Evening) -> dict[str, Person]:
    query = select(Account.login_key, Player).join(Player.account)
    found = db.session.execute(query.where(Player.group_id == evening.group_id))
    return {login_key: Person.of(player) for login_key, player in found}


def _staged(match: Match) -> StagedMatch:
    game = games_by_key()[match.game]
    state = game.decode(match.state)
    lines = match.result.lines if match.result and match.result.counts else []
    points = {line.player_id: line.points for line in lines if line.player_id}
    amendment = amendment_of(match.result) if game.rules.outcome(state) else None
    deadline, schedule = game.rules.deadline(state), read_schedule(match.moments)
    return StagedMatch(match.id, match.game, state, deadline, points, amendment, schedule)
