"""The optional time limit of a round."""

from datetime import datetime
from random import Random

from partynight.games.whoami import rounds
from partynight.games.whoami.state import State


def deadline(state: State) -> datetime | None:
    return state.deadline


def expire(state: State, now: datetime, rng: Random) -> State:
    if state.deadline is None or now < state.deadline:
        return state
    return rounds.end_round(state, "out_of_time").stepped()


def restart_timer(state: State, now: datetime) -> State:
    return state if state.deadline is None else rounds.start_asking(state, now)
