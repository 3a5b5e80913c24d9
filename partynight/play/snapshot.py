"""An evening as plain values, which all its phones share."""

from datetime import date, datetime, timedelta
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace
from sqlalchemy import bindparam, or_, select

from partynight.accounts.models import Account
from partynight.core.clock import now
from partynight.core.db import db
from partynight.core.models import Revision
from partynight.evenings.models import Evening
from partynight.groups.looks import Person
from partynight.groups.models import Player
from partynight.play.adapters.base import as_posted
from partynight.play.adapters.registry import GAMES
from partynight.play.matches import latest_match, table_of
from partynight.play.models import Claim, ClaimStatus, Fields, Match, MatchStatus
from partynight.play.vouching import awaited
from partynight.scores.standings import Standing, standings

NEWS_LASTS = timedelta(minutes=2)

_IF_ONLY_MOVED = (
    select(Match.state, Evening.closes_at, Revision.number)
    .join(Match.evening)
    .join(Revision, Revision.group_id == Evening.group_id)
    .where(Match.id == bindparam("match_id"))
    .where(Revision.number - Revision.minor == bindparam("room_revision"))
)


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
    id: str
    game: str
    state: Any
    deadline: datetime | None
    points: dict[str, int]


class Snapshot(Struct, frozen=True):
    """The room, and what only the server may know. Templates never get one."""

    revision: int
    # The same count without the minor writes.
    room_revision: int
    room: Room
    tv_key: str
    closes_at: datetime
    # By log-in key, so that a poll needn't look its account up.
    members: dict[str, Person]
    claims: tuple[ClaimNews, ...]
    match: StagedMatch | None
    # Each viewer's stage, by player id, kept from one poll to the next.
    stages: dict[str | None, Any] = field(default_factory=dict)

    @property
    def is_due(self) -> bool:
        deadline = self.deadline
        return deadline is not None and deadline <= now()

    @property
    def deadline(self) -> datetime | None:
        """When the clock next changes the evening."""
        times = (self.room.succession_at, self.match.deadline if self.match else None)
        return min(filter(None, times), default=None) if now() < self.closes_at else None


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
        room=_room(evening, match),
        tv_key=evening.tv_key,
        closes_at=evening.closes_at,
        claims=_claims(evening),
        match=_staged(match) if match and match.on_stage else None,
    )


def last_options(evening: Evening) -> dict[str, Fields]:
    query = select(Match.game, Match.options).filter_by(evening_id=evening.id)
    return dict(db.session.execute(query.order_by(Match.number)).all())


def _after_moves(earlier: Snapshot) -> Snapshot | None:
    if earlier.match is None or earlier.room.last_status != "running":
        return None
    values = {"match_id": earlier.match.id, "room_revision": earlier.room_revision}
    if not (found := db.session.execute(_IF_ONLY_MOVED, values).first()):
        return None
    game = GAMES[earlier.match.game]
    state = game.decode(found.state)
    match = replace(earlier.match, state=state, deadline=game.rules.deadline(state))
    return replace(
        earlier, revision=found.number, closes_at=found.closes_at, match=match, stages={}
    )


def _members(evening: Evening) -> dict[str, Person]:
    query = select(Account.login_key, Player).join(Player.account)
    found = db.session.execute(query.where(Player.group_id == evening.group_id))
    return {login_key: Person.of(player) for login_key, player in found}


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
    return StagedMatch(match.id, match.game, state, game.rules.deadline(state), points)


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
