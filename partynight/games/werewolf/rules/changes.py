"""Changes of role and side, and the introductions that follow them."""

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules.abilities import Role, What
from partynight.games.werewolf.rules.roles import VILLAGER, face_of
from partynight.games.werewolf.rules.state import SPARE_CARDS, Fact, State

# The facts that tell a player of a change to their own card.
CHANGES: tuple[What, ...] = ("take", "turn", "inherit", "retire")


def become(
    state: State, seat: SeatId, role: Role, how: What = "inherit", spent: tuple[What, ...] = ()
) -> State:
    """Give a seat another role, and tell its player. Every change of card goes through here."""
    printed = state.role_set.printed(role)
    state = replace(state, changed=state.changed | {seat: role}, spent=state.spent | {seat: spent})
    state = state.with_event(how, actors=(seat,), role=printed)
    return introduce(state.with_facts(Fact(how, state.turn, (seat,), role=face_of(printed))))


def join_pack(state: State, seat: SeatId) -> State:
    """They keep their abilities. A win of their own lapses, since it needs the side "alone"."""
    role = state.role(seat)
    if role.hunts:
        return state
    return become(state, seat, _hunting(role), "turn", state.spent.get(seat, ()))


def succeed(
    state: State, seat: SeatId, role: Role, how: What, spent: tuple[What, ...] = ()
) -> State:
    """Take on a role by an ability of one's own. Nobody leaves the pack that way."""
    was_hunting = state.role(seat).hunts
    state = become(state, seat, _hunting(role) if was_hunting else role, how, spent)
    # A card that was turned doesn't say so itself.
    is_news = role.hunts and not (was_hunting or state.role_set.printed(role).hunts)
    return state.with_facts(Fact("turn", state.turn, (seat,))) if is_news else state


def _hunting(role: Role) -> Role:
    if role.hunts:
        return role
    return replace(role, side="werewolves", hunts=True, looks_like_werewolf=True)


def spare_roles(state: State) -> dict[str, Role]:
    cards = (state.role_set.cards[place].role for place in state.spare)
    return dict(zip(SPARE_CARDS, cards, strict=False))


def take_spare(state: State, picked: tuple[str, ...]) -> State:
    """Give a spare card to whoever may take one. If both hunt, a pass takes the first."""
    spare = spare_roles(state)
    forced = SPARE_CARDS if all(role.hunts for role in spare.values()) else ()
    card = next((spare[each] for each in (*picked, *forced) if each in spare), None)
    takers = state.holders("take")
    if card is None or not takers:
        return state
    return introduce(become(state, takers[0], card, "take"), afresh=True)


def end_day(state: State) -> State:
    for seat in state.holders("retire") if state.role_set.has("retire") else ():
        state = succeed(state, seat, VILLAGER, "retire")
    return state


def introduce(state: State, *, afresh: bool = False) -> State:
    """Tell the living of each group who is in it, if that is news to them.

    Whoever knows the pack from outside is told once, or `afresh` while cards are still chosen.
    """
    known = {(fact.kind, seat): fact.about for fact in state.facts for seat in fact.to}
    groups: dict[What, tuple[SeatId, ...]] = {
        "attack": state.pack,
        "know_kin": tuple(seat for seat in state.players if state.role(seat).ability("know_kin")),
        "charm": state.in_seat_order(state.marked("charm")),
        "recruit": cult_meeting(state),
    }
    facts = []
    for kind, members in groups.items():
        living = (seat for seat in members if seat in state.living)
        to = tuple(seat for seat in living if {*known.get((kind, seat), ())} != {*members})
        facts.append(Fact(kind, state.turn, to, members))
    spies = tuple(s for s in state.holders("know_pack") if afresh or ("know_pack", s) not in known)
    facts.append(Fact("know_pack", state.turn, spies, state.pack))
    return state.with_facts(*(fact for fact in facts if fact.to))


def cult_meeting(state: State) -> tuple[SeatId, ...]:
    """The Cult as it knows itself. Leaving out one who has joined the pack would tell on them."""
    founders = [s for s in state.players if "cult" in (state.dealt(s).side, state.role(s).side)]
    return state.in_seat_order((*state.marked("recruit"), *founders))


def cult(state: State) -> tuple[SeatId, ...]:
    recruits = [seat for seat in state.marked("recruit") if not state.role(seat).hunts]
    founders = [seat for seat in state.players if state.role(seat).side == "cult"]
    return state.in_seat_order(recruits + founders)
