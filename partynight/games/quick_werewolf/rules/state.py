"""All that a match of Quick Werewolf remembers."""

from typing import Literal

from msgspec import Struct, field

from partynight.engine.parts.ballot import Votes
from partynight.engine.parts.passing import PassesPhone, sharing_order
from partynight.engine.parts.timer import Timer
from partynight.engine.protocol import SeatId, Table
from partynight.games.quick_werewolf.rules.roles import Role

# Where a card lies: at a seat, or in the middle.
Place = str
# The pick of someone who does nothing.
SLEEP = "sleep"
# Dawn lasts while the shared phone goes round with the night's news.
Phase = Literal["night", "dawn", "day", "vote", "finished"]


class Options(Struct, frozen=True, kw_only=True):
    # With none, the set is the one suggested for the table.
    roles: tuple[Role, ...] = ()
    night_seconds: int = 60
    day_seconds: int = 300


class Card(Struct, frozen=True):
    place: Place
    role: Role


class Deed(Struct, frozen=True):
    """What one player did in the night, and all that they learnt."""

    seat: SeatId
    role: Role
    allies: tuple[Card, ...] = ()
    swapped: tuple[Place, ...] = ()
    saw: tuple[Card, ...] = ()


class State(PassesPhone, frozen=True, kw_only=True):
    version: Literal[1] = 1
    options: Options
    table: Table
    # Who was dealt in and is still here. A leaver's card stays where it lies.
    players: tuple[SeatId, ...]
    dealt: dict[Place, Role]
    phase: Phase = "night"
    timer: Timer
    step: int = 0
    # How often each phone has picked, which belongs in its own step.
    taps: dict[SeatId, int] = field(default_factory=dict)
    picks: dict[SeatId, tuple[Place, ...]] = field(default_factory=dict)
    deeds: tuple[Deed, ...] = ()
    read_news: tuple[SeatId, ...] = ()
    votes: Votes = field(default_factory=dict)
    # Too many left for there to be a verdict.
    is_called_off: bool = False

    @property
    def picks_each(self) -> int:
        """Everyone picks as often as the set's busiest role, so that taps give nobody away."""
        return 2 if "switcher" in self.dealt.values() else 1

    @property
    def sharers(self) -> tuple[SeatId, ...]:
        return sharing_order(self.table, self.players)

    @property
    def done(self) -> tuple[SeatId, ...]:
        """Who has done what this phase asks."""
        match self.phase:
            case "night":
                done = {seat for seat, picks in self.picks.items() if len(picks) == self.picks_each}
            case "dawn":
                done = {*self.read_news, *(set(self.players) - set(self.sharers))}
            case "vote":
                done = set(self.votes)
            case _:
                done = set()
        return tuple(seat for seat in self.players if seat in done)

    @property
    def waiting_for_phone(self) -> tuple[SeatId, ...]:
        """The sharers who have yet to have their turn in this phase."""
        sharers = () if self.phase in ("day", "finished") else self.sharers
        done = self.done
        return tuple(seat for seat in sharers if seat not in done)

    def player_on(self, phone: SeatId | None) -> SeatId | None:
        """Whose secrets this phone shows, and whose moves it makes."""
        if phone in self.still_lent:
            return None
        if phone == self.table.host and (self.holder or self.sharers):
            return self.looking
        return phone if phone in self.players and phone not in self.sharers else None
