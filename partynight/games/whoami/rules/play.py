"""Starting a match, and what each move does."""

from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import cast

from msgspec.structs import replace

from partynight.engine.parts.cards import shuffled_stock
from partynight.engine.parts.pile import PILE_MOVES, Need, Pile
from partynight.engine.parts.timer import chosen_seconds
from partynight.engine.protocol import MatchCard, Move, Placing, SeatId, Table
from partynight.games.whoami.rules import rounds, turn_order
from partynight.games.whoami.rules.state import FEWEST_PLAYERS, Answer, Options, State
from partynight.games.whoami.rules.visibility import view

# The state is encoded on every move, so it keeps only this much more of a deck than it needs.
ROOM_FOR_LATECOMERS = 20
SPARE_CARDS = 20


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    """Deal the first round from `cards`, or ignore them and open the party pile."""
    table.require_players(FEWEST_PLAYERS)
    players = table.players
    first_owl = options.first_owl if options.first_owl in players else rng.choice(players)
    circle = turn_order.clockwise_from(first_owl, players)
    state = State(options=options, table=table, phase="pile", circle=circle)
    if options.party_pile:
        pile = Pile.opened(table, Need(players=FEWEST_PLAYERS, from_others=options.turns))
        return rounds.move_headband(replace(state, pile=pile), now, at_once=True)
    spare = ROOM_FOR_LATECOMERS * options.turns + SPARE_CARDS
    stock = shuffled_stock(cards, circle, len(circle) * options.turns, spare, rng, table)
    return rounds.start_round(replace(state, stock=stock), now)


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    if move.name in PILE_MOVES:
        return replace(state, pile=state.pile.after(actor, move))
    return _make(state, move, now, rng).stepped()


def _make(state: State, move: Move, now: datetime, rng: Random) -> State:
    match move.name:
        case "begin":
            return _begin(state, now, rng)
        case "ready":
            return rounds.uncover(state, now)
        case "continue":
            return rounds.show_card(state, now)
        case "swap":
            return rounds.swap(rounds.show_card(state, now), now)
        case "next":
            return rounds.start_round(state, now)
        case "undo":
            return rounds.undo(state, now)
        case "skip":
            return rounds.end_round(state, "skipped")
        case "pause" if state.timer:
            return replace(state, timer=state.timer.paused(now))
        case "resume" if state.timer:
            return replace(state, timer=state.timer.resumed(now))
        case "set_seconds":
            return rounds.set_seconds(state, chosen_seconds(move) or None, now)
        case "headband_on" | "headband_off":
            return _switch(state, replace(state.options, headband=move.name == "headband_on"), now)
        case "headband_phone":
            return _switch(state, replace(state.options, headband_seat=move.targets[0]), now)
        case answer:
            return rounds.settle_question(rounds.show_card(state, now), cast(Answer, answer))


def _begin(state: State, now: datetime, rng: Random) -> State:
    pile, cards = state.pile.close()
    state = replace(state, pile=pile, stock=tuple(rng.sample(cards, len(cards))))
    return rounds.start_round(state, now) if cards else state


def _switch(state: State, options: Options, now: datetime) -> State:
    return rounds.move_headband(replace(state, options=options), now, at_once=True)


def outcome(state: State) -> tuple[Placing, ...] | None:
    """The placings, which are empty if everyone who had a turn was gone by the end."""
    return state.result


def pictures(state: State) -> set[str]:
    cards = (*state.stock, *state.drawn, *state.pile.cards)
    return {card.picture for card in cards if card.picture is not None}
