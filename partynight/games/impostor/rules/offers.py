"""The moves and controls that are open to each seat, and whose turn it is on a shared phone."""

from collections.abc import Iterator

from partynight.engine.parts.timer import SET_LENGTH_OR_NO_LIMIT
from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.impostor.rules.state import HOLDING_CARDS, IN_ROUND, VOTING, State


def moves(state: State, seat: SeatId | None) -> Iterator[OpenMove]:
    if seat in state.still_lent:
        yield OpenMove("take_back")
    elif is_lent(state, seat):
        yield from state.passing_moves(())
        if state.passing_back and (following := next_to_look(state)):
            yield OpenMove("hand_over", ((following,),))
    elif seat and state.phase != "finished":
        yield from _player_moves(state, seat)
        if seat == state.table.host:
            yield from _host_moves(state)
        yield from state.pile.moves(seat)


def controls(state: State, seat: SeatId | None) -> Iterator[OpenMove]:
    if seat != state.table.host or is_lent(state, seat):
        return
    if state.checkpoints or last_shared_voter(state):
        yield OpenMove("undo")
    if state.phase in IN_ROUND:
        yield from state.timer.controls
        yield OpenMove("skip")
        yield OpenMove("deal_again")
        yield SET_LENGTH_OR_NO_LIMIT
    if state.phase == "reveal" and len(state.played) < state.options.rounds:
        yield OpenMove("finish")


def is_lent(state: State, seat: SeatId | None) -> bool:
    return seat in state.still_lent or (seat == state.table.host and state.holder is not None)


def next_to_look(state: State) -> SeatId | None:
    """Who should have the host's phone next, to see their card."""
    sharers = state.sharers if state.phase == "deal" else ()
    return next((seat for seat in sharers if seat not in state.round.seen), None)


def voter_on(state: State, phone: SeatId | None) -> SeatId | None:
    """Whose vote this phone casts. A shared one asks each in turn. On any other, it can change."""
    seats = state.on_phone_of(phone) if state.phase in VOTING else ()
    open_to = (seat for seat in seats if seat not in state.sharers or seat not in state.round.votes)
    return next(open_to, None)


def last_shared_voter(state: State) -> SeatId | None:
    """Whose vote an undo takes back."""
    sharers = state.sharers if state.phase in VOTING else ()
    return next((seat for seat in reversed(sharers) if seat in state.round.votes), None)


def guesser_on(state: State, phone: SeatId | None) -> SeatId | None:
    seats = state.on_phone_of(phone) if state.phase == "guess" else ()
    return next((seat for seat in seats if seat in state.round.yet_to_guess), None)


def _player_moves(state: State, seat: SeatId) -> Iterator[OpenMove]:
    is_host = seat == state.table.host
    has_own_phone = seat in state.on_phone_of(seat) and seat not in state.sharers
    if state.phase == "deal" and has_own_phone and seat not in state.round.seen:
        yield OpenMove("seen")
    elif state.phase == "clues" and (is_host or seat == state.round.clues_to_come[0]):
        yield OpenMove("next_clue")
    elif voter := voter_on(state, seat):
        yield OpenMove("vote", (tuple(each for each in state.round.candidates if each != voter),))
    elif guesser_on(state, seat):
        yield OpenMove("guess", (tuple(map(str, range(len(state.round.lineup)))),))
    elif state.phase == "reveal" and (is_host or seat in state.table.players):
        yield OpenMove("next")


def _host_moves(state: State) -> Iterator[OpenMove]:
    if state.phase in HOLDING_CARDS:
        yield from state.passing_moves(state.sharers)
    if state.phase == "clues":
        yield OpenMove("open_vote")
    elif state.phase in VOTING and state.timer.last_call_ends:
        yield OpenMove("continue")
    elif state.phase == "waiting":
        yield OpenMove("finish")
