"""What everyone in an evening may know, as plain values."""

import datetime as dt
from datetime import datetime
from functools import cached_property
from typing import Literal

from msgspec import Struct

from partynight.engine.registry import games_by_key
from partynight.evenings.match_models import Match, MatchStatus
from partynight.evenings.models import Evening
from partynight.evenings.offers import GameOnOffer, offer, shelf_offers
from partynight.groups.looks import Person
from partynight.groups.models import Speaker
from partynight.scores.standings import Standing, standings
from partynight.web.fragment_cache import Keyed, digest


class ShownSeat(Struct, frozen=True):
    id: str
    player: Person
    playing: bool
    has_phone: bool
    sees_shelf: bool = False
    wish: str | None = None


class Room(Struct, frozen=True, dict=True):
    """The part of an evening that everyone may know. No secret move may change any of it."""

    evening_id: str
    group_id: str
    group_name: str
    date: dt.date
    code: str
    host: Person
    owner_id: str
    successor: Person | None
    succession_at: datetime | None
    seats: tuple[ShownSeat, ...]
    # By seat id, those who have gone included.
    people: dict[str, Person]
    matches_played: int
    last_status: MatchStatus | None
    # By game, in the shelf's order.
    offers: dict[str, GameOnOffer]
    tonight: tuple[Standing, ...]
    # None until this host has been asked. Their devices that don't play are told "elsewhere".
    speaker: Speaker | Literal["elsewhere"] | None = None
    speaker_browser: str | None = None

    @cached_property
    def key(self) -> bytes:
        """Moves leave the room as it is, so it is read through once for all of them."""
        return digest(self)

    @property
    def keyed(self) -> Keyed:
        return Keyed(self, self.key)

    def wishing_for(self, game: str) -> list[Person]:
        return [seat.player for seat in self.seats if seat.wish == game]


def load_room(evening: Evening, match: Match | None) -> Room:
    people = {seat.id: Person.of(seat.player) for seat in evening.all_seats}
    group = evening.group
    is_another_hosts = group.speaker == "phone" and group.speaker_host_id != evening.host_id
    return Room(
        evening_id=evening.id,
        group_id=evening.group_id,
        group_name=group.name,
        date=evening.date,
        code=evening.code,
        host=Person.of(evening.host),
        owner_id=group.owner.id,
        successor=Person.of(evening.successor) if evening.successor else None,
        succession_at=evening.succession_at,
        seats=tuple(
            ShownSeat(s.id, people[s.id], s.playing, s.has_phone, s.sees_shelf, s.wish)
            for s in evening.seats
        ),
        people=people,
        matches_played=match.number if match else 0,
        last_status=match.status if match else None,
        offers=_offers(evening, match),
        tonight=tuple(standings(evening.group_id, on=evening.date)),
        speaker=None if is_another_hosts else group.speaker,
        speaker_browser=group.speaker_browser if group.speaker == "phone" else None,
    )


def _offers(evening: Evening, match: Match | None) -> dict[str, GameOnOffer]:
    """Only what a screen can show: the shelf in the lobby, and a rematch beside a result."""
    if match is None or not match.on_stage:
        return shelf_offers(evening)
    if match.status == "running":
        return {}
    return {match.game: offer(evening, games_by_key()[match.game], match.options)}
