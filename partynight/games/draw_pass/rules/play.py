"""Starting a match, what each move does, and the clock."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import cast

from msgspec.structs import replace

from partynight.engine.parts.pile import PILE_MOVES, Need, Pile
from partynight.engine.parts.timer import Timer, chosen_seconds
from partynight.engine.protocol import MatchCard, Move, Placing, SeatId, Table
from partynight.games.draw_pass.rules import passing, showing
from partynight.games.draw_pass.rules.seating import require_table, with_phones_only
from partynight.games.draw_pass.rules.state import FEWEST_PLAYERS, Options, PastStep, State, Task
from partynight.games.draw_pass.rules.visibility import view

# Long enough for phones to send what has been typed.
NOTICE_OF_SKIP = timedelta(seconds=3)


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    """Deal from `cards`, or ignore them and open the party pile."""
    require_table(table, leave_out=options.leave_out)
    table = with_phones_only(table)
    state = State(
        seconds=options.seconds,
        table=table,
        phase="pile",
        timer=Timer(now),
        circle=table.players,
        decoys=options.spare_pictures,
    )
    if options.party_pile:
        need = Need(players=FEWEST_PLAYERS, cards=0, per_player=1, from_others=0)
        return replace(state, pile=Pile.opened(table, need))
    return passing.deal(state, cards, now, rng)


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    if move.name in PILE_MOVES:
        return replace(state, pile=state.pile.after(actor, move))
    match move.name:
        case "begin":
            pile, cards = state.pile.close()
            state = replace(state, pile=pile)
            return passing.deal(state, cards, now, rng) if cards else state
        case "pick" | "write" | "draw":
            return passing.hand_in(state, cast(Task, state.task_of(actor)), move, now, rng)
        case "take_back":
            return passing.take_back(state, cast(Task, state.handed_in_by(actor)))
        case "by_picture" | "by_typing":
            return replace(state, by_picture=state.by_picture | {actor: move.name == "by_picture"})
        case "next":
            return showing.show_more(state, 1, now)
        case "vote":
            return showing.with_votes(state, state.votes | {actor: move.targets[0]}, now)
        case "continue":
            return showing.finish(state)
    return _control(state, move, now)


def _control(state: State, move: Move, now: datetime) -> State:
    match move.name, state.phase:
        case "pause", _:
            return replace(state, timer=state.timer.paused(now))
        case "resume", _:
            return replace(state, timer=state.timer.resumed(now))
        case "set_seconds", _ if chosen_seconds(move) == state.seconds:
            return state
        case "set_seconds", _:
            return restart_timer(replace(state, seconds=chosen_seconds(move)), now)
        case "undo", _:
            return passing.undo(state, cast(PastStep, state.past), now)
        case "back", _:
            return showing.go_back(state, now)
        case "skip", "showing":
            return showing.show_more(state, showing.links_to_come(state), now)
        case "skip", "voting":
            return showing.finish(state)
    timer = replace(state.timer.resumed(now), last_call_ends=now + NOTICE_OF_SKIP)
    return replace(state, timer=timer)


def deadline(state: State) -> datetime | None:
    return None if state.phase == "finished" else state.timer.deadline


def expire(state: State, now: datetime, rng: Random) -> State:
    return passing.end_step(state, now, rng) if state.is_passing else showing.finish(state)


def restart_timer(state: State, now: datetime) -> State:
    state = passing.timed(state, now)
    return showing.with_votes(state, state.votes, now) if state.phase == "voting" else state


def outcome(state: State) -> tuple[Placing, ...] | None:
    return state.result
