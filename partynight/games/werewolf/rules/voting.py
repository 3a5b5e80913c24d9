"""What abilities do by day: to the votes, to a verdict or a tie, and by turning up a card."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import deaths
from partynight.games.werewolf.rules.state import NOBODY, Mark, State, without

VOTES_PER_ACCUSATION = 2


def voters(state: State) -> tuple[SeatId, ...]:
    return without(state.living, *state.marked("silence"), *state.marked("lose_vote"))


def weights(state: State) -> dict[SeatId, int]:
    """What each voter's vote counts for. All of this is public."""
    doubled = state.marked("double_vote")
    return {seat: 2 if seat in doubled else 1 for seat in voters(state)}


def votes_against(state: State) -> Counter[str]:
    """The votes that are there before anyone has voted."""
    accused = [seat for seat in state.marked("accuse") if seat in state.living]
    return Counter(accused * VOTES_PER_ACCUSATION)


def totals(state: State, among: Iterable[SeatId] | None = None) -> Counter[str]:
    """The votes for each choice, from all who have voted or from some of them."""
    counts, weight = votes_against(state), weights(state)
    for voter in state.votes if among is None else among:
        counts[state.votes[voter]] += weight.get(voter, 0)
    return counts


def needed(state: State) -> int:
    """A majority: more than half of the votes that can be cast."""
    return (sum(weights(state).values()) + votes_against(state).total()) // 2 + 1


def is_tie(state: State) -> bool:
    """Whether several players share the lead. Before a Moderator, "nobody" is an abstention."""
    counts = totals(state)
    sparing = counts.pop(NOBODY, 0)
    top = [count for _, count in counts.most_common(2)]
    return len(top) == 2 and top[0] == top[1] >= max(sparing if state.narrated else 0, 1)


def after_ballot(state: State) -> State:
    """Note how a ballot closed. Votes against someone count in the day's first only."""
    marks = tuple(mark for mark in state.marks if mark.kind != "accuse")
    return replace(state, tied=is_tie(state), marks=marks)


def vote_out(state: State, seat: SeatId) -> State:
    """Carry out a verdict, however it was reached. Some cards live through one."""
    life = state.usable(seat, "survive", "voted_out")
    if life is None:
        return deaths.kill(state, "voted_out", (seat,))
    state = state.with_card_shown(seat).with_event("pardoned", targets=(seat,))
    if state.usable(seat, "lose_vote"):
        state = state.with_marks(Mark("lose_vote", seat)).with_event("lost_vote", targets=(seat,))
    return state.with_use(seat, "survive") if life.uses else state


def scapegoats(state: State) -> tuple[SeatId, ...]:
    """Who dies if the day ends with no verdict. They come before any other way to break a tie."""
    return state.holders("take_blame") if state.tied else ()


def blame(state: State) -> State:
    seats = scapegoats(state)
    for seat in seats:
        state = state.with_card_shown(seat)
    return deaths.kill(state, "blamed", seats)


def card_choices(state: State) -> tuple[str, ...]:
    """What everyone's button for using a card by day offers. With no such card, nothing."""
    if state.role_set.has("shoot", "day"):
        return (NOBODY, *state.living)
    return (NOBODY,) if state.role_set.has("double_vote") else ()


def use_card(state: State, seat: SeatId, target: str) -> State:
    """Turn up a card that acts by day. For any other card, nothing happens."""
    shoots = state.usable(seat, "shoot", "day") and target not in (seat, NOBODY)
    doubles = state.usable(seat, "double_vote") and seat not in state.marked("double_vote")
    if doubles:
        state = state.with_marks(Mark("double_vote", seat)).with_card_shown(seat)
        state = state.with_event("doubled", targets=(seat,))
    if not shoots:
        return state
    state = state.with_use(seat, "shoot").with_card_shown(seat)
    return deaths.kill(state.with_event("revealed", targets=(seat,)), "shot", (target,), by=(seat,))
