"""Who dies of the vote, and who wins. Both go by the cards as they lie in the morning."""

from typing import Literal

from msgspec import Struct

from partynight.engine.parts.ballot import leaders
from partynight.engine.protocol import Placing, SeatId
from partynight.games.quick_werewolf.rules.night import cards_after
from partynight.games.quick_werewolf.rules.roles import SIDES, Role
from partynight.games.quick_werewolf.rules.state import State

Reason = Literal[
    "werewolf_died",
    "tanner_died",
    "werewolves_escaped",
    "all_spared",
    "minion_died",
    "innocent_died",
    "called_off",
]
_WINNING_SIDE = {
    "werewolf_died": "town",
    "werewolves_escaped": "werewolves",
    "all_spared": "town",
    "minion_died": "town",
    # With no Werewolf among the players, that side is the Minion or nobody.
    "innocent_died": "werewolves",
}


class Verdict(Struct, frozen=True):
    reason: Reason
    voted_out: tuple[SeatId, ...] = ()
    shot: tuple[SeatId, ...] = ()
    winners: tuple[SeatId, ...] = ()


def verdict(state: State) -> Verdict:
    if state.is_called_off:
        return Verdict("called_off")
    cards, chosen = cards_after(state, state.deeds), list(state.votes.values())
    most = leaders(state.votes, 1)
    voted_out = [seat for seat in state.players if seat in most and chosen.count(seat) > 1]
    dead = list(voted_out)
    for seat in dead:  # It grows, since a Hunter may shoot a Hunter.
        if cards[seat] == "hunter" and state.votes.get(seat, seat) not in dead:
            dead.append(state.votes[seat])
    reason = _reason({cards[seat] for seat in state.players}, {cards[seat] for seat in dead})
    winners = (
        seat
        for seat in state.players
        if SIDES[cards[seat]] == _WINNING_SIDE.get(reason)
        or (cards[seat] == "tanner" and seat in dead)
    )
    return Verdict(reason, tuple(voted_out), tuple(dead[len(voted_out) :]), tuple(winners))


def outcome(state: State) -> tuple[Placing, ...] | None:
    """The scoreboard keeps the role that was dealt, and the side at the end."""
    if state.phase != "finished":
        return None
    cards, winners = cards_after(state, state.deeds), verdict(state).winners
    return tuple(
        Placing(seat, won=seat in winners, side=SIDES[cards[seat]], role=state.dealt[seat])
        for seat in state.players
    )


def _reason(held: set[Role], died: set[Role]) -> Reason:
    if "werewolf" in died:
        return "werewolf_died"
    if "tanner" in died:
        return "tanner_died"
    if "werewolf" in held:
        return "werewolves_escaped"
    if not died:
        return "all_spared"
    return "minion_died" if "minion" in died else "innocent_died"
