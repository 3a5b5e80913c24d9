"""Which games have a rating, and a game's players in the order of theirs."""

from flask_babel import force_locale, format_date, pgettext
from flask_babel import gettext as _
from msgspec import Struct
from sqlalchemy import exists, select

from partynight.common.text import fold
from partynight.db.base import db
from partynight.evenings.match_models import Match
from partynight.groups.looks import Person
from partynight.groups.models import Player
from partynight.scores.charts import MOST_RUNNERS, Race, Runner
from partynight.scores.models import GameAlias, Result, ShelvedGame
from partynight.scores.ratings.replay import Step, steps_of
from partynight.scores.ratings.skill import FIRST_RATING, NEWCOMER
from partynight.scores.wording import labels_of
from partynight.web.languages import game_title

LEAST_PLAYS = 5


class RatedPlayer(Struct, frozen=True):
    player: Person
    rating: int
    wins: int
    plays: int
    # None with fewer than LEAST_PLAYS.
    rank: int | None


class Ladder(Struct, frozen=True):
    game: ShelvedGame
    ranked: list[RatedPlayer]
    steps: list[Step]
    least_plays: int = LEAST_PLAYS

    @property
    def title(self) -> str:
        return ladder_title(self.game)

    @property
    def arguments(self) -> dict[str, str]:
        return {"ratings": self.game.id}

    @property
    def champions(self) -> list[RatedPlayer]:
        return [row for row in self.ranked if row.rank == 1]

    def race(self, viewer_id: str) -> Race:
        """The course of the highest ratings, and of the viewer's own."""
        rows = self.ranked[:MOST_RUNNERS]
        own = [row for row in self.ranked[MOST_RUNNERS:] if row.player.id == viewer_id]
        rows = sorted(rows[: MOST_RUNNERS - len(own)] + own, key=lambda row: -row.rating)
        runners = [Runner(row.player, self._course(row.player)) for row in rows]
        labels = [
            _("Play %(number)d, %(date)s", number=step.plays, date=format_date(step.date, "medium"))
            for step in self.steps
        ]
        return Race(pgettext("chart", "Start"), labels, runners, FIRST_RATING)

    def _course(self, player: Person) -> list[int]:
        return [step.skills.get(player.id, NEWCOMER).rating for step in self.steps]


def ladder_title(game: ShelvedGame) -> str:
    return _("%(game)s: ratings", game=game_title(game.name))


def is_rated(game: ShelvedGame) -> bool:
    """The group's own choice, or else what the app's games declare."""
    if game.scoring == "cooperative":
        return False
    if game.wants_rating is not None:
        return game.wants_rating
    unrated = labels_of("unrated")
    # Names cover plays that were typed in or imported, and matches cover a name given at the table.
    with force_locale("en"):
        names = [fold(str(title)) for title in unrated.values()]
    was_named = exists().where(GameAlias.game_id == game.id, GameAlias.name_key.in_(names))
    was_run = exists().where(
        Match.game.in_(list(unrated)), Match.result_id == Result.id, Result.game_id == game.id
    )
    return fold(game.name) not in names and not db.session.scalar(select(was_named | was_run))


def ladder_of(game: ShelvedGame) -> Ladder:
    """Equal ratings share a rank, and newcomers follow those who have one."""
    steps = steps_of(game) if is_rated(game) else []
    skills = steps[-1].skills if steps else {}
    query = select(Player).filter_by(group_id=game.group_id).order_by(Player.name_key)
    rated = [(each, skills[each.id]) for each in db.session.scalars(query) if each.id in skills]
    rated.sort(key=lambda pair: (pair[1].plays < LEAST_PLAYS, -pair[1].rating))
    ranks: dict[int, int] = {}
    rows = []
    for position, (player, skill) in enumerate(rated, 1):
        rank = ranks.setdefault(skill.rating, position) if skill.plays >= LEAST_PLAYS else None
        rows.append(RatedPlayer(Person.of(player), skill.rating, skill.wins, skill.plays, rank))
    return Ladder(game, rows, steps)
