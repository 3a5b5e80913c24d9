"""Counting a ballot, and what abilities do by day: to votes, verdicts and ties, or by a card."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import deaths
from partynight.games.werewolf.rules.day_rules import BALLOTS
from partynight.games.werewolf.rules.state import (
    NOBODY,
    Event,
    Mark,
    Notice,
    State,
    merged,
    without,
)

VOTES_PER_ACCUSATION = 2
NAMED_AND_SECONDED = 2


def is_open(state: State) -> bool:
    return state.phase == "day" and state.day_part in BALLOTS


def goes_by_most_votes(state: State) -> bool:
    return state.day_part == "election" or state.role_set.day.verdict == "most_votes"


def candidates(state: State) -> tuple[SeatId, ...]:
    among = state.accused or state.runoff
    running = tuple(seat for seat in state.living if seat in among or not among)
    return running or (state.living if state.day_part == "election" else ())


def voters(state: State) -> tuple[SeatId, ...]:
    return without(state.living, *state.marked("silence"), *state.marked("lose_vote"))


def weights(state: State) -> dict[SeatId, int]:
    """What each voter's vote counts for. All of this is public."""
    if state.day_part == "nomination":
        return dict.fromkeys(voters(state), 1)
    doubled = state.marked("double_vote")
    return {seat: 1 + (seat in doubled) + (seat == state.sheriff) for seat in voters(state)}


def votes_against(state: State) -> Counter[str]:
    """The votes that are there before anyone has voted."""
    accused = [seat for seat in state.marked("accuse") if seat in _at_risk(state)]
    return Counter(accused * VOTES_PER_ACCUSATION)


def totals(state: State, among: Iterable[SeatId] | None = None) -> Counter[str]:
    """The votes for each choice, from all who have voted or from some of them."""
    counts, weight = votes_against(state), weights(state)
    for voter in state.votes if among is None else among:
        counts[state.votes[voter]] += weight.get(voter, 0)
    return counts


def needed(state: State, among: Iterable[SeatId] | None = None) -> int:
    """The votes that decide this ballot. A majority is more than half of all that can be cast."""
    if state.day_part == "nomination":
        return NAMED_AND_SECONDED
    if goes_by_most_votes(state):
        runners_up = sorted(_contest(state, among).values())[:-1]
        return max(runners_up, default=0) + 1
    return (sum(weights(state).values()) + votes_against(state).total()) // 2 + 1


def chosen(state: State) -> str | None:
    enough = needed(state)
    return next((choice for choice, votes in _contest(state).items() if votes >= enough), None)


def leaders(state: State) -> tuple[SeatId, ...]:
    """The players with the most votes."""
    counts = _contest(state)
    most = max(counts.values(), default=0)
    return state.in_seat_order(choice for choice, votes in counts.items() if votes == most)


def is_tie(state: State) -> bool:
    return state.day_part == "ballot" and len(leaders(state)) > 1


def with_votes_told(state: State, kind: Notice, against: Notice | None = None) -> State:
    """Put the votes in the story. A vote for nobody may be told as one `against` the verdict."""
    told = merged(
        Event(against, state.turn, (voter,), state.accused)
        if against and state.votes[voter] == NOBODY
        else Event(kind, state.turn, (voter,), (state.votes[voter],))
        for voter in state.in_seat_order(state.votes)
    )
    return replace(state, story=(*state.story, *told))


def after_ballot(state: State) -> State:
    """Note how a ballot closed. Votes against someone count in their first only."""
    spent = _at_risk(state)
    marks = tuple(mark for mark in state.marks if mark.kind != "accuse" or mark.on not in spent)
    return replace(state, tied=is_tie(state), marks=marks)


def vote_out(state: State, seat: SeatId) -> State:
    """Carry out a verdict, however it was reached. Some cards live through one."""
    life = state.usable(seat, "survive", "voted_out")
    if life is None:
        return deaths.kill(state, "voted_out", (seat,))
    state = state.with_card_shown(seat).with_event("pardoned", targets=(seat,))
    if state.usable(seat, "lose_vote"):
        state = state.with_marks(Mark("lose_vote", seat)).with_event("lost_vote", targets=(seat,))
        if seat == state.sheriff:
            state = replace(state.with_event("succeeded"), sheriff=None)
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


def _at_risk(state: State) -> tuple[SeatId, ...]:
    """Whom this ballot can vote out."""
    return state.living if state.day_part == "ballot" else state.accused


def _contest(state: State, among: Iterable[SeatId] | None = None) -> dict[str, int]:
    """The totals that can win. "Nobody" is an abstention, except in the Narrator's plain ballot."""
    counts = totals(state, among)
    if not (state.narrated and state.day_part == "ballot"):
        del counts[NOBODY]
    return counts
