"""Starting a match, and what each move does."""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.pile import PILE_MOVES, Need, Pile
from partynight.engine.parts.timer import chosen_seconds
from partynight.engine.protocol import MatchCard, Move, SeatId, Table
from partynight.games.charades.rules import dealing, scoring, turns
from partynight.games.charades.rules.seating import fit_to_table
from partynight.games.charades.rules.state import FEWEST_PLAYERS, Options, State
from partynight.games.charades.rules.turn_order import next_turn
from partynight.games.charades.rules.visibility import view


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    """Deal from `cards`, or ignore them and open the party pile."""
    table.require_players(FEWEST_PLAYERS)
    state = State(options=options, table=table, phase="pile")
    if options.party_pile:
        need = Need(players=FEWEST_PLAYERS, per_player=dealing.CARDS_PER_PLAYER)
        return replace(state, pile=Pile.opened(table, need))
    return _deal(state, cards, rng)


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    if move.name in PILE_MOVES:
        return replace(state, pile=state.pile.after(actor, move))
    # Several people may make these at once, so they leave the step as it is.
    match move.name:
        case "switch_team" if state.teams:
            return replace(state, teams=state.teams.after(move, rng))
        case "strike" | "restore":
            return turns.set_struck(state, int(move.targets[0]), move.name == "strike")
        case "set_seconds":
            return turns.set_seconds(state, chosen_seconds(move), now)
    return _make(state, actor, move, now, rng).stepped()


def _make(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    guesser = next(iter(move.targets), None)
    match move.name:
        case "begin":
            pile, cards = state.pile.close()
            state = replace(state, pile=pile)
            return _deal(state, cards, rng) if cards else state
        case "shuffle_teams" if state.teams:
            return replace(state, teams=state.teams.after(move, rng))
        case "keep_teams":
            return replace(state, phase="ready")
        case "lend":
            return replace(state, lender=actor)
        case "start" if turn := next_turn(state):
            return turns.begin(state, turn, now, rng)
        case "got_it":
            return turns.got_it(state, guesser, now, rng)
        case "skip_card":
            return turns.skip_card(state, now, rng)
        case "count_last":
            return turns.count_card(state, guesser)
        case "pause":
            return turns.pause(state, now)
        case "resume":
            return turns.resume(state, now)
        case "skip" if state.phase == "ready" and (turn := next_turn(state)):
            return turns.end(replace(state, turns=(*state.turns, turn)), "skipped")
        case "skip":
            return turns.cut_short(state, "skipped", now)
        case "undo":
            return fit_to_table(turns.undo(state, now), rng)
        case "next" if next_turn(state):
            return replace(state, phase="ready")
    # The last turn's "next", or the host's "finish".
    return scoring.finish(state)


def _deal(state: State, cards: Sequence[MatchCard], rng: Random) -> State:
    stock = dealing.cut(cards, state.table, state.options, rng)
    return fit_to_table(replace(state, cards=stock), rng)
