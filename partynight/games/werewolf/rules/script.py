"""The night as a person moderates it: one call at a time.

Which calls are made depends only on what everyone knows, so a role that is dead or was never
dealt keeps its call for as long as leaving it out would tell.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import changes, phases, targets
from partynight.games.werewolf.rules.abilities import NIGHT_ORDER, QUESTIONS, Role, What
from partynight.games.werewolf.rules.night import Night
from partynight.games.werewolf.rules.roles import face_of
from partynight.games.werewolf.rules.state import Deed, State


class Step(NamedTuple):
    deed: Deed  # with no targets yet
    role: Role | None = None  # whom to call, unless it is a group
    by_touch: bool = False  # because several would answer to that name


def steps(state: State) -> Iterator[Step]:
    has = state.role_set.has
    if (state.turn > 1 and (has("turn") or has("inherit"))) or _was_just_recast(state):
        told = (
            f for f in state.facts if f.kind in ("turn", "inherit") and f.turn >= state.turn - 2
        )
        changed = {seat for fact in told for seat in fact.to}
        yield Step(Deed("meet_changed", about=tuple(s for s in state.living if s in changed)))
    called = _called(state)
    for what in NIGHT_ORDER:
        if what == "attack":
            yield from _pack_steps(state)
        elif called.get(what):
            yield from _steps_for(state, what, called[what])
    if has("convert") or has("turn", "attacked"):
        yield Step(Deed("meet_turned", about=state.in_seat_order(Night(state).bites.turned)))
    yield Step(Deed("wake"))


def current_step(state: State) -> Step:
    """The first step with no answer, so one whose answer has become void is made again."""
    answered = {replace(deed, targets=()) for deed in state.deeds}
    return next(step for step in steps(state) if step.deed not in answered)


def current_call(state: State) -> Deed:
    return current_step(state).deed


def awake(state: State, call: Deed) -> tuple[SeatId, ...]:
    seats: tuple[SeatId | None, ...]
    match call.act:
        case "attack" | "attack_again" | "meet_pack":
            seats = state.pack
        case "meet_kin":
            seats = state.holders("know_kin")
        case "take":
            seats = state.holders("take")
        case _:
            seats = (call.by,) if call.by else call.about
    return tuple(seat for seat in state.living if seat in seats)


def answer(state: State, picked: tuple[SeatId, ...], now: datetime) -> State:
    call = current_call(state)
    if call.act == "wake":
        return phases.dawn(state, now)
    state = _record(state, targets.attempt(state, call, picked))
    return changes.take_spare(state, picked) if call.act == "take" else state


def call_no_victim(state: State) -> State:
    return _record(state, Deed("attack"), Deed("no_victim"))


def _record(state: State, *deeds: Deed) -> State:
    return replace(state.next_cue(), deeds=(*state.deeds, *deeds))


def _was_just_recast(state: State) -> bool:
    """Whether the Moderator has changed a role by hand, tonight or in the day before."""
    story = state.story if state.changed else ()
    return any(event.kind == "recast" and event.turn >= state.turn - 1 for event in story)


def _pack_steps(state: State) -> Iterator[Step]:
    if not targets.pack_may_kill(state):
        yield Step(Deed("meet_pack"))
        return
    yield Step(Deed("attack"))
    lately = (seat for seat, turn in state.dead.items() if turn >= state.turn - 2)
    if state.role_set.has("enrage") and any(
        state.role(seat).ability("enrage") or not state.turned_up(seat) for seat in lately
    ):
        yield Step(Deed("attack_again"))


def _steps_for(state: State, what: What, calls: list[tuple[SeatId, Role]]) -> Iterator[Step]:
    if what == "know_kin":
        yield Step(Deed("meet_kin"))
        return
    if what == "take":
        # Its holder changes with the answer, so the step can't be known by them.
        yield Step(Deed("take"), calls[0][1])
        return
    if len(calls) > 1:
        calls = sorted(calls, key=lambda call: _place(state, *call))
    names = [role.key for _, role in calls]
    for by, role in calls:
        sees_victims = NIGHT_ORDER[what].whoms == ("victim",)
        about = targets.victims_shown_to(state, by) if sees_victims else ()
        act = Deed("show_pack", by) if what == "know_pack" else Deed(what, by, about)
        yield Step(act, role, names.count(role.key) > 1)
        if what in QUESTIONS:
            yield Step(Deed("nod", by, targets.picked(state, what, by), question=what), role)
    if what == "link":
        yield Step(Deed("meet_lovers", about=targets.picked(state, "link")))
    elif what == "charm":
        charmed = (*state.marked("charm"), *Night(state).hit("charm"))
        yield Step(Deed("meet_charmed", about=_living(state, charmed)))
    elif what == "recruit":
        members = (*changes.cult_meeting(state), *Night(state).recruits)
        yield Step(Deed("meet_cult", about=_living(state, members)))


def _called(state: State) -> dict[What, list[tuple[SeatId, Role]]]:
    """Who is called for what tonight, and by which name. A call for nobody has a made-up seat."""
    living, out = defaultdict(list), defaultdict(list)
    for seat in state.living:
        living[state.role(seat).key].append(seat)
    for seat in state.in_seat_order((*state.dead, *state.gone)):
        if not state.turned_up(seat):
            out[state.role(seat).key].append(seat)
    # The Moderator may have handed out a role that the set lacks.
    extra = {state.role_set.printed(role): 0 for role in state.changed.values()}
    called: dict[What, list[tuple[SeatId, Role]]] = defaultdict(list)
    night = state.number
    for role, count in (extra | state.hidden_cards).items():
        if due := [ability.what for ability in role.abilities if ability.is_due(night)]:
            holders, most = living[role.key], count and count + _copies(state, role)
            seats = holders + out[role.key] + [f"no {role.key} {n}" for n in range(most)]
            for what in due:
                called[what] += [(s, face_of(role)) for s in seats[: max(most, len(holders))]]
    return called


def _copies(state: State, role: Role) -> int:
    """How many more could hold this card than were dealt it, since several may inherit one."""
    if state.number == 1 or not state.role_set.has("inherit"):
        return 0
    cards = state.hidden_cards
    heirs = sum(cards[each] for each in cards if each.ability("inherit", "chosen_dies"))
    successor = role.is_mystic and any(each.ability("inherit", "mystic_dies") for each in cards)
    return max(heirs + successor - 1, 0)


def _place(state: State, seat: SeatId, role: Role) -> tuple[str, float]:
    """Those who share a name go in an order drawn at the deal. Games from 0.1.0 drew none."""
    if state.seed:
        return role.key, state.chance(seat).random()
    return "", state.players.index(seat) if seat in state.players else len(state.players)


def _living(state: State, seats: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
    return tuple(seat for seat in state.living if seat in seats)
