"""Whether the game is over, who has won it, and why."""

from typing import Literal

from partynight.engine.protocol import Placing, SeatId
from partynight.games.werewolf.rules import changes
from partynight.games.werewolf.rules.abilities import Side, What, When
from partynight.games.werewolf.rules.state import State, Winner, without

# What a player is playing for: a side, or the moment of a win of their own.
Goal = Side | When | Literal["lovers"]
FIRST_DAY = 2
WEAPONS: tuple[What, ...] = ("shoot", "poison", "execute", "kill")


def winner(state: State) -> Winner | None:
    living = state.living
    outsiders = without(living, *state.pack)
    werewolves = len(living) - len(outsiders)
    lovers_live = any(seat in living for seat in mixed_lovers(state))
    loners, charmers = _playing_for(state, "last_standing"), _playing_for(state, "all_charmed")
    if _martyrs(state):
        return "martyr"
    if lovers_live and len(living) == 2:
        return "lovers"
    if charmers and not without(living, *charmers, *state.marked("charm")):
        return "charmer"
    if outsiders and not without(outsiders, *changes.cult(state)):
        return "cult"
    if loners:
        return None if len(living) > 2 else "loner" if len(loners) == 1 else "draw"
    if not werewolves:
        return "town" if any(state.side(seat) == "town" for seat in living) else "draw"
    if werewolves >= len(outsiders) and not (lovers_live or _can_fight_back(state, outsiders)):
        return "werewolves"
    return None


def winners(state: State) -> tuple[SeatId, ...]:
    match state.winner:
        case None | "draw":
            return ()
        case "martyr":
            won = _martyrs(state)
        case "lovers":
            won = state.living
        case "charmer":
            won = _playing_for(state, "all_charmed")
        case "loner":
            won = _playing_for(state, "last_standing")
        case side:
            members = tuple(seat for seat in state.players if state.side(seat) == side)
            won = without(members, *state.left_alive, *mixed_lovers(state))
    return state.in_seat_order((*won, *_playing_for(state, "alive_at_end")))


def goal(state: State, seat: SeatId) -> Goal:
    """What explains this player's result."""
    own = _own_win(state, seat)
    if seat in mixed_lovers(state) and (state.winner == "lovers" or not own):
        return "lovers"
    return own or state.side(seat)


def outcome(state: State) -> tuple[Placing, ...] | None:
    """Each result has the role that was dealt, and the side at the end."""
    if state.phase != "finished":
        return None
    won = winners(state)
    return tuple(
        Placing(seat, won=seat in won, side=_side(state, seat), role=state.dealt(seat).recorded_as)
        for seat in state.players
        if seat not in state.left_alive
    )


def mixed_lovers(state: State) -> tuple[SeatId, ...]:
    return state.lovers if sum(state.role(seat).hunts for seat in state.lovers) == 1 else ()


def _can_fight_back(state: State, outsiders: tuple[SeatId, ...]) -> bool:
    """Whether the set waits for shots and poison, and those that are left could change the end."""
    if not state.role_set.day.waits_for_shots:
        return False
    werewolves = without(state.living, *outsiders)
    free = dying = 0
    for seat in (seat for seat in outsiders if state.side(seat) != "werewolves"):
        for weapon in filter(None, (state.usable(seat, what) for what in WEAPONS)):
            used = state.spent.get(seat, ()).count(weapon.what)
            if weapon.when == "dying":
                dying += 1
            else:
                free += weapon.uses - used if weapon.uses else len(werewolves)
    heartbreak = bool((free or dying) and state.lovers and {*state.lovers} <= {*werewolves})
    left = len(werewolves) - free - heartbreak
    # A dying shot costs each side one, so it matters only if it can take the last Werewolf.
    return left < len(outsiders) or left <= dying


def _side(state: State, seat: SeatId) -> str:
    """The side in a result. Scoring takes it for a team, so a Tanner who is a Lover stays alone."""
    return "lovers" if goal(state, seat) == "lovers" else state.side(seat)


def _own_win(state: State, seat: SeatId) -> When | None:
    """It lapses on joining the pack or the Cult."""
    ability = state.role(seat).ability("win")
    return ability.when if ability and state.side(seat) == "alone" else None


def _playing_for(state: State, when: When) -> tuple[SeatId, ...]:
    if not (state.changed or state.role_set.has("win", when)):
        return ()
    return tuple(seat for seat in state.living if _own_win(state, seat) == when)


def _martyrs(state: State) -> tuple[SeatId, ...]:
    hopeful = {seat: when for seat in state.dead if (when := _own_win(state, seat))}
    return tuple(
        seat
        for event in (state.story if hopeful else ())
        if event.kind == "voted_out"
        for seat in event.targets
        # Whoever was revived by hand is no martyr for an earlier death.
        if state.dead.get(seat) == event.turn
        and hopeful.get(seat) in ("voted_out", event.turn == FIRST_DAY and "voted_out_first")
    )
