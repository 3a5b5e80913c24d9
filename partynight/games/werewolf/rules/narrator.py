"""The night as the Narrator runs it: timed parts in which everyone picks.

Each part has the same slots for everyone, as many as the set's busiest role needs. A player's
abilities take the first slots of their kind, and the rest are decoys.
"""

from collections import Counter
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import changes, phases, targets
from partynight.games.werewolf.rules.abilities import NIGHT_ORDER, PACK_ACTS, NightPart, Role, What
from partynight.games.werewolf.rules.role_sets import RoleSet
from partynight.games.werewolf.rules.state import (
    KEPT,
    NO,
    NOBODY,
    OPEN,
    SPARE_CARDS,
    YES,
    Deed,
    State,
    without,
)

Slot = Literal["card", "yes_no", "name"]
SLOT_ORDER: tuple[Slot, ...] = ("card", "yes_no", "name")
# Picks that never do their maker any harm, so a set with no others needs no "Nobody".
HARMLESS = ("protect", "look")


class Question(NamedTuple):
    """What some of a player's slots mean."""

    act: What
    slots: tuple[int, ...]
    among: tuple[str, ...]  # the names that would not be a pass


def slots(state: State) -> tuple[Slot, ...]:
    return _slots(state.role_set, state.night_part, state.number)


def takes_last_two(state: State) -> bool:
    """Whether the part asks only for a pair, which is then the last two names tapped."""
    return state.night_part == "choices" and slots(state) == ("name", "name")


def choices(state: State) -> tuple[tuple[str, ...], ...]:
    """What can be picked. It is the same for every role, so that the task gives nobody away."""
    kinds, living = slots(state), state.living
    if takes_last_two(state):
        return ((*living, KEPT), living)
    if kinds == ("name",):
        is_plain = state.night_part == "choices" or _is_harmless(state.role_set)
        return (living if is_plain and state.night_part != "answers" else (*living, NOBODY),)
    names = (*living, NOBODY, KEPT, OPEN) if kinds.count("name") > 1 else (*living, NOBODY, KEPT)
    options = {"card": (*SPARE_CARDS, NOBODY, KEPT), "yes_no": (YES, NO, KEPT), "name": names}
    return tuple(options[kind] for kind in kinds)


def questions(state: State, seat: SeatId) -> list[Question]:
    """What this player's picks mean in this part of the night."""
    kinds, asked = slots(state), []
    if "card" in kinds and state.usable(seat, "take"):
        asked.append(Question("take", (0,), SPARE_CARDS))
        state = changes.take_spare(state, state.picks.get(seat, ())[:1])
    role, free = state.role(seat), list(enumerate(kinds))
    if takes_last_two(state):
        free.reverse()
    for act, kind, count in _needs(state.role_set, role, state.night_part, state.number):
        among = targets.allowed(state, act, seat)
        # An answer is asked for even when it is used up, since its holder still sees the victim.
        if act != "take" and (among or act == "attack" or state.night_part == "answers"):
            taken = [slot for slot in free if slot[1] == kind][:count]
            free = [slot for slot in free if slot not in taken]
            places = tuple(sorted(place for place, _ in taken))
            asked += [Question(act, places, among)] if places else []
    if not asked and state.night_part == "picks":
        return [Question("suspect", (0,), targets.allowed(state, "suspect", seat))]
    return asked


def saved(state: State, seat: SeatId) -> tuple[SeatId, ...]:
    """The victims whom this player has asked to heal. Naming one again never poisons them."""
    heal = next((each for each in questions(state, seat) if each.act == "heal"), None)
    if heal is None or seat not in state.picks:
        return ()
    answer = state.picks[seat][heal.slots[0]]
    return tuple(each for each in targets.victims_shown_to(state, seat) if answer in (YES, each))


def pick(state: State, seat: SeatId, picked: tuple[str, ...]) -> State:
    return replace(state, picks=state.picks | {seat: _completed(state, seat, picked)})


def without_leavers(state: State) -> dict[SeatId, tuple[str, ...]]:
    """The picks that stand. An answer about someone else outlasts a name that has gone."""
    gone = set(state.gone)
    picks = {by: pick for by, pick in state.picks.items() if by not in gone}
    if not picks or len(slots(state)) == 1 or takes_last_two(state):
        return {by: pick for by, pick in picks.items() if gone.isdisjoint(pick)}
    blank = _blank(state)
    return {
        by: tuple(old if new in gone else new for new, old in zip(pick, blank, strict=True))
        for by, pick in picks.items()
    }


def with_picks_done(state: State) -> State:
    """The state if this part of the night were to end now."""
    if state.night_part == "choices" and (takers := state.holders("take")):
        state = changes.take_spare(state, state.picks.get(takers[0], ())[:1])
    deeds = [deed for seat in state.in_seat_order(state.picks) for deed in _deeds(state, seat)]
    deeds = _pack_settled(state, deeds) if state.had_turn else deeds
    return replace(state, deeds=(*state.deeds, *deeds), picks={})


def end_night_part(state: State, now: datetime) -> State:
    state = with_picks_done(state)
    parts = phases.night_parts(state)
    if later := parts[parts.index(state.night_part) + 1 :]:
        return phases.start_timer(replace(state.next_scene(), night_part=later[0]), now)
    return phases.dawn(state, now)


@lru_cache(maxsize=256)
def _slots(role_set: RoleSet, part: NightPart | None, night: int) -> tuple[Slot, ...]:
    most: Counter[Slot] = Counter({"name": part == "picks"})
    for role in role_set.roles:
        could_hunt = role.hunts or role_set.has("convert") or bool(role.ability("turn"))
        needs = _needs(role_set, replace(role, hunts=could_hunt), part, night)
        most |= Counter(kind for _, kind, count in needs for _ in range(count))
    return tuple(kind for kind in SLOT_ORDER for _ in range(most[kind]))


@lru_cache(maxsize=4096)
def _needs(
    role_set: RoleSet, role: Role, part: NightPart | None, night: int
) -> tuple[tuple[What, Slot, int], ...]:
    """What a role is asked in this part, with the kind and the number of slots that it takes."""
    acts = {ability.what for ability in role.abilities if ability.is_due(night)}
    if role.hunts:
        acts |= {"attack", "attack_again"} if role_set.has("enrage") else {"attack"}
    kinds: dict[str, Slot] = {
        "spare_card": "card",
        "victim": "name" if role_set.has_second_victim else "yes_no",
    }
    asked = [(act, e) for act, e in NIGHT_ORDER.items() if act in acts and e.part == part]
    # The pack's picks come first, so that they are in the same slots for all of it.
    asked.sort(key=lambda each: bool(each[1].whens))
    return tuple((act, kinds.get(effect.whoms[0], "name"), effect.picks) for act, effect in asked)


def _pack_settled(state: State, deeds: list[Deed]) -> list[Deed]:
    """A pack that takes turns can't come to agree, so its victim is the name most picked.

    A tie goes to the later pick, made with the others in view. One's own phone counts as last.
    """
    order = (*state.had_turn, *without(state.players, *state.had_turn))
    for act in PACK_ACTS:
        picked = {deed.by: deed.targets for deed in deeds if deed.act == act and deed.targets}
        latest_first = [picked[seat] for seat in reversed(order) if seat in picked]
        victim = max(latest_first, key=latest_first.count, default=())
        deeds = [deed for deed in deeds if deed.act != act or deed.targets == victim]
    return deeds


@lru_cache(maxsize=256)
def _is_harmless(role_set: RoleSet) -> bool:
    asked = (act for act, effect in NIGHT_ORDER.items() if effect.part == "picks")
    return not any(role_set.has(act) for act in asked if act not in HARMLESS)


def _blank(state: State) -> tuple[str, ...]:
    kinds = slots(state)
    blanks = {"card": NOBODY, "yes_no": NO, "name": OPEN if kinds.count("name") > 1 else NOBODY}
    return tuple(blanks[kind] for kind in kinds)


def _completed(state: State, seat: SeatId, picked: tuple[str, ...]) -> tuple[str, ...]:
    """Join a tap to the rest of the answer, which it keeps. The phone may be a tap behind."""
    if KEPT not in picked:
        return picked
    if not takes_last_two(state):
        parts = zip(picked, state.picks.get(seat) or _blank(state), strict=True)
        return tuple(old if new == KEPT else new for new, old in parts)
    # One name alone is a pass.
    name = picked[-1]
    before = state.picks.get(seat, (name, name))
    return before if name == before[-1] else (before[-1], name)


def _deeds(state: State, seat: SeatId) -> list[Deed]:
    deeds = []
    for act, places, among in questions(state, seat):
        picked = tuple(state.picks[seat][place] for place in places)
        if act == "poison":
            picked = without(picked, *saved(state, seat))
        deeds.append(targets.attempt(state, Deed(act, seat), among if YES in picked else picked))
    return deeds
