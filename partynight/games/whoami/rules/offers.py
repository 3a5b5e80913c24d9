"""The moves and controls that are open to each seat."""

from collections.abc import Iterator

from partynight.engine.parts.timer import SET_LENGTH_OR_NO_LIMIT
from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.whoami.rules import headband, rounds
from partynight.games.whoami.rules.state import ANSWERS, State

# "Lose a die" and "Got it": all that can be tapped on someone's forehead.
HEADBAND_ANSWERS = ("no", "right")


def moves(state: State, seat: SeatId) -> Iterator[OpenMove]:
    is_host, is_headband = seat == state.table.host, seat == state.headband
    if state.hidden_until and (is_host or state.is_referee(seat)):
        yield OpenMove("continue")
    match state.phase:
        case "pass" if is_headband:
            yield OpenMove("ready")
        case "asking" if _may_judge(state, seat):
            yield from map(OpenMove, HEADBAND_ANSWERS if is_headband else ANSWERS)
            if rounds.can_swap(state):
                yield OpenMove("swap")
        case "reveal" if is_host or is_headband or seat in state.circle:
            yield OpenMove("next")
    if state.phase != "finished":
        yield from state.pile.moves(seat)


def controls(state: State, seat: SeatId) -> Iterator[OpenMove]:
    if state.rounds and _may_judge(state, seat) and rounds.can_undo(state):
        yield OpenMove("undo")
    is_host = seat == state.table.host
    # The host's phone may be the one on a forehead.
    if state.timer and not state.hidden_until and (is_host or _may_judge(state, seat)):
        yield from state.timer.controls
    if is_host and state.phase != "finished":
        yield from _host_controls(state)


def _may_judge(state: State, seat: SeatId) -> bool:
    return seat == state.headband or state.is_referee(seat)


def _host_controls(state: State) -> Iterator[OpenMove]:
    if state.in_round:
        yield OpenMove("skip")
    if state.rounds:
        yield SET_LENGTH_OR_NO_LIMIT
    if not headband.is_forced(state.table):
        yield OpenMove("headband_off" if state.options.headband else "headband_on")
    if len(state.table.phones) > 1:
        yield OpenMove("headband_phone", (state.table.phones,))
