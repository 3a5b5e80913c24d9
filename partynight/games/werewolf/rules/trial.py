"""A verdict by trial: a nomination, a second, a defence, and then yes or no.

Nominating and judging are both ballots. A vote for the accused is a yes, and one for nobody a no.
"""

from datetime import datetime

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import phases, verdicts, voting
from partynight.games.werewolf.rules.day_rules import ACQUITTALS_IN_A_DAY
from partynight.games.werewolf.rules.state import NOBODY, State


def accuse(state: State, seat: SeatId, now: datetime) -> State:
    accusers = state.in_seat_order(voter for voter in state.votes if state.votes[voter] == seat)
    state = state.with_event("tried", actors=accusers, targets=(seat,))
    return phases.begin_day_part(state, "defence", now, accused=(seat,))


def close(state: State, now: datetime) -> State:
    choice = voting.chosen(state) or NOBODY
    return judge(voting.with_votes_told(state, "voted", against="defended"), choice, now)


def judge(state: State, choice: str, now: datetime) -> State:
    state = voting.after_ballot(state)
    if choice != NOBODY:
        return verdicts.reach(state, choice, now)
    state = state.with_event("acquitted", actors=state.accused)
    if state.acquittals + 1 == ACQUITTALS_IN_A_DAY:
        return verdicts.reach(state, NOBODY, now)
    return phases.open_day(replace(state, acquittals=state.acquittals + 1), now)
