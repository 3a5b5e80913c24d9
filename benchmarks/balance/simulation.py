"""A game of Werewolf between players who use what they learn.

The real rules resolve each night, death and victory. Talk is a model: whoever in the town finds
a suspect says all that they know, is usually believed, and becomes the pack's next target. A day
is an open vote and then a runoff.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.protocol import SeatId, Table, TableSeat
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules import changes, deaths, night, targets, victory, voting
from partynight.games.werewolf.rules.abilities import NIGHT_ORDER, PACK_ACTS, What
from partynight.games.werewolf.rules.role_sets import RoleSet
from partynight.games.werewolf.rules.state import NOBODY, SPARE_CARDS, Deed, Fact, without

# How much likelier than a stranger someone is to be an enemy.
Odds = dict[SeatId, float]

BELIEVED = 0.7  # the share of claims that survive the pack's bluffing
SURE = 4  # the odds at which a player speaks up, or spends a rare weapon
FRIEND = 0.02
# What a yes and a no do to the odds of those whom they are about.
EVIDENCE: dict[str, tuple[float, float]] = {
    "look": (20, 0.1),
    "sniff": (3, 0.05),
    "compare": (0.4, 4),
    "growl": (4, 0.1),
}
MOST_TURNS = 60
NOW = datetime(2026, 1, 1, tzinfo=UTC)


class Simulation:
    def __init__(self, role_set: RoleSet, in_play: int, rng: Random) -> None:
        table = Table(tuple(TableSeat(f"s{n}", has_phone=True) for n in range(in_play)), host="s0")
        options = werewolf.Options(werewolf.NARRATOR, role_set)
        self.state = werewolf.start(table, options, (), NOW, rng)
        self.at_dusk, self.rng = self.state, rng
        self.known: dict[SeatId, Odds] = defaultdict(dict)
        self.claims: dict[SeatId, bool] = {}  # and whether each is believed
        self.public: Odds = {}
        self.facts_read = 0

    def winner(self) -> str:
        for turn in range(1, MOST_TURNS):
            self.state = replace(self.state, turn=turn, deeds=())
            self._learn()
            if turn % 2:
                self._night()
            else:
                self._day()
            if winner := victory.winner(self.state):
                return winner
        return "draw"

    def _night(self) -> None:
        if self.state.turn == 1 and self.state.spare:
            self.state = changes.take_spare(self.state, (self.rng.choice(SPARE_CARDS),))
        state, actors = self.state, defaultdict(list)
        for seat in state.living:
            for ability in state.role(seat).abilities:
                actors[ability.what].append(seat)
        leader = [seat for seat in state.living if seat in state.pack][:1]
        for what, effect in NIGHT_ORDER.items():
            seats = leader if what in PACK_ACTS else actors.get(what, ())
            for seat in seats if effect.part and what != "take" else ():
                among = targets.allowed(self.state, what, seat)
                if among and (picked := self._pick(seat, what, among)):
                    deed = Deed(what, None if what in PACK_ACTS else seat, targets=picked)
                    self.state = replace(self.state, deeds=(*self.state.deeds, deed))
        self.at_dusk, self.state = state, night.resolve(self.state)
        self._take_shots()

    def _pick(self, seat: SeatId, what: What, among: Sequence[SeatId]) -> tuple[SeatId, ...]:
        effect, ability = NIGHT_ORDER[what], self.state.role(seat).ability(what)
        is_town = self.state.side(seat) == "town"
        voices = [each for each in among if self.claims.get(each)]
        if what == "heal":
            return tuple(each for each in among if (self._odds(seat, each) < SURE) == is_town)[:1]
        if effect.aim == "foe" and is_town:
            suspect = self._suspect(seat, among)
            is_deadly = what in ("kill", "poison", "execute") or (ability and ability.uses)
            return () if is_deadly and not self._dares(seat, suspect) else (suspect,)
        if effect.aim == "foe":
            prey = without(tuple(among), *targets.picked(self.state, "attack")) or among
            weights = [(1 + 15 * (each in voices)) * self.known[seat].get(each, 1) for each in prey]
            return tuple(self.rng.choices(prey, weights))
        if effect.aim == "friend":
            trusted = [each for each in among if self._odds(seat, each) < 1 and each != seat]
            if what == "visit":
                return tuple(without(tuple(trusted), *voices)[:1])
            return (self.rng.choice(voices or trusted or among),)
        if effect.aim == "stranger":
            fresh = [each for each in among if each not in self.known[seat] and each != seat]
            among = fresh if len(fresh) >= effect.picks else among
        return tuple(self.rng.sample(among, min(effect.picks, len(among))))

    def _day(self) -> None:
        self._talk()
        for seat in self.state.living:
            role = self.state.role(seat)
            if seat in self.state.dead or not any(a.when == "day" for a in role.abilities):
                continue
            target = self._suspect(seat, without(self.state.living, seat))
            shoots = self._dares(seat, target)
            if shoots or self.state.number > 1:
                self.state = voting.use_card(self.state, seat, target if shoots else NOBODY)
                self._take_shots()
                if victory.winner(self.state):
                    return
        self._vote()
        self._take_shots()
        self.state = changes.end_day(self.state)

    def _talk(self) -> None:
        state = self.state
        for seat in state.living:
            heard = [odds for each, odds in self.known[seat].items() if each in state.living]
            has_news = heard and (max(heard) >= SURE or 2 * len(heard) >= len(state.living))
            if has_news and seat not in self.claims and state.side(seat) == "town":
                self.claims[seat] = self.rng.random() < BELIEVED
        self.public = public = {}
        for seat, is_believed in self.claims.items():
            accused = (each for each, odds in self.known[seat].items() if odds > 10)
            if any(each in state.dead and each not in state.pack for each in accused):
                self.claims[seat] = False
            elif is_believed:
                for each, odds in (self.known[seat] | {seat: 0.1}).items():
                    public[each] = public.get(each, 1) * odds
        for seat, role in state.shown.items():
            public[seat] = FRIEND if role.side == "town" else 50
        for seat in state.living if state.role_set.has("win") else ():
            wish = state.role(seat).ability("win")
            if wish and wish.when in ("voted_out", "voted_out_first"):
                public[seat] = public.get(seat, 1) * 1.5

    def _vote(self) -> None:
        state, weights = self.state, voting.weights(self.state)
        first = voting.votes_against(state)
        for seat, weight in weights.items():
            first[self._suspect(seat, without(state.living, seat))] += weight
        # Shuffled, so that a tie doesn't go by seat.
        ranked = sorted(self.rng.sample(list(first), len(first)), key=first.__getitem__)[-2:]
        runoff: Counter[str] = Counter()
        for seat, weight in weights.items():
            runoff[self._suspect(seat, without(tuple(ranked), seat) or ranked)] += weight
        is_tie = len(runoff) == 2 and len(set(runoff.values())) == 1
        if is_tie and state.holders("take_blame"):
            self.state = voting.blame(replace(state, tied=True))
        elif runoff:
            chosen = self.rng.choice(ranked) if is_tie else runoff.most_common(1)[0][0]
            self.state = voting.vote_out(state, chosen)

    def _take_shots(self) -> None:
        while self.state.hunters and self.state.living:
            hunter, *waiting = self.state.hunters
            target = self._suspect(hunter, self.state.living)
            state = replace(self.state, hunters=tuple(waiting))
            self.state = deaths.kill(state, "shot", (target,), by=(hunter,))

    def _suspect(self, seat: SeatId, among: Sequence[SeatId]) -> SeatId:
        """The pack follows the talk too, and gives up one of its own who has been found out."""
        public, own = self.public, self.known[seat]
        weights = [public.get(each, 1) * own.get(each, 1) for each in among]
        return self.rng.choices(among, weights)[0]

    def _odds(self, seat: SeatId, other: SeatId) -> float:
        return self.public.get(other, 1) * self.known[seat].get(other, 1)

    def _dares(self, seat: SeatId, target: SeatId) -> bool:
        return self.state.side(seat) != "town" or self._odds(seat, target) >= SURE

    def _learn(self) -> None:
        state = self.state
        facts, self.facts_read = list(state.facts[self.facts_read :]), len(state.facts)
        if state.turn % 2 == 0 and state.role_set.has("growl"):
            for keeper in state.holders("growl"):
                near = state.neighbours(keeper)
                growled = not {*near}.isdisjoint(state.pack)
                facts.append(Fact("growl", state.turn, (keeper,), near, growled))
        for fact in facts:
            for seat in fact.to:
                self.known[seat] |= self._conclusions(seat, fact)
        if state.turn == 2 and state.lovers:
            for seat, lover in (state.lovers, state.lovers[::-1]):
                self.known[seat][lover] = FRIEND

    def _conclusions(self, seat: SeatId, fact: Fact) -> Odds:
        is_town, about = self.state.side(seat) == "town", fact.about
        if fact.kind == "turn":
            self.known[seat].clear()
            self.claims.pop(seat, None)
        if fact.kind == "know_pack" and is_town:
            return dict.fromkeys(about, 50)
        if fact.kind in ("attack", "know_pack", "know_kin", "recruit"):
            return dict.fromkeys(without(about, seat), 0.25 if fact.kind == "attack" else FRIEND)
        if fact.kind == "unmask" and fact.role:
            is_enemy = fact.role.hunts if is_town else bool(fact.role.abilities)
            return {about[0]: 15 if is_enemy else 0.1 if is_town else 0.9}
        if fact.kind == "seek" and fact.answer:
            return {about[0]: FRIEND if is_town else 15}
        if fact.kind not in EVIDENCE or fact.answer is None or not is_town:
            return {}
        if fact.kind == "sniff":
            about = (*about, *self.at_dusk.neighbours(about[0]))
        factor = EVIDENCE[fact.kind][not fact.answer]
        return {each: self.known[seat].get(each, 1) * factor for each in without(about, seat)}


def town_wins(role_set: RoleSet, in_play: int, rng: Random) -> bool:
    return Simulation(role_set, in_play, rng).winner() == "town"
