"""Why an ability may not pick someone, in so far as its holder knows."""

from typing import Literal

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import changes, targets
from partynight.games.werewolf.rules.state import Act, State, without

Reason = Literal[
    "self", "in_pack", "not_in_pack", "not_victim", "charmed", "in_cult", "last_night", "saved"
]


def reasons(state: State, act: Act, by: SeatId | None) -> dict[SeatId, Reason]:
    """For each living player who can't be picked. It is empty if nobody can be."""
    among = targets.allowed(state, act, by)
    if not among or act == "take":
        return {}
    return {seat: _reason(state, act, by, seat) for seat in without(state.living, *among)}


def _reason(state: State, act: Act, by: SeatId | None, seat: SeatId) -> Reason:
    ability = state.role(by).ability(act) if by else None
    whom = ability.whom if ability else "outsider"
    if whom == "victim" and seat not in targets.victims_shown_to(state, by):
        return "not_victim"
    if seat == by and whom not in ("anyone", "victim"):
        return "self"
    if (whom == "outsider" or act == "convert") and seat in state.pack:
        return "in_pack"
    if whom == "packmate" and seat not in state.pack:
        return "not_in_pack"
    if act == "charm" and seat in state.marked("charm"):
        return "charmed"
    if act == "recruit" and seat in changes.cult_meeting(state):
        return "in_cult"
    return "last_night"
