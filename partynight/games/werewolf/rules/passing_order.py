"""Who gets the shared phone, and in what order. All of it follows from what everyone knows."""

from math import ceil

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import voting
from partynight.games.werewolf.rules.abilities import QUESTIONS
from partynight.games.werewolf.rules.state import Round, State, without

NOTE_SECONDS = 10


def lender(state: State) -> SeatId:
    return state.moderator or state.in_charge


def borrowers(state: State) -> tuple[SeatId, ...]:
    """The living who have no phone, round the table from the lender."""
    first = lender(state)
    in_turn = state.clockwise_from(first) if first in state.players else state.living
    return without(in_turn, *state.phones)


def sharers(state: State) -> tuple[SeatId, ...]:
    """A living lender has a turn like any other, and last, so that the phone ends with them."""
    seats = borrowers(state)
    return (*seats, lender(state)) if seats and lender(state) in state.living else seats


def waiting(state: State, round: Round | None) -> tuple[SeatId, ...]:
    """Who has yet to finish their turn in this round."""
    seats: tuple[SeatId, ...] = ()
    match round:
        case "deal":
            seats = without(sharers(state), *state.seen)
        case "night" | "dawn":
            seats = sharers(state)
        case "shot":
            hunter = state.hunters[0]
            is_out = hunter == lender(state) and state.holder
            seats = (hunter,) if is_out or hunter not in state.phones else ()
        case "vote":
            voters = without(voting.voters(state), *state.votes)
            seats = tuple(seat for seat in borrowers(state) if seat in voters)
    return without(seats, *state.had_turn)


def next_to_look(state: State) -> SeatId | None:
    if state.phase != "deal":
        return None
    return state.next_holder(waiting(replace(state, had_turn=()), "deal"))


def has_dawn_round(state: State) -> bool:
    """Whether anyone's note could have news in it."""
    return state.role_set.changes_players or any(map(state.may_have, (*QUESTIONS, "choose")))


def turn_seconds(state: State) -> int:
    """The same for everyone in a round. Those with their own phone never get less than usual."""
    whole = state.role_set.night_seconds
    if state.round == "dawn":
        return max(min(NOTE_SECONDS, whole), whole // 3)
    return whole if len(sharers(state)) == 1 else whole * 2 // 3


def with_turns_of(state: State, seconds: int) -> State:
    """Give each later turn of a night this long."""
    whole = seconds if len(sharers(state)) == 1 else ceil(seconds * 3 / 2)
    return replace(state, role_set=replace(state.role_set, night_seconds=whole))
