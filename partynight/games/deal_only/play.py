"""Looking at cards, turning them up and naming the winners. There is no clock."""

from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.games.deal_only.state import State
from partynight.games.deal_only.views import view
from partynight.games.protocol import Move, Placing, SeatId, Table


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    match move.name:
        case "seen" if actor == state.host and state.holder:
            after = replace(state, seen=_among(state, *state.seen, state.holder))
            if state.holder == state.host:
                return _handed(after, None)
            return replace(after, passing_back=True, cue=state.cue + 1)
        case "seen":
            return replace(state, seen=_among(state, *state.seen, actor))
        case "hand_over":
            return _handed(state, move.targets[0])
        case "take_back":
            return _handed(state, None)
        case "turn_up":
            return replace(state, phase="reveal")
        case "mark" | "unmark":
            return replace(state, winners=_among(state, *{*state.winners} ^ {*move.targets}))
        case "record":
            return replace(state, phase="finished")
        case "undo":
            return replace(state, phase="reveal", cue=state.cue + 1)
    raise AssertionError(f"{move.name} is offered, but has no rule")


def reseat(state: State, table: Table, now: datetime, rng: Random) -> State:
    if state.phase == "finished":
        return state
    players = tuple(seat.id for seat in table.seats if seat.id in state.players)
    after = replace(
        state,
        players=players,
        host=table.host,
        phoneless=tuple(seat for seat in players if seat not in table.phones),
        winners=tuple(seat for seat in players if seat in state.winners),
    )
    if after.host != state.host or (after.holder and after.holder not in after.passed_to):
        return _handed(after, None)
    return after


def outcome(state: State) -> tuple[Placing, ...] | None:
    if state.phase != "finished":
        return None
    return tuple(
        Placing(seat, won=seat in state.winners, role=state.role(seat).recorded_as)
        for seat in state.players
    )


def _handed(state: State, holder: SeatId | None) -> State:
    return replace(state, holder=holder, passing_back=False, cue=state.cue + 1)


def _among(state: State, *seats: SeatId) -> tuple[SeatId, ...]:
    return tuple(seat for seat in state.players if seat in seats)
