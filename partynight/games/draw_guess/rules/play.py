"""Starting, the moves, and the timer."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.pile import PILE_MOVES, Need, Pile
from partynight.engine.parts.timer import Timer, chosen_seconds
from partynight.engine.protocol import MatchCard, Move, SeatId, Table
from partynight.games.draw_guess.rules import turns
from partynight.games.draw_guess.rules.state import FEWEST_PLAYERS, Options, State
from partynight.games.draw_guess.rules.visibility import NOBODY, view


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    table.require_players(FEWEST_PLAYERS)
    state = State(options=options, table=table, phase="pile", together=False)
    if options.party_pile:
        need = Need(players=FEWEST_PLAYERS, cards=0, per_player=options.turns, from_others=0)
        return replace(state, pile=Pile.opened(table, need))
    return turns.deal(state, cards, rng)


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    if move.name in PILE_MOVES:
        return replace(state, pile=state.pile.after(actor, move))
    if move.name == "begin":
        pile, cards = state.pile.close()
        state = replace(state, pile=pile)
        return _next_step(turns.deal(state, cards, rng)) if cards else state
    return _next_step(_after(state, move, now))


def deadline(state: State) -> datetime | None:
    return state.timer.deadline if state.timer and state.phase == "drawing" else None


def expire(state: State, now: datetime, rng: Random) -> State:
    return _next_step(turns.end_turn(state, "out_of_time", now))


def restart_timer(state: State, now: datetime) -> State:
    return replace(state, timer=_full_time(state, now))


def _after(state: State, move: Move, now: datetime) -> State:
    timer = state.timer or Timer(now)
    match move.name:
        case "ready":
            return turns.take_phone(state, now)
        case "pick":
            place = int(move.targets[0])
            card, tried = state.turn.hand[place], tuple(dict.fromkeys((*state.turn.tried, place)))
            return replace(
                state.with_turn(card=card, tried=tried, sheet=tried.index(place)),
                phase="drawing",
                timer=_full_time(state, now),
                drawn=(*state.drawn, card),
            )
        case "got":
            ended = turns.end_turn(state, "guessed", now)
            return ended.with_turn(
                guesser=move.targets[0], picture=move.picture, signature=move.artist
            )
        case "give_up":
            # The platform makes this move too, to hand the pad in when time has run out.
            is_late = timer.ends is not None and timer.ends <= now
            ended = turns.end_turn(state, "out_of_time" if is_late else "given_up", now)
            return ended.with_turn(picture=move.picture, signature=move.artist)
        case "credit":
            return state.with_turn(guesser=None if move.targets[0] == NOBODY else move.targets[0])
        case "next":
            return turns.next_turn(state)
        case "finish":
            return replace(state, phase="finished")
        case "skip":
            return turns.end_turn(state, "skipped", now)
        case "pause":
            return replace(state, timer=timer.paused(now))
        case "resume":
            return replace(state, timer=timer.resumed(now))
        case "set_seconds":
            return _with_seconds(state, chosen_seconds(move), now)
    return _undo(state, now)


def _undo(state: State, now: datetime) -> State:
    """Go back one screen."""
    match state.phase:
        case "finished":
            return replace(state, phase="reveal")
        case "reveal":
            return turns.reopen_turn(state, now)
        case "drawing":
            # The phone may be lying where everyone can see it.
            phase = "pass" if turns.is_shared(state.table, state.turn.phone) else "choosing"
            return replace(state.with_turn(card=None), phase=phase, timer=None)
    return replace(turns.drop_turn(state), phase="reveal")


def _with_seconds(state: State, seconds: int, now: datetime) -> State:
    """For this turn and all that follow."""
    timer = state.timer
    if timer and not state.turn.ending:
        timer = timer.with_length(now, seconds)
    return replace(state, options=replace(state.options, seconds=seconds), timer=timer)


def _full_time(state: State, now: datetime) -> Timer:
    return Timer(now, now + timedelta(seconds=state.options.seconds))


def _next_step(state: State) -> State:
    return replace(state, step=state.step + 1)
