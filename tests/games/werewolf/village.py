"""A game of Werewolf over HTTP, with cards that the test chooses."""

import csv
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.matches import latest_match
from partynight.evenings.models import Evening
from partynight.games.werewolf.rules import State, changes


class Village:
    """Players who are not given a role, as in `Ben="werewolf"`, get the cards that are left."""

    def __init__(self, party, clock, options, **roles):
        self.party, self.clock = party, clock
        party.start("werewolf", **options)
        with self._match() as match:
            self.seats = {seat.player.name: seat.id for seat in match.evening.seats}
        self.stack_deck(**roles)

    def __getitem__(self, name):
        return self.party[name]

    @property
    def state(self):
        with self._match() as match:
            return msgspec.json.decode(match.state, type=State)

    @state.setter
    def state(self, state):
        with self._match() as match:
            match.state, match.moments = msgspec.json.encode(state), None

    @property
    def living(self):
        living = self.state.living
        return [name for name, seat in self.seats.items() if seat in living]

    @property
    def moderator(self):
        moderator = self.state.moderator
        return next(self[name] for name, seat in self.seats.items() if seat == moderator)

    def stack_deck(self, **roles):
        state = self.state
        keys = [cards.role.name or cards.role.key for cards in state.role_set.cards]
        cards = {self.seats[name]: keys.index(role) for name, role in roles.items()}
        left = sorted((*state.cards.values(), *state.spare))
        for place in cards.values():
            left.remove(place)
        cards = {seat: cards[seat] if seat in cards else left.pop() for seat in state.players}
        self.state = changes.introduce(replace(state, cards=cards, spare=tuple(left), facts=()))

    def move(self, who, move, *targets):
        self[who].move(move, *(self.seats.get(each, each) for each in targets))

    def moderate(self, move, *targets):
        self.move(self.moderator.name, move, *targets)

    def wait(self, seconds):
        """Time passes, and a phone notices."""
        self.clock.advance(seconds=seconds)
        self.party.host.stage()

    def moderated_night(self, victim, looked_at):
        self.moderate("point", victim)
        self.moderate("point", looked_at)
        self.moderate("next")
        self.moderate("next")

    def narrated_night(self, **picks):
        for name, target in picks.items():
            self.move(name, "pick", target)
        self.wait(30)

    def all_vote_for(self, target):
        for name in self.living:
            self.move(name, "vote", "nobody" if name == target else target)

    def leave(self, name):
        self.party.host.post(f"{self.party.url}/seats/{self.seats[name]}/remove")

    def standings(self):
        """Each player's points and plays."""
        export = self.party.host.client.get(f"{self.party.group}/standings.csv")
        rows = csv.DictReader(export.data.decode("utf-8-sig").splitlines())
        return {row["player"]: (int(row["points"]), int(row["plays"])) for row in rows}

    @contextmanager
    def _match(self):
        with self.party.app.app_context(), writing(self.party.group.split("/")[-1]):
            yield latest_match(db.session.get(Evening, self.party.url.split("/")[-1]))


def classic(party, clock, people=8, **options):
    """Ana moderates. Ben and Cy are the Werewolves, and Di is the Mystic."""
    party.fill(people)
    options = {"moderator": party.player_id("Ana"), **options}
    return Village(party, clock, options, Ben="werewolf", Cy="werewolf", Di="mystic")


def first_day(party, clock):
    """Classic's first day. Ed died in the night, and the Mystic has looked at Ben."""
    game = classic(party, clock)
    game.moderate("start_night")
    game.moderated_night(victim="Ed", looked_at="Ben")
    return game


def narrated(party, clock, people=6, **options):
    """Ben is a Werewolf, and Di is the Mystic."""
    options = {"moderator": "narrator", **options}
    return Village(party.fill(people), clock, options, Ben="werewolf", Di="mystic")


def role_on(page):
    cards = page.select("[data-role]")
    assert [card["id"] for card in cards] in ([], ["my-card"])
    return cards[0]["data-role"] if cards else None
