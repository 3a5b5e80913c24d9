"""How a day ends, once the town has chosen someone or nobody."""

from datetime import datetime

from partynight.games.werewolf.rules import deaths, phases, voting
from partynight.games.werewolf.rules.state import NOBODY, State


def reach(state: State, choice: str, now: datetime) -> State:
    """Last words come first for every card, or having none would give one away."""
    if choice != NOBODY and state.role_set.day.last_words_seconds:
        return phases.begin_day_part(state, "last_words", now, accused=(choice,))
    return carry_out(state, choice, now)


def carry_out(state: State, choice: str, now: datetime) -> State:
    if choice != NOBODY:
        state = voting.vote_out(state, choice)
    elif voting.scapegoats(state):
        state = voting.blame(state)
    else:
        state = deaths.kill(state, "voted_out", ())
    return phases.carry_on(state, now)
