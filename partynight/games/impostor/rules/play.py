"""Starting a match, making its moves, and keeping its time."""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.pile import PILE_MOVES, Need, Pile
from partynight.engine.parts.timer import Timer, chosen_seconds
from partynight.engine.protocol import MatchCard, Move, SeatId, Table
from partynight.games.impostor.rules import dealing, offers, rounds
from partynight.games.impostor.rules.state import FEWEST_PLAYERS, Options, State
from partynight.games.impostor.rules.visibility import view


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    table.require_players(FEWEST_PLAYERS)
    state = State(
        options=options, table=table, phase="pile", timer=Timer(now), returned=table.returned
    )
    if options.party_pile:
        need = Need(players=FEWEST_PLAYERS, cards=options.cards_needed, from_others=1)
        return replace(state, pile=Pile.opened(table, need))
    pool = dealing.cut_pool(cards, table, options, rng)
    return rounds.next_round(replace(state, pool=pool), now, rng)


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    if move.name in PILE_MOVES:
        return replace(state, pile=state.pile.after(actor, move))
    match move.name:
        case "begin":
            return _begin(state, now, rng)
        case "hand_over" | "take_back":
            return state.pass_phone(actor, move)
        case "seen" | "vote" | "guess":
            return rounds.settle(_with_answer(state, actor, move), now)
        case "next_clue" | "continue" | "skip":
            return rounds.move_on(state, now)
        case "open_vote":
            return rounds.open_vote(rounds.with_checkpoint(state), now)
        case "next" | "deal_again":
            return rounds.next_round(rounds.with_checkpoint(state), now, rng)
        case "finish" if state.phase == "reveal":
            return rounds.finish(rounds.with_checkpoint(state), now)
        case "finish":
            return rounds.finish(state, now)
    return _control(state, move, now)


def deadline(state: State) -> datetime | None:
    return state.timer.deadline


def expire(state: State, now: datetime, rng: Random) -> State:
    return rounds.move_on(state, now)


def restart_timer(state: State, now: datetime) -> State:
    return rounds.with_time_again(state, now)


def _begin(state: State, now: datetime, rng: Random) -> State:
    """Play the party pile, unless repeats have left it short."""
    pile, cards = state.pile.close()
    state = replace(state, pile=pile, pool=tuple(cards))
    return rounds.next_round(state, now, rng) if cards else state


def _with_answer(state: State, phone: SeatId, move: Move) -> State:
    """Note it for whoever has this phone. A shared one then moves on to its next holder."""
    this, is_shared = state.round, phone == state.table.host and bool(state.sharers)
    if voter := offers.voter_on(state, phone) if move.name == "vote" else None:
        state = state.with_round(votes=this.votes | {voter: move.targets[0]})
    elif guesser := offers.guesser_on(state, phone):
        state = state.with_round(guesses=this.guesses | {guesser: this.lineup[int(*move.targets)]})
    elif phone == state.table.host and state.holder:
        return _with_seen(state, state.holder).put_down(phone)
    else:
        return _with_seen(state, phone)
    return state.next_cue() if is_shared else state


def _with_seen(state: State, seat: SeatId) -> State:
    seen = {*state.round.seen, seat}
    return state.with_round(seen=tuple(each for each in state.round.order if each in seen))


def _control(state: State, move: Move, now: datetime) -> State:
    match move.name:
        case "undo" if voter := offers.last_shared_voter(state):
            votes = {seat: choice for seat, choice in state.round.votes.items() if seat != voter}
            return rounds.settle(state.with_round(votes=votes).next_cue(), now)
        case "undo":
            return rounds.undo(state, now)
        case "pause":
            return replace(state, timer=state.timer.paused(now))
        case "resume":
            return replace(state, timer=state.timer.resumed(now))
        case "set_seconds":
            options = replace(state.options, seconds=chosen_seconds(move) or None)
            return rounds.with_time_again(replace(state, options=options).next_cue(), now)
    raise AssertionError(f"{move.name} is offered, but has no rule")
