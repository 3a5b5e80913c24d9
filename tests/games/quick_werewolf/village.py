"""A table of Quick Werewolf with a chosen deal. Ana is the host."""

from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.protocol import Move, Table, TableSeat
from partynight.games.quick_werewolf import rules
from partynight.games.quick_werewolf.rules.night import cards_after
from partynight.games.quick_werewolf.rules.roles import MIDDLE

NOW = datetime(2026, 3, 14, 20, tzinfo=UTC)


class Village:
    def __init__(self, middle="villager villager switcher", phoneless="", **roles):
        seats = tuple(TableSeat(name, has_phone=name not in phoneless.split()) for name in roles)
        self.table = Table(seats, "ana")
        state = rules.start(self.table, rules.Options(), (), NOW, Random(0))
        self.state = replace(state, dealt=roles | dict(zip(MIDDLE, middle.split(), strict=True)))

    def view(self, viewer=None):
        return rules.view(self.state, viewer)

    def do(self, actor, name, *targets):
        move = Move(name, self.view(actor).step, targets)
        self.state = rules.apply(self.state, actor, move, NOW, Random(0))

    def wait(self):
        self.state = rules.expire(self.state, rules.deadline(self.state), Random(0))

    def night(self, **picks):
        """Whoever isn't named, or has a pick to spare, does nothing."""
        for seat in self.state.players:
            for pick in [*picks.get(seat, "").split(), "sleep", "sleep"][: self.state.picks_each]:
                self.do(seat, "pick", pick)
        return self

    def vote(self, **votes):
        self.do("ana", "open_vote")
        for voter, choice in votes.items():
            self.do(voter, "vote", choice)
        self.wait()
        return self

    def leave(self, name):
        self.table = replace(self.table, seats=tuple(s for s in self.table.seats if s.id != name))
        self.state = rules.reseat(self.state, self.table, NOW, Random(0))

    def knows(self, seat):
        secret = self.view(seat).secret
        return {card.place: card.role for card in secret.allies + secret.saw}

    @property
    def cards(self):
        return cards_after(self.state, self.state.deeds)

    @property
    def out(self):
        verdict = self.view().ending.verdict
        return {*verdict.voted_out, *verdict.shot}

    @property
    def winners(self):
        return {each.seat for each in rules.outcome(self.state) if each.won}
