"""One turn, from its first card to the table's review, with its timer and its undo."""

from datetime import datetime, timedelta
from math import ceil
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.timer import Timer
from partynight.engine.protocol import SeatId
from partynight.games.charades.rules import dealing
from partynight.games.charades.rules.state import Attempt, Ending, State, Turn

# Shortening the timer leaves the turn under way at least this, if it had as much.
LAST_SECONDS = 5


def begin(state: State, turn: Turn, now: datetime, rng: Random) -> State:
    return _run(dealing.draw(replace(state, turns=(*state.turns, turn)), rng), now)


def got_it(state: State, guesser: SeatId | None, now: datetime, rng: Random) -> State:
    state = count_card(_with_time_noted(state, now), guesser)
    return dealing.draw(state, rng) if dealing.cards_left(state) else end(state, "out_of_cards")


def count_card(state: State, guesser: SeatId | None) -> State:
    """Score the card in hand. After the turn, that is one that was guessed on the buzzer."""
    return _with_attempt(state, guessed=True, guesser=guesser).with_turn(card=None)


def skip_card(state: State, now: datetime, rng: Random) -> State:
    return dealing.draw(_with_attempt(_with_time_noted(state, now), guessed=False), rng)


def set_struck(state: State, number: int, struck: bool) -> State:
    """`number` counts the turn's guessed cards from 1, so that it tells nothing of skipped ones."""
    card = state.turn.guesses[number - 1]
    attempts = (
        replace(each, struck=struck) if each == card else each for each in state.turn.attempts
    )
    return state.with_turn(attempts=tuple(attempts))


def cut_short(state: State, ending: Ending, now: datetime) -> State:
    return end(_with_time_noted(state, now), ending)


def end(state: State, ending: Ending) -> State:
    return replace(state.with_turn(ending=ending), phase="review", timer=None)


def pause(state: State, now: datetime) -> State:
    return _run(_with_time_noted(state, now), now, paused=True)


def resume(state: State, now: datetime) -> State:
    return _run(state, now)


def set_seconds(state: State, seconds: int, now: datetime) -> State:
    """Change the length of the turns to come, and of the one under way by as much."""
    gained = seconds - state.options.seconds
    state = replace(state, options=replace(state.options, seconds=seconds))
    if state.phase != "performing" or not gained:
        return state
    left = _with_time_noted(state, now).turn.seconds_left
    state = state.with_turn(seconds_left=max(left + gained, min(left, LAST_SECONDS)))
    return _run(state, now, paused=state.is_paused)


def can_undo(state: State) -> bool:
    match state.phase:
        case "ready":
            return bool(state.turns or state.teams)
        case "review":
            is_here = state.turn.performer in state.table.players and state.has_quorum
            return is_here and state.turn.ending in ("out_of_cards", "skipped")
    return state.phase in ("performing", "finished")


def undo(state: State, now: datetime) -> State:
    """Take back the last step. A turn that had ended comes back paused, with the time it had."""
    if state.phase in ("ready", "finished"):
        return replace(state, phase="review" if state.turns else "teams", result=None)
    turn = state.turn
    if turn.ending == "skipped" and turn.card is not None:
        return _reopened(state, now)
    if not turn.attempts:
        return replace(state, phase="ready", turns=state.turns[:-1], timer=None)
    state = state.with_turn(card=turn.attempts[-1].card, attempts=turn.attempts[:-1])
    return _reopened(state, now) if turn.ending else state


def deadline(state: State) -> datetime | None:
    return state.timer.deadline if state.timer else None


def expire(state: State, now: datetime, rng: Random) -> State:
    return end(state.with_turn(seconds_left=0), "out_of_time").stepped()


def restart_timer(state: State, now: datetime) -> State:
    """Go on from the last card. A whole new turn would favour whoever was performing."""
    return _run(state, now)


def _reopened(state: State, now: datetime) -> State:
    return _run(state.with_turn(ending=None), now, paused=True)


def _run(state: State, now: datetime, *, paused: bool = False) -> State:
    timer = Timer(now, now + timedelta(seconds=state.turn.seconds_left))
    return replace(state, phase="performing", timer=timer.paused(now) if paused else timer)


def _with_time_noted(state: State, now: datetime) -> State:
    if (ends := deadline(state)) is None:
        return state
    return state.with_turn(seconds_left=max(ceil((ends - now).total_seconds()), 1))


def _with_attempt(state: State, *, guessed: bool, guesser: SeatId | None = None) -> State:
    turn = state.turn
    assert turn.card is not None
    return state.with_turn(attempts=(*turn.attempts, Attempt(turn.card, guessed, guesser)))
