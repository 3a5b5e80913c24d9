"""An evening as plain values, loaded once per revision and shared by all its phones."""

import threading
from datetime import date, datetime, timedelta
from typing import Any

from flask import abort, current_app
from msgspec import Struct
from sqlalchemy import or_, select

from partynight.core.clock import now
from partynight.core.db import db
from partynight.core.revisions import revision_of
from partynight.core.writes import writing
from partynight.evenings.models import Evening
from partynight.groups.looks import Person
from partynight.play.adapters.base import as_posted
from partynight.play.adapters.registry import GAMES
from partynight.play.matches import apply_deadline, latest_match, table_of
from partynight.play.models import Claim, ClaimStatus, Fields, Match, MatchStatus
from partynight.play.table import apply_succession
from partynight.play.vouching import awaited
from partynight.scores.standings import Standing, standings

MOST_CACHED = 500
NEWS_LASTS = timedelta(minutes=2)


class Place(Struct, frozen=True):
    """A seat as screens show it."""

    id: str
    player: Person
    playing: bool
    has_phone: bool


class ClaimNews(Struct, frozen=True):
    id: str
    player: Person
    status: ClaimStatus
    # Whose word it is waiting for, by player id.
    awaited: tuple[str, ...]
    changed_at: datetime


class Offer(Struct, frozen=True):
    """A game that the host can start, with the options it last had tonight."""

    options: Fields
    advice: Struct | None


class Room(Struct, frozen=True):
    """What everyone in the evening may know. No secret move may change any of it."""

    evening_id: str
    group_id: str
    group_name: str
    date: date
    code: str
    host: Person
    owner_id: str
    successor: Person | None
    succession_at: datetime | None
    seats: tuple[Place, ...]
    # By seat id, those who have gone included.
    people: dict[str, Person]
    matches_played: int
    last_status: MatchStatus | None
    offers: dict[str, Offer]
    tonight: tuple[Standing, ...]


class StagedMatch(Struct, frozen=True):
    game: str
    state: Any
    deadline: datetime | None
    points: dict[str, int]


class Snapshot(Struct, frozen=True):
    """The room, and what only the server may know. Templates never get one."""

    revision: int
    room: Room
    tv_key: str
    closes_at: datetime
    members: dict[str, Person]
    claims: tuple[ClaimNews, ...]
    match: StagedMatch | None

    @property
    def deadline(self) -> datetime | None:
        """When the clock next changes the evening."""
        times = (self.room.succession_at, self.match.deadline if self.match else None)
        return min(filter(None, times), default=None) if now() < self.closes_at else None


_loading = threading.Lock()


def current_snapshot(evening_id: str) -> Snapshot:
    """There is no scheduler: the first request to find a deadline passed applies it."""
    snapshot = _cached(evening_id)
    if snapshot.deadline is None or now() < snapshot.deadline:
        return snapshot
    with writing(snapshot.room.group_id):
        evening = db.get_or_404(Evening, evening_id)
        apply_succession(evening)
        apply_deadline(evening)
    return _cached(evening_id)


def last_options(evening: Evening) -> dict[str, Fields]:
    query = select(Match.game, Match.options).filter_by(evening_id=evening.id)
    return dict(db.session.execute(query.order_by(Match.number)).all())


def _cached(evening_id: str) -> Snapshot:
    cache: dict[str, Snapshot] = current_app.extensions.setdefault("snapshots", {})
    known = cache.get(evening_id)
    group_id = known.room.group_id if known else db.get_or_404(Evening, evening_id).group_id
    revision = revision_of(group_id)
    if not revision and db.session.get(Evening, evening_id) is None:
        # The group has been deleted, and its count of writes with it.
        cache.pop(evening_id, None)
        abort(404)
    if known and known.revision >= revision:
        return known
    # A move wakes every phone at once; the first loads, and the rest find it loaded.
    with _loading:
        known = cache.get(evening_id)
        if known is None or known.revision < revision:
            known = _load(db.get_or_404(Evening, evening_id), revision)
            cache.pop(evening_id, None)
            cache[evening_id] = known
        if len(cache) > MOST_CACHED:
            del cache[next(iter(cache))]
        return known


def _load(evening: Evening, revision: int) -> Snapshot:
    match = latest_match(evening)
    players = evening.group.players
    return Snapshot(
        revision=revision,
        room=_room(evening, match),
        tv_key=evening.tv_key,
        closes_at=evening.closes_at,
        members={each.account_id: Person.of(each) for each in players if each.account_id},
        claims=_claims(evening),
        match=_staged(match) if match and match.on_stage else None,
    )


def _room(evening: Evening, match: Match | None) -> Room:
    people = {seat.id: Person.of(seat.player) for seat in evening.all_seats}
    return Room(
        evening_id=evening.id,
        group_id=evening.group_id,
        group_name=evening.group.name,
        date=evening.date,
        code=evening.code,
        host=Person.of(evening.host),
        owner_id=evening.group.owner.id,
        successor=Person.of(evening.successor) if evening.successor else None,
        succession_at=evening.succession_at,
        seats=tuple(Place(s.id, people[s.id], s.playing, s.has_phone) for s in evening.seats),
        people=people,
        matches_played=match.number if match else 0,
        last_status=match.status if match else None,
        offers={} if match and match.status == "running" else _offers(evening),
        tonight=tuple(standings(evening.group_id, on=evening.date)),
    )


def _offers(evening: Evening) -> dict[str, Offer]:
    table, last = table_of(evening), last_options(evening)
    options = {key: last.get(key, {}) for key in GAMES}
    return {
        key: Offer(options[key], game.advice(evening, table, as_posted(options[key])))
        for key, game in GAMES.items()
    }


def _staged(match: Match) -> StagedMatch:
    game = GAMES[match.game]
    state = game.decode(match.state)
    lines = match.result.lines if match.result and match.result.counts else []
    points = {line.player_id: line.points for line in lines if line.player_id}
    return StagedMatch(match.game, state, game.rules.deadline(state), points)


def _claims(evening: Evening) -> tuple[ClaimNews, ...]:
    """A claim is news at every table where its player sits."""
    seated = [seat.player_id for seat in evening.seats]
    query = select(Claim).where(
        or_(Claim.evening == evening, Claim.player_id.in_(seated)),
        or_(Claim.status == "waiting", Claim.changed_at > now() - NEWS_LASTS),
        Claim.status != "refused",
    )
    claims = db.session.scalars(query.order_by(Claim.changed_at, Claim.id))
    return tuple(_news(each) for each in claims if each.status != "waiting" or each.evening.is_open)


def _news(claim: Claim) -> ClaimNews:
    # If the table has changed so that enough have already agreed, the host says it once more.
    words = (awaited(claim) or {claim.evening.host_id}) if claim.status == "waiting" else set()
    player = Person.of(claim.player)
    return ClaimNews(claim.id, player, claim.status, tuple(sorted(words)), claim.changed_at)
