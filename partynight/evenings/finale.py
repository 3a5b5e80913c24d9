"""How an evening is summed up once its host has ended it."""

from msgspec import Struct
from sqlalchemy import select

from partynight.db.base import db
from partynight.decks.faces import Face
from partynight.engine.registry import games_by_key
from partynight.evenings.match_models import Match
from partynight.evenings.models import Evening
from partynight.groups.looks import Person
from partynight.scores.awards import Award, awards_for
from partynight.scores.history import Scope, plays_in
from partynight.scores.models import Result
from partynight.scores.standings import Standing, standings_in

MOST_DRAWINGS = 8
PODIUM_STEPS = 3


class Finale(Struct, frozen=True):
    games: int
    # Everyone who had a seat, those who went home early included.
    company: list[Person]
    table: list[Standing]
    awards: list[Award]
    drawings: list[Face]

    @property
    def podium(self) -> list[list[Standing]]:
        """Its steps from the top. Equal ranks share one, and nobody gets on it with no points."""
        ranks = range(1, PODIUM_STEPS + 1)
        steps = ([row for row in self.table if row.rank == rank and row.points] for rank in ranks)
        return [step for step in steps if step]

    @property
    def others(self) -> list[Person]:
        """Whoever isn't on the podium, in the table's order."""
        on_podium = {row.player for step in self.podium for row in step}
        everyone = dict.fromkeys((*(row.player for row in self.table), *self.company))
        return [player for player in everyone if player not in on_podium]


def load_finale(evening: Evening) -> Finale:
    scope = Scope(evening.group_id, evening.date, evening.date, evening_id=evening.id)
    results = db.session.scalars(plays_in(scope).order_by(Result.number)).all()
    return Finale(
        games=len(results),
        company=list(dict.fromkeys(Person.of(seat.player) for seat in evening.all_seats)),
        table=standings_in(scope),
        awards=awards_for(results),
        drawings=_some_of(_drawings(evening)),
    )


def _drawings(evening: Evening) -> list[Face]:
    """A match that is still running keeps its secrets, since the evening can be reopened."""
    over = select(Match).where(Match.evening == evening, Match.status != "running")
    drawings = []
    for match in db.session.scalars(over.order_by(Match.number)):
        game, held = games_by_key()[match.game], {hold.picture_id for hold in match.pictures}
        made = game.made_cards(game.decode(match.state))
        drawings += [card for card in made if card.picture in held]
    return drawings


def _some_of(drawings: list[Face]) -> list[Face]:
    """Every artist gets one in before anyone gets a second."""

    def earlier_ones(index: int) -> int:
        return sum(each.artist == drawings[index].artist for each in drawings[:index])

    chosen = sorted(range(len(drawings)), key=earlier_ones)[:MOST_DRAWINGS]
    return [drawings[index] for index in sorted(chosen)]
