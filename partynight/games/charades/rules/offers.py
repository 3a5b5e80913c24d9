"""The moves and controls that are open to each seat."""

from collections.abc import Iterator

from partynight.engine.parts.timer import SET_LENGTH
from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.charades.rules import dealing, turns
from partynight.games.charades.rules.state import State, Turn
from partynight.games.charades.rules.turn_order import next_turn


def turn_on_stage(state: State) -> Turn | None:
    """The turn that is about to start, is under way, or has just ended."""
    if state.phase == "ready":
        return next_turn(state)
    return state.turn if state.phase in ("performing", "review") else None


def moves(state: State, seat: SeatId, turn: Turn | None) -> Iterator[OpenMove]:
    if state.phase != "finished":
        yield from state.pile.moves(seat)
    has_cards = turn is not None and seat == state.phone_for(turn.performer)
    match state.phase:
        case "teams" if seat == state.table.host and state.teams and state.teams.are_playable:
            yield OpenMove("keep_teams")
        case "ready" if has_cards:
            yield OpenMove("start")
        case "performing" if has_cards and not state.is_paused:
            yield OpenMove("got_it", _guesser_choices(state))
            if len(dealing.cards_left(state)) > 1:
                yield OpenMove("skip_card")
        case "review" if _takes_part(state, seat):
            yield OpenMove("next")


def controls(state: State, seat: SeatId, turn: Turn | None) -> Iterator[OpenMove]:
    is_host = seat == state.table.host
    if state.phase == "teams" and state.teams:
        yield from state.teams.controls(seat, state.table.host)
    if state.phase == "finished" and is_host:
        yield OpenMove("undo")
    if turn is None:
        return
    has_cards = seat == state.phone_for(turn.performer)
    if is_host or has_cards:
        yield from _performer_controls(state, turn)
    if state.phase == "review" and _takes_part(state, seat):
        yield from _strikes(turn)
    phones = state.table.phones
    if state.phase == "ready" and turn.performer not in phones and seat in phones and not has_cards:
        yield OpenMove("lend")
    if is_host:
        yield OpenMove("finish" if state.phase == "review" else "skip")
        yield SET_LENGTH


def _performer_controls(state: State, turn: Turn) -> Iterator[OpenMove]:
    """What the host and the phone with the cards may both do."""
    if turns.can_undo(state):
        yield OpenMove("undo")
    if state.timer:
        yield from state.timer.controls
    if turn.ending == "out_of_time" and turn.card is not None and state.has_quorum:
        yield OpenMove("count_last", _guesser_choices(state))


def _strikes(turn: Turn) -> Iterator[OpenMove]:
    numbered = list(enumerate(turn.guesses, start=1))
    for name, struck in (("strike", False), ("restore", True)):
        if numbers := tuple(str(number) for number, each in numbered if each.struck == struck):
            yield OpenMove(name, (numbers,))


def _guesser_choices(state: State) -> tuple[tuple[SeatId, ...], ...]:
    return () if state.teams else (state.guessers(state.turn),)


def _takes_part(state: State, seat: SeatId) -> bool:
    return seat in (state.table.host, state.lender, *state.table.players)
