"""A game with a stacked deck, played through its open moves."""

from collections import Counter
from copy import copy
from datetime import UTC, datetime, timedelta
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.timer import Timer
from partynight.engine.protocol import Move, Table, TableSeat
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules import changes
from partynight.games.werewolf.rules.abilities import EFFECTS, QUESTIONS
from partynight.games.werewolf.rules.role_sets import RoleCount, RoleSet
from partynight.games.werewolf.rules.roles import BUILT_IN

NOW = datetime(2026, 3, 14, 20, tzinfo=UTC)
MO = "mo"  # moderates, unless the Narrator does
VILLAGERS = ("vic", "val", "van", "viv", "von", "vera")


def deal(villagers=0, narrated=False, phoneless=(), options=None, spare=(), seed=1, **roles):
    """Seat the named roles, then so many of VILLAGERS. The first of them all is the host."""
    roles = {seat: BUILT_IN.get(role, role) for seat, role in roles.items()}
    roles |= dict.fromkeys(VILLAGERS[:villagers], BUILT_IN["villager"])
    counts = Counter([*roles.values(), *(BUILT_IN[key] for key in spare)])
    seats = [*roles] if narrated else [*roles, MO]
    table = Table(
        tuple(TableSeat(seat, has_phone=seat not in phoneless) for seat in seats), seats[0]
    )
    state = werewolf.State(
        role_set=RoleSet(tuple(RoleCount(*each) for each in counts.items()), **(options or {})),
        players=tuple(roles),
        cards={seat: list(counts).index(role) for seat, role in roles.items()},
        spare=tuple(list(counts).index(BUILT_IN[key]) for key in spare),
        seed=seed,
        host=table.host,
        phones=table.phones,
        narrated=narrated,
        moderator=None if narrated else MO,
        timer=Timer(NOW),
    )
    return Game(changes.introduce(state), table)


def classic(**settings):
    return deal(ana="werewolf", ben="werewolf", cy="mystic", villagers=6, **settings)


class Game:
    def __init__(self, state, table):
        self.state, self.table, self.now = state, table, NOW

    def view(self, viewer=None):
        return werewolf.view(self.state, viewer)

    def move(self, actor, name, *targets):
        return Move(name, self.view(actor).step, targets)

    def send(self, actor, move):
        self.state = werewolf.apply(self.state, actor, move, self.now, Random(0))

    def do(self, actor, name, *targets):
        self.send(actor, self.move(actor, name, *targets))

    def offers(self, viewer):
        """What can change the game, which a guess by the dead can't."""
        view = self.view(viewer)
        return {offer.name for offer in view.moves + view.controls} - {"predict"}

    def choices(self, viewer, name):
        return self.view(viewer).offer(name).choices[0]

    def wait(self, seconds=None):
        """Let so much time pass, or else all the time that the step has."""
        self.now = self.deadline if seconds is None else self.now + timedelta(seconds=seconds)
        self.state = werewolf.expire(self.state, self.now, Random(0))

    def reseat(self, **changes):
        self.table = replace(self.table, **changes)
        self.state = werewolf.reseat(self.state, self.table, self.now, Random(0))

    def leave(self, *seats):
        self.reseat(seats=tuple(seat for seat in self.table.seats if seat.id not in seats))

    def arrive(self, seat):
        self.reseat(seats=(*self.table.seats, TableSeat(seat)))

    def dusk(self):
        if self.phase == "deal":
            self.do(self.leader, "start_night")

    def night(self, wolves=None, **picks):
        """Play a night, whoever moderates. Picks are named for their acts; the rest pass.

        Where several have one ability, `ana_look` is Ana's.
        """
        self.dusk()
        picks["attack"] = wolves
        number = self.view().number
        while self.phase == "night" and self.view().number == number:
            if self.state.narrated:
                self._play_night_part(picks)
            else:
                self._answer_call(picks)

    def run_to(self, act, wolves=None, **picks):
        """Follow the script as far as this call, or the Narrator as far as the part that has it."""
        self.dusk()
        picks["attack"] = wolves
        while self.state.narrated and self.view().night_part != EFFECTS[act].part:
            self._play_night_part(picks)
        while not self.state.narrated and self.call.act != act:
            self._answer_call(picks)

    def may_pick(self, seat, act):
        """Whom this player could pick tonight. The game stays where it is."""
        game = copy(self)
        game.run_to(act)
        if game.state.narrated:
            question = game.view(seat).task.question(act)
            return question.counts if question else ()
        return game.choices(MO, "point") if game.call.counts else ()

    def card(self, seat):
        return self.view(seat).card.role.key

    def answers(self, seat):
        """What this player has been told when they asked. None is no answer."""
        return [each.answer for each in self.view(seat).card.findings if each.kind in QUESTIONS]

    def answer_call(self):
        self._answer_call({})

    def script(self):
        self.dusk()
        acts = []
        while self.phase == "night":
            acts.append(self.call.act)
            self.answer_call()
        return acts

    def vote(self, **votes):
        for voter, choice in votes.items():
            self.do(voter, "vote", choice)

    def close_ballot(self):
        self.do(self.leader, "close_ballot")

    def vote_out(self, seat):
        self.do(self.leader, "show_of_hands", seat)

    def quiet_day(self):
        if self.state.narrated:
            self.vote_out(werewolf.NOBODY)
        else:
            self.do(self.leader, "spare_everyone")

    def shoot(self, hunter, target):
        self.do(hunter, "shoot", target)

    def player(self, seat):
        return next(player for player in self.view().players if player.seat == seat)

    @property
    def leader(self):
        return self.state.moderator or self.state.in_charge

    @property
    def phase(self):
        return self.view().phase

    @property
    def call(self):
        return self.view(self.leader).call

    @property
    def deadline(self):
        return werewolf.deadline(self.state)

    @property
    def dead(self):
        return {player.seat for player in self.view().players if player.status == "dead"}

    @property
    def news(self):
        return [(line.kind, *line.targets) for line in self.view().news]

    @property
    def winner(self):
        ending = self.view().ending
        return ending and ending.winner

    @property
    def results(self):
        return {placing.seat: placing.won for placing in werewolf.outcome(self.state)}

    @property
    def winners(self):
        return {seat for seat, won in self.results.items() if won}

    def _answer_call(self, picks):
        own = (picks.get(f"{seat}_{self.call.act}") for seat in self.call.awake)
        pick = next(filter(None, own), picks.get(self.call.act))
        if pick:
            self.do(self.leader, "point", *pick.split())
        else:
            (name,) = self.offers(self.leader) & {"next", "pass", "no_victim"}
            self.do(self.leader, name)

    def _play_night_part(self, picks):
        for seat in self.state.living:
            # Twice, since a spare card that is taken may bring a question of its own.
            for _ in range(1 + ("card" in self.view().slots)):
                self._pick(seat, picks)
        self.wait()

    def _pick(self, seat, picks):
        view = self.view(seat)
        choices = view.offer("pick").choices
        answer = [next((e for e in ("no", "nobody") if e in among), seat) for among in choices]
        is_wanted = False
        for question in view.task.questions:
            if pick := picks.get(f"{seat}_{question.act}", picks.get(question.act)):
                is_wanted = True
                for slot, name in zip(question.slots, pick.split(), strict=False):
                    answer[slot] = "yes" if "yes" in choices[slot] else name
        if is_wanted:
            self.do(seat, "pick", *answer)
