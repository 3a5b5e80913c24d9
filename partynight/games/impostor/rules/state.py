"""All that a match of Impostor remembers."""

from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from partynight.engine.parts.ballot import Votes
from partynight.engine.parts.passing import PassesPhone
from partynight.engine.parts.pile import Pile
from partynight.engine.parts.timer import Timer
from partynight.engine.protocol import MatchCard, Placing, SeatId, Table

FEWEST_PLAYERS = 3
FEWEST_FOR_TWO_IMPOSTORS = 8

# A match waits while too few are at the table.
Phase = Literal["pile", "deal", "clues", "vote", "runoff", "guess", "reveal", "waiting", "finished"]
VOTING = ("vote", "runoff")
# The phases in which a player may look at their card.
HOLDING_CARDS = ("deal", "clues", *VOTING)
IN_ROUND = (*HOLDING_CARDS, "guess")


class Options(Struct, frozen=True, kw_only=True):
    """What the host chose. The defaults are the printed rules."""

    rounds: int = 5
    unaware: bool = False
    two_impostors: bool = False
    seconds: int | None = None  # for one clue
    party_pile: bool = False

    @property
    def cards_needed(self) -> int:
        """One for each round, and one more to show an unaware Impostor in the last."""
        return self.rounds + self.unaware

    def impostors_among(self, players: int) -> int:
        return 2 if self.two_impostors and players >= FEWEST_FOR_TWO_IMPOSTORS else 1


class Round(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    card: MatchCard
    # What an unaware Impostor is shown instead.
    decoy: MatchCard | None
    # The cards to guess among. They are drawn once, since two lineups would narrow the choice.
    lineup: tuple[MatchCard, ...]
    # Who is in the round, in the order of their clues.
    order: tuple[SeatId, ...]
    impostors: tuple[SeatId, ...]
    dealt_again: bool = False
    seen: tuple[SeatId, ...] = ()
    clues_to_come: tuple[SeatId, ...] = ()
    # The votes of the open ballot, or of the last one.
    votes: Votes = {}
    runoff: tuple[SeatId, ...] = ()
    accused: tuple[SeatId, ...] = ()
    guesses: dict[SeatId, MatchCard] = {}

    @property
    def caught(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self.accused if seat in self.impostors)

    @property
    def yet_to_guess(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self.caught if seat not in self.guesses)

    @property
    def candidates(self) -> tuple[SeatId, ...]:
        return self.runoff or self.order

    def guessed_right(self, seat: SeatId) -> bool:
        return seat in self.guesses and self.guesses[seat].key == self.card.key


class Checkpoint(Struct, frozen=True):
    """What an undo goes back to."""

    phase: Phase
    round: Round


class State(PassesPhone, frozen=True, kw_only=True):
    version: Literal[1] = 1
    options: Options
    table: Table
    phase: Phase
    timer: Timer
    step: int = 0
    # The cards to deal and to guess among. None is ever taken out.
    pool: tuple[MatchCard, ...] = ()
    # The cards whose round is over. The group's record of seen cards follows this.
    drawn: tuple[MatchCard, ...] = ()
    pile: Pile = Pile()
    rounds: tuple[Round, ...] = ()
    checkpoints: tuple[Checkpoint, ...] = ()
    # For those who left and came back, each earlier seat with their latest.
    returned: dict[SeatId, SeatId] = field(default_factory=dict)
    # Fixed at the finish, so that going home afterwards costs nobody their win.
    result: tuple[Placing, ...] | None = None

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def played(self) -> tuple[Round, ...]:
        """The rounds that have been revealed."""
        return self.rounds[:-1] if self.phase in IN_ROUND else self.rounds

    @property
    def sharers(self) -> tuple[SeatId, ...]:
        """Who plays this round on the host's phone. If anyone does, the host does too, last."""
        order = self.round.order if self.phase in IN_ROUND else ()
        phones, host = self.table.phones, self.table.host
        borrowers = tuple(
            seat for seat in self.table.players if seat in order and seat not in phones
        )
        return (*borrowers, host) if borrowers and host in order else borrowers

    def on_phone_of(self, seat: SeatId | None) -> tuple[SeatId, ...]:
        """The players of this round whose moves are made on this seat's phone."""
        if seat == self.table.host and self.sharers:
            return self.sharers
        is_playing = self.phase in IN_ROUND and seat in self.round.order
        return (seat,) if seat and is_playing and seat not in self.sharers else ()

    def latest_seat(self, seat: SeatId) -> SeatId:
        return self.returned.get(seat, seat)

    def with_round(self, **changes: object) -> Self:
        return replace(self, rounds=(*self.rounds[:-1], replace(self.round, **changes)))
