"""What every game offers to the evening that runs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any, Protocol, TypeVar

from msgspec import Struct, field

from partynight.common.levels import ADULT, CANNOT_READ, FROM_FIVE

SeatId = str


class TableSeat(Struct, frozen=True):
    """A seat as the rules know it."""

    id: SeatId
    playing: bool = True
    has_phone: bool = True
    # The seats that the same person had tonight, before they left and came back.
    earlier: tuple[SeatId, ...] = ()
    # A player with no level set may get any card, as an adult may.
    level: int = ADULT


class Table(Struct, frozen=True):
    """Who is here now, in table order. Whoever has gone is missing from it."""

    seats: tuple[TableSeat, ...]
    host: SeatId
    # Who has just gone home of their own accord, as opposed to being removed by the host.
    leaver: SeatId | None = None

    @property
    def players(self) -> tuple[SeatId, ...]:
        return tuple(seat.id for seat in self.seats if seat.playing)

    @property
    def phones(self) -> tuple[SeatId, ...]:
        return tuple(seat.id for seat in self.seats if seat.has_phone)

    @property
    def returned(self) -> dict[SeatId, SeatId]:
        """For those who left and came back, each earlier seat with the one that they have now."""
        return {old: seat.id for seat in self.seats for old in seat.earlier}

    @property
    def lowest_level(self) -> int:
        return min((seat.level for seat in self.seats if seat.playing), default=ADULT)

    def level_of(self, seat: SeatId) -> int:
        return next((each.level for each in self.seats if each.id == seat), ADULT)

    def can_read(self, seat: SeatId) -> bool:
        return self.level_of(seat) != CANNOT_READ

    def require_players(self, needed: int, most: int | None = None) -> None:
        if len(self.players) < needed:
            raise TooFewPlayers(needed, len(self.players))
        if most and len(self.players) > most:
            raise TooManyPlayers(most, len(self.players))

    def require_phone_each(self) -> None:
        if missing := tuple(seat for seat in self.players if seat not in self.phones):
            raise PhonesMissing(missing)


class MatchCard(Struct, frozen=True, omit_defaults=True):
    """A card of a deck or a party pile, as a match keeps it. Equal keys are one card."""

    key: str
    text: str = ""
    picture: str | None = None
    artist: str = ""
    artist_seat: SeatId | None = None
    times_seen: int = 0
    # Its text is English, and screens translate it.
    built_in: bool = False
    level: int = FROM_FIVE
    # A built-in deck's id, or the name of the group's own. A party pile's cards have none.
    deck: str = ""


class Move(Struct, frozen=True):
    name: str
    step: str
    targets: tuple[str, ...] = ()
    # What was typed rather than picked, by field and without blanks. The rules check it.
    typed: dict[str, str] = field(default_factory=dict)
    # An upload, which the platform has stored. It is kept while `Game.pictures` lists it.
    picture: str | None = None
    # The name of whoever typed or drew it, for signing a card.
    artist: str = ""
    # Whether it was posted as a control. None if it may be either.
    is_control: bool | None = None


class OpenMove(Struct, frozen=True):
    """A move on offer, with its inputs. It takes one target from each of `choices`, in order."""

    name: str
    choices: tuple[tuple[str, ...], ...] = ()
    takes_text: bool = False
    takes_picture: bool = False
    # The key of a drawing that the viewer makes on the stage's pad, and that this move hands in.
    sketch: str = ""
    # Who signs that drawing, if they have borrowed the viewer's phone.
    artist: SeatId | None = None

    def allows(self, move: Move) -> bool:
        return (
            move.name == self.name
            and (self.takes_text or not move.typed)
            and (self.takes_picture or not move.picture)
            and len(move.targets) == len(self.choices)
            and all(pick in among for pick, among in zip(move.targets, self.choices, strict=True))
        )


class View(Struct, frozen=True, kw_only=True):
    """What one viewer may know. Each game adds its own fields."""

    phase: str
    step: str
    moves: tuple[OpenMove, ...] = ()
    # Running the table, as opposed to playing at it: undo, pause, skip.
    controls: tuple[OpenMove, ...] = ()
    # The key of a drawing whose strokes the viewer may watch as they are made.
    live_sketch: str = ""

    @property
    def drawing(self) -> OpenMove | None:
        """The move that hands in the viewer's pad when time runs out, if they have one."""
        return next((each for each in self.moves if each.sketch and not each.choices), None)

    def offer(self, name: str) -> OpenMove | None:
        return next((each for each in self.moves + self.controls if each.name == name), None)

    def require_open(self, move: Move) -> None:
        """Check a move against the buttons that its maker was shown."""
        if move.step != self.step:
            raise StaleMove
        offers = {False: self.moves, True: self.controls, None: self.moves + self.controls}
        if not any(each.allows(move) for each in offers[move.is_control]):
            raise IllegalMove


class Placing(Struct, frozen=True):
    seat: SeatId
    won: bool
    score: float | None = None
    side: str | None = None
    role: str | None = None


class DealImpossible(Exception):
    """The rules can't start with this table, these options or these cards."""


@dataclass
class TooFewPlayers(DealImpossible):
    needed: int
    present: int


@dataclass
class TooManyPlayers(DealImpossible):
    most: int
    present: int


@dataclass
class PhonesMissing(DealImpossible):
    """Every player needs a phone, and these have none."""

    seats: tuple[SeatId, ...]


class IllegalMove(Exception):
    """The rules don't offer this move to this player."""


class StaleMove(IllegalMove):
    """The move answers a step that has passed."""


State = TypeVar("State")


class Rules(Protocol[State]):
    """The functions of a game's `rules` package. All are pure."""

    def start(
        self, table: Table, options: Any, cards: Sequence[MatchCard], now: datetime, rng: Random
    ) -> State:
        """Deal, or raise DealImpossible. The game's form gives the options and any cards."""

    def view(self, state: State, viewer: SeatId | None) -> View:
        """What `viewer` may know; None is the public. The phase is "finished" at the end."""

    def apply(self, state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
        """Make a move or use a control, or raise IllegalMove."""

    def reseat(self, state: State, table: Table, now: datetime, rng: Random) -> State:
        """Follow a change at the table: an arrival, a departure, a new host, order or phone."""

    def deadline(self, state: State) -> datetime | None:
        """When the timer next runs out, if ever."""

    def expire(self, state: State, now: datetime, rng: Random) -> State:
        """Act on a deadline that has just passed."""

    def restart_timer(self, state: State, now: datetime) -> State:
        """Give the current step its time again, because nobody was there when it ran out."""

    def outcome(self, state: State) -> tuple[Placing, ...] | None:
        """None until the game is over. With no winner among them, it was a draw."""
