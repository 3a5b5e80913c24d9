"""Which phone should be the headband."""

from partynight.engine.protocol import SeatId, Table
from partynight.games.whoami.rules.state import State


def is_forced(table: Table) -> bool:
    """Whether a headband is needed: with under two phones, some round has no referee with one."""
    return sum(seat.playing and seat.has_phone for seat in table.seats) < 2


def wanted_phone(state: State) -> SeatId | None:
    if not (state.options.headband or is_forced(state.table)):
        return None
    table = state.table
    candidates = (state.options.headband_seat, table.host, *table.phones)
    return next((seat for seat in candidates if seat in table.phones), table.host)


def can_stay(state: State) -> bool:
    """Whether this round can be played to its end with the headband as it is."""
    if state.headband is None:
        return any(state.is_referee(seat) for seat in state.table.phones)
    return state.headband in state.table.phones


def other_referees(state: State) -> tuple[SeatId, ...]:
    """Who can tap the answers on a phone of their own while the headband is on a forehead."""
    if state.headband is None:
        return ()
    return tuple(
        seat for seat in state.table.phones if seat != state.headband and state.is_referee(seat)
    )
