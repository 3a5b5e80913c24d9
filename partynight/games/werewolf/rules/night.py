"""What the night's deeds come to, whoever moderates.

Once roles are chosen, they resolve in this order: links, swaps, blocks, shields and visits,
attacks, the answers to them (turn, heal, poison), information, and marks.
"""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import changes, deaths
from partynight.games.werewolf.rules.abilities import NIGHT_ORDER, PACK_ACTS, QUESTIONS, Role, What
from partynight.games.werewolf.rules.state import Deed, Event, Fact, Mark, State, merged, without

_PLACES = {what: place for place, what in enumerate(NIGHT_ORDER)}


class Answer(NamedTuple):
    """Both are None for a question that was blocked."""

    yes: bool | None = None
    role: Role | None = None


class Bites(NamedTuple):
    eaten: list[SeatId]
    turned: list[SeatId]
    survived: list[SeatId]


class Night:
    """Tonight's deeds so far. The script asks it too, so a nod agrees with the dawn."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._deeds: dict[str, list[Deed]] = defaultdict(list)
        for deed in state.deeds:
            if deed.targets or deed.act == "no_victim":
                self._deeds[deed.act].append(deed)

    def landing(self, what: What, seat: SeatId) -> SeatId:
        """Where a deed that is aimed at `seat` lands. Answers to the attack follow the victim."""
        if _PLACES[what] > _PLACES["swap"] and NIGHT_ORDER[what].whoms != ("victim",):
            for swap in self._deeds["swap"]:
                seat = without(swap.targets, seat)[0] if seat in swap.targets else seat
        return seat

    @cached_property
    def blocked(self) -> set[SeatId]:
        return {self.landing("block", deed.targets[0]) for deed in self._deeds["block"]}

    def is_blocked(self, what: What, by: SeatId | None) -> bool:
        if not self.blocked or what == "suspect" or _PLACES[what] <= _PLACES["block"]:
            return False
        if what in PACK_ACTS:
            return self.blocked >= {*self.state.pack} & {*self.state.living}
        return by in self.blocked

    def done(self, what: What) -> list[tuple[SeatId, SeatId]]:
        """Who did this to whom, after swaps and blocks."""
        return [
            (deed.by, self.landing(what, seat))
            for deed in self._deeds[what]
            if deed.by and not self.is_blocked(what, deed.by)
            for seat in deed.targets
        ]

    def hit(self, what: What) -> list[SeatId]:
        return [seat for _, seat in self.done(what)]

    @cached_property
    def victims(self) -> list[SeatId]:
        """One for each of the pack's attacks. A pack that chose several names has none."""
        agreed = []
        for what in PACK_ACTS:
            names = {deed.targets[0] for deed in self._deeds[what]}
            if len(names) == 1 and not self.is_blocked(what, None):
                agreed.append(self.landing(what, *names))
        return agreed + self.hit("maul")

    @cached_property
    def away(self) -> dict[SeatId, SeatId]:
        """Each visitor's host. Two who visit each other are both found at home."""
        hosts = dict(self.done("visit"))
        return {seat: host for seat, host in hosts.items() if hosts.get(host) != seat}

    @cached_property
    def bites(self) -> Bites:
        bites, guards = Bites([], [], []), self.done("guard")
        shields, potions = Counter(self.hit("protect")), Counter(self.hit("heal"))
        for victim in self.victims:
            guard = next((by for by, on in guards if on == victim and by not in bites.eaten), None)
            life = self.state.usable(victim, "survive", "attacked")
            lives_used = self.state.spent.get(victim, ()).count("survive")
            lives_used += bites.survived.count(victim)
            if victim in self.away or victim in bites.turned:
                continue
            if shields[victim]:
                shields[victim] -= 1
            elif self._turns(victim):
                bites.turned.append(victim)
            elif potions[victim]:
                potions[victim] -= 1
            elif guard:
                bites.eaten.append(guard)
            elif life and (life.uses is None or lives_used < life.uses):
                bites.survived.append(victim)
            else:
                bites.eaten.append(victim)
        return bites

    def _turns(self, victim: SeatId) -> bool:
        state = self.state
        if victim in self.hit("guard") or state.role(victim).hunts:
            return False
        life = state.usable(victim, "survive", "attacked")
        is_bitten = victim in self.hit("convert") and not (life and life.uses)
        return is_bitten or bool(state.usable(victim, "turn", "attacked"))

    @cached_property
    def killed(self) -> tuple[SeatId, ...]:
        state, away = self.state, self.away
        judged = [(by, seat) for by, seat in self.done("execute") if seat not in away]
        doomed = (
            *self.bites.eaten,
            *(seat for seat, host in away.items() if host in state.pack or host in self.victims),
            *(seat for seat in self.hit("kill") if seat not in away),
            *(seat if seat in state.pack else by for by, seat in judged),
            *self.hit("poison"),
            *state.marked("infect"),
        )
        return state.in_seat_order(seat for seat in doomed if seat in state.living)

    @cached_property
    def _after_turning(self) -> State:
        state = self.state
        for seat in self.bites.turned:
            state = changes.join_pack(state, seat)
        return state

    def answer(self, what: What, by: SeatId, picked: tuple[SeatId, ...]) -> Answer:
        if self.is_blocked(what, by):
            return Answer()
        state, seats = self._after_turning, [self.landing(what, seat) for seat in picked]
        role, ability = state.role(seats[0]), state.role(by).ability(what)
        if what == "unmask":
            return Answer(role=state.role_set.printed(role))
        if ability and ability.by_chance:
            # The same for the same question, or asking twice would give the card away.
            return Answer(state.chance(by, seats).random() < 0.5)
        if what == "compare":
            return Answer(state.side(seats[0]) == state.side(seats[1]) != "alone")
        if what == "sniff":
            return Answer(not {*state.pack}.isdisjoint((*seats, *state.neighbours(seats[0]))))
        return Answer(role.is_mystic if what == "seek" else role.looks_like_werewolf)

    @property
    def recruits(self) -> list[SeatId]:
        return [seat for seat in self.hit("recruit") if seat not in self._after_turning.pack]

    @cached_property
    def events(self) -> list[Event]:
        """The deeds worth telling, in night order, with the names as they were picked."""
        events = []
        for what in NIGHT_ORDER:
            # Taking a card is told as the change that it makes.
            if what in self._deeds and what != "take":
                events += merged(self._event(what, deed) for deed in self._deeds[what])
            if what == "attack" and self._deeds["no_victim"]:
                events.append(Event("no_victim", self.state.turn))
        return events

    def _event(self, what: What, deed: Deed) -> Event:
        by, picked = deed.by, deed.targets
        yes, role = self.answer(what, by, picked) if by and what in QUESTIONS else Answer()
        actors = (by,) if by else ()
        return Event(what, self.state.turn, actors, picked, yes, role, self.is_blocked(what, by))


def resolve(state: State) -> State:
    """The state at dawn, with the night's deaths landed and everyone told what they learnt."""
    night = Night(_with_chance_choices(state))
    state = _recorded(night)
    for seat in night.bites.survived:
        state = _spend(state, seat, "survive").with_event("survive", actors=(seat,))
    for seat in night.bites.turned:
        state = changes.join_pack(state, seat)
    state = deaths.kill(state, "died", night.killed, eaten=night.bites.eaten)
    return _growl(_marked(state, night), night)


def _with_chance_choices(state: State) -> State:
    """Whoever had to choose a player, and passed, is given one."""
    if state.turn != 1 or not state.role_set.has("choose"):
        return state
    chose = [deed.by for deed in state.deeds if deed.act == "choose" and deed.targets]
    deeds = [
        Deed("choose", seat, targets=(state.chance(seat).choice(others),))
        for seat in state.holders("choose")
        if seat not in chose and (others := without(state.living, seat))
    ]
    return replace(state, deeds=(*state.deeds, *deeds))


def _recorded(night: Night) -> State:
    """Add the deeds to the story, with the facts, uses and links that come of them."""
    state = replace(night.state, story=(*night.state.story, *night.events))
    for event in night.events:
        what = next((each for each in NIGHT_ORDER if each == event.kind), None)
        if what is None or what in (*PACK_ACTS, "suspect"):
            continue
        for by in event.actors:
            if what in (*QUESTIONS, "choose"):
                fact = Fact(what, state.turn, (by,), event.targets, event.answer, event.role)
                state = state.with_facts(fact)
            if what in ("link", "choose"):
                state = state.with_marks(*(Mark(what, seat, by) for seat in event.targets))
            if what == "sniff" and event.answer is False:
                state = _lose(state, by, what)
            elif not event.blocked:
                state = _spend(state, by, what)
    return state


def _spend(state: State, seat: SeatId, what: What) -> State:
    ability = state.role(seat).ability(what)
    return state.with_use(seat, what) if ability and ability.uses else state


def _lose(state: State, seat: SeatId, what: What) -> State:
    while state.usable(seat, what):
        state = state.with_use(seat, what)
    return state


def _marked(state: State, night: Night) -> State:
    """Mark those who have lived through the night. The day's marks are news."""
    day, living = state.turn + 1, state.living
    state = replace(state, marks=tuple(m for m in state.marks if m.turn is None or m.turn >= day))
    joined: tuple[tuple[What, list[SeatId]], ...] = (
        ("charm", night.hit("charm")),
        ("recruit", night.recruits),
    )
    lasting = [Mark(what, seat) for what, seats in joined for seat in seats if seat in living]
    if lasting:
        state = changes.introduce(state.with_marks(*lasting))
    if accused := [seat for seat in night.hit("accuse") if seat in living]:
        state = state.with_marks(*(Mark("accuse", seat, turn=day) for seat in accused))
        state = state.with_event("accused", targets=state.in_seat_order(accused))
    if silenced := [seat for seat in night.hit("silence") if seat in living]:
        state = state.with_marks(*(Mark("silence", seat, turn=day) for seat in silenced))
        state = state.with_event("silenced", targets=state.in_seat_order(silenced))
    return state


def _growl(state: State, night: Night) -> State:
    if not (state.role_set.has("growl") and state.may_have("growl")):
        return state
    keepers = without(state.holders("growl"), *night.blocked)
    near = {seat for keeper in keepers for seat in state.neighbours(keeper)}
    return state.with_event("growled", answer=not near.isdisjoint(state.pack))
