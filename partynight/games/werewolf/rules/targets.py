"""Whom each ability may pick tonight."""

from itertools import takewhile

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules.abilities import EFFECTS, Ability
from partynight.games.werewolf.rules.night import Night
from partynight.games.werewolf.rules.state import SPARE_CARDS, Act, Deed, State, without

FIRST_NIGHT = 1


def allowed(state: State, act: Act, by: SeatId | None) -> tuple[SeatId, ...]:
    """Whom `by` may pick for this act tonight. None is the pack, pointing as one."""
    if act == "take":
        return SPARE_CARDS[: len(state.spare)] if state.holders("take") else ()
    if act in ("attack", "attack_again"):
        return _prey(state) if act == "attack" or state.marked("enrage") else ()
    if by is None or by not in state.living:
        return ()
    if act == "suspect":
        return without(state.living, by)
    ability = state.usable(by, act)
    if ability is None or not ability.is_due(state.number):
        return ()
    if ability.when == "pack_is_whole" and any(seat in state.dead for seat in state.pack):
        return ()
    among = without(_reach(state, ability, by), *_ruled_out(state, ability, by))
    return among if len(among) >= _fewest(ability) else ()


def attempt(state: State, deed: Deed, targets: tuple[str, ...]) -> Deed:
    """The deed with these targets, or as a pass if the role may not pick them."""
    among = allowed(state, deed.act, deed.by) if targets else ()
    valid = tuple(seat for seat in among if seat in targets)
    ability = state.role(deed.by).ability(deed.act) if valid and deed.by else None
    return replace(deed, targets=() if ability and len(valid) < _fewest(ability) else valid)


def picked(state: State, act: Act, by: SeatId | None = None) -> tuple[SeatId, ...]:
    """Who has been picked for this act tonight, by one player or by anyone."""
    return state.in_seat_order(
        seat
        for deed in state.deeds
        if deed.act == act and by in (None, deed.by)
        for seat in deed.targets
    )


def victims_shown_to(state: State, seat: SeatId | None) -> tuple[SeatId, ...]:
    night = Night(state)
    return () if seat in night.blocked else state.in_seat_order(night.victims)


def pack_may_kill(state: State) -> bool:
    """As far as everyone knows. Only the pack knows when it has been put off its food."""
    return state.role_set.first_night_victim or state.turn != FIRST_NIGHT


def _prey(state: State) -> tuple[SeatId, ...]:
    is_hungry = pack_may_kill(state) and not state.marked("starve")
    return without(state.living, *state.pack) if is_hungry else ()


def _reach(state: State, ability: Ability, by: SeatId) -> tuple[SeatId, ...]:
    match ability.whom:
        case "anyone":
            return state.living
        case "other":
            return without(state.living, by)
        case "outsider":
            return _prey(state)
        case "packmate":
            return tuple(seat for seat in state.living if seat in state.pack and seat != by)
        case "victim":
            return victims_shown_to(state, by)
    return ()


def _ruled_out(state: State, ability: Ability, by: SeatId) -> tuple[SeatId, ...]:
    """Those on whom its holder knows that it would be wasted, and last night's pick."""
    wasted: tuple[SeatId, ...] = ()
    if ability.what == "charm":
        wasted = state.marked("charm")
    elif ability.what == "recruit":
        told = (fact.about for fact in state.facts if fact.kind == "recruit" and by in fact.to)
        wasted = tuple(seat for members in told for seat in members)
    elif ability.what == "convert":
        wasted = state.pack
    if not ability.not_twice:
        return wasted
    lately = takewhile(lambda event: event.turn >= state.turn - 2, reversed(state.story))
    mine = (event for event in lately if event.kind == ability.what and by in event.actors)
    return (*wasted, *(seat for event in mine for seat in event.targets))


def _fewest(ability: Ability) -> int:
    """A charm shrinks to one name. Whatever else takes two needs both."""
    return 1 if ability.what == "charm" else EFFECTS[ability.what].picks
