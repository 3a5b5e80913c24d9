"""How any death lands, and what it sets off."""

from collections.abc import Collection

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import changes
from partynight.games.werewolf.rules.abilities import What, When
from partynight.games.werewolf.rules.state import Death, Mark, State, without


def kill(
    state: State,
    how: Death,
    seats: tuple[SeatId, ...],
    by: tuple[SeatId, ...] = (),
    eaten: Collection[SeatId] = (),
) -> State:
    """Kill these players at the same moment, then a Lover, and then change whom that changes.

    The pack killed those who are `eaten`. Last shots wait in `hunters` for `phases.carry_on`.
    """
    state = _land(state, how, seats, by)
    if not seats:
        return state
    if {*seats} & {*state.lovers} and (bereaved := without(state.lovers, *state.dead)):
        state, seats = _land(state, "heartbroken", bereaved), seats + bereaved
    for seat in seats:
        state = _pass_on(_mark_pack(state, seat, seat in eaten), seat)
    if {*seats} & {*state.pack} and {*state.pack}.isdisjoint(state.living):
        for seat in state.holders("turn", "pack_dies"):
            state = changes.join_pack(state, seat)
    return state


def _land(
    state: State, how: Death, seats: tuple[SeatId, ...], by: tuple[SeatId, ...] = ()
) -> State:
    hunters = [seat for seat in seats if state.usable(seat, "shoot", "dying")]
    return replace(
        state.with_event(how, actors=by, targets=seats),
        dead=state.dead | dict.fromkeys(seats, state.turn),
        hunters=state.in_seat_order((*state.hunters, *hunters)),
    )


def _mark_pack(state: State, dead: SeatId, is_eaten: bool) -> State:
    """What a death does to the pack on the next night."""
    next_night = state.turn + 1 + state.turn % 2
    for ability in state.role(dead).abilities:
        if ability.whom == "pack" and ability.when in ("dying", is_eaten and "killed_by_pack"):
            on: tuple[SeatId, ...] = (dead,)
            if ability.what == "infect":
                on = tuple(seat for seat in state.clockwise_from(dead) if seat in state.pack)[:1]
            state = state.with_marks(*(Mark(ability.what, seat, dead, next_night) for seat in on))
            if on:
                state = state.with_event(ability.what, actors=(dead,), targets=on)
    return state


def _pass_on(state: State, dead: SeatId) -> State:
    """Change those who were waiting for this death."""
    role = state.role(dead)

    def waiting(what: What, when: When) -> list[SeatId]:
        holders = state.holders(what, when) if state.role_set.has(what) or state.changed else ()
        if when == "mystic_dies":
            return list(holders) if role.is_mystic else []
        return [seat for seat in holders if dead in state.marked("choose", by=seat)]

    turning = waiting("turn", "chosen_dies") + waiting("turn", "mystic_dies")
    heirs = dict.fromkeys(waiting("inherit", "chosen_dies"), role)
    # One Mystic has one successor, who doesn't follow them into the pack.
    heirs |= dict.fromkeys(waiting("inherit", "mystic_dies")[:1], state.role_set.printed(role))
    for heir, card in heirs.items():
        state = changes.succeed(state, heir, card, "inherit", state.spent.get(dead, ()))
        state = state.with_marks(*(Mark("choose", s, heir) for s in state.marked("choose", dead)))
    for seat in turning:
        state = changes.join_pack(state, seat)
    return state
