"""The Sheriff's office: the election, deciding a tie, and naming the next."""

from datetime import datetime

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import phases, verdicts, voting
from partynight.games.werewolf.rules.state import NOBODY, State, without


def close_election(state: State, now: datetime) -> State:
    """The most votes win. A tie has one runoff, and then chance decides."""
    leaders = voting.leaders(state) or voting.candidates(state)
    state = voting.with_votes_told(state, "backed")
    if len(leaders) == 1:
        return elect(state, leaders[0], now)
    if state.runoff:
        return elect(state, state.chance("sheriff").choice(leaders), now, by_chance=True)
    return replace(phases.begin_day_part(state, "election", now), runoff=leaders)


def elect(state: State, seat: SeatId, now: datetime, *, by_chance: bool = False) -> State:
    state = state.with_event("elected", actors=(seat,), answer=by_chance)
    return phases.open_day(replace(state, sheriff=seat, has_elected=True), now)


def can_choose_from(state: State, tied: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
    """Deciding a tie is a vote: it takes a Sheriff who has one, and is never for themselves."""
    has_vote = state.sheriff in voting.voters(state)
    return tuple(seat for seat in tied if has_vote and seat != state.sheriff)


def choices(state: State) -> tuple[SeatId, ...]:
    if state.day_part == "tie_break":
        return can_choose_from(state, state.accused)
    return without(state.living, *state.marked("lose_vote"))


def choose(state: State, choice: str, now: datetime) -> State:
    """Decide the tie or name the next Sheriff. Choosing nobody is a pass."""
    named = without((choice,), NOBODY)
    if state.day_part == "tie_break":
        state = state.with_event("tie_decided", answer=bool(named))
        return verdicts.reach(state, choice, now)
    state = replace(state, sheriff=choice if named else None)
    return phases.carry_on(state.with_event("succeeded", actors=named), now)
