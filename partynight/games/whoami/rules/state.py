"""All that a match of Who Am I? remembers."""

from datetime import datetime, timedelta
from typing import Any, Literal

from msgspec import Struct, convert
from msgspec.structs import replace

from partynight.engine.parts.pile import Pile
from partynight.engine.parts.timer import Timer
from partynight.engine.protocol import MatchCard, Placing, SeatId, Table

FEWEST_PLAYERS = 2

Phase = Literal["pile", "pass", "asking", "reveal", "finished"]
Answer = Literal["yes", "no", "unsure", "wrong", "right"]
# A round is interrupted when its owl goes, or its last referee does.
Ending = Literal["guessed", "out_of_dice", "out_of_time", "skipped", "interrupted"]

ANSWERS: tuple[Answer, ...] = ("yes", "no", "unsure", "wrong", "right")


class Options(Struct, frozen=True, kw_only=True):
    """What the host chose. The defaults are the printed rules."""

    dice: int = 10
    extra_dice: dict[SeatId, int] = {}
    turns: int = 1
    seconds: int | None = None
    first_owl: SeatId | None = None  # None leaves it to chance
    headband: bool = False
    headband_seat: SeatId | None = None  # None is whoever hosts
    back_to_tv: bool = False
    party_pile: bool = False

    def __post_init__(self) -> None:
        if self.dice < 1 or self.turns < 1 or (self.seconds is not None and self.seconds < 1):
            raise ValueError("dice, turns and seconds must be at least 1")
        if any(extra < 0 for extra in self.extra_dice.values()):
            raise ValueError("extra dice must not be negative")


class Round(Struct, frozen=True, omit_defaults=True):
    owl: SeatId
    card: MatchCard
    dice: int
    answers: tuple[Answer, ...] = ()
    ending: Ending | None = None
    # The card was replaced, and nothing has been asked since.
    new_card: bool = False
    # An undo reopened the round after the owl saw the card, and no other was left.
    spoiled: bool = False

    @property
    def dice_left(self) -> int:
        return self.dice - self.answers.count("no") - self.answers.count("wrong")

    @property
    def score(self) -> int:
        return self.dice_left if self.ending == "guessed" else 0


class State(Struct, frozen=True, kw_only=True):
    version: Literal[3] = 3
    options: Options
    table: Table
    phase: Phase
    step: int = 0
    # The players clockwise, from the first owl.
    circle: tuple[SeatId, ...]
    # Those who joined after the start, and so take their turns last.
    latecomers: tuple[SeatId, ...] = ()
    # Those who went home after their last turn, and so keep their result.
    went_home: tuple[SeatId, ...] = ()
    stock: tuple[MatchCard, ...] = ()
    # Every card dealt so far, in order. Swaps and undos only ever add to it.
    drawn: tuple[MatchCard, ...] = ()
    rounds: tuple[Round, ...] = ()
    # Only while the owl is asking, and has a time limit.
    timer: Timer | None = None
    # Until then no screen has the card, so that an owl with no phone can look away.
    hidden_until: datetime | None = None
    # The phone that is the headband now. It can lag behind the options until the round ends.
    headband: SeatId | None = None
    pile: Pile = Pile()
    # Fixed at the finish, so that going home afterwards costs nobody their win.
    result: tuple[Placing, ...] | None = None

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def seated(self) -> tuple[SeatId, ...]:
        return tuple(seat.id for seat in self.table.seats)

    @property
    def scorers(self) -> tuple[SeatId, ...]:
        return (*self.table.players, *self.went_home)

    @property
    def in_round(self) -> bool:
        return self.phase in ("pass", "asking")

    @property
    def has_quorum(self) -> bool:
        return len(self.circle) >= FEWEST_PLAYERS

    @property
    def round_is_playable(self) -> bool:
        return self.has_quorum and self.round.owl in self.circle

    def is_referee(self, seat: SeatId) -> bool:
        return seat in self.circle and not (self.rounds and seat == self.round.owl)

    def score(self, seat: SeatId) -> int:
        return sum(each.score for each in self.rounds if each.owl == seat)

    def with_round(self, **changes: object) -> "State":
        return replace(self, rounds=(*self.rounds[:-1], replace(self.round, **changes)))

    def stepped(self) -> "State":
        return replace(self, step=self.step + 1)


def upgrade_from_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept the party pile's fields in the state itself."""
    moved = ("done", "set_aside", "shortfall")
    pile: dict[str, Any] = {key: stored[key] for key in moved if key in stored}
    if stored["options"].get("party_pile"):
        need = {"players": FEWEST_PLAYERS, "from_others": stored["options"].get("turns", 1)}
        pile |= {"need": need, "table": stored["table"], "is_open": stored["phase"] == "pile"}
    return stored | {"pile": pile | {"contributions": stored.get("pile", [])}}


def upgrade_from_2(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 2 kept only the end of a round's time."""
    if not (ends := stored.get("deadline")):
        return stored
    began = convert(ends, datetime) - timedelta(seconds=stored["options"]["seconds"])
    return stored | {"timer": Timer(began, convert(ends, datetime))}
