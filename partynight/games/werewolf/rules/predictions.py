"""The dead's secret guesses at who the Werewolves are, and who saw best."""

from msgspec import Struct
from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules.state import State, without


class Foresight(Struct, frozen=True):
    """How one dead player's guesses turned out."""

    seat: SeatId
    right: int
    wrong: int

    @property
    def score(self) -> int:
        return self.right - self.wrong


def may_predict(state: State, seat: SeatId) -> bool:
    """Until they have seen the secrets. The pack may too, so that its screens look the same."""
    if seat not in state.dead or seat in (*state.gone, *state.watching):
        return False
    return not any(each.kind == "appointed" and seat in each.actors for each in state.story)


def predict(state: State, seat: SeatId, suspect: SeatId, *, is_werewolf: bool) -> State:
    others = without(state.predictions.get(seat, ()), suspect)
    guesses = state.in_seat_order((*others, suspect) if is_werewolf else others)
    return replace(state, predictions=state.predictions | {seat: guesses})


def saw_best(state: State) -> tuple[Foresight, ...]:
    """Who has the most right guesses less wrong ones, of those who weren't shown the pack."""
    told = {seat for fact in state.facts if fact.kind == "know_pack" for seat in fact.to}
    results = [
        Foresight(seat, right, len(guesses) - right)
        for seat in without(state.in_seat_order(state.dead), *state.pack, *told)
        if (right := len({*(guesses := state.predictions.get(seat, ()))} & {*state.pack}))
    ]
    best = max((each.score for each in results), default=0)
    return tuple(each for each in results if each.score == best > 0)
