"""Standings tables, built from the query arguments that the page, the CSV and the poster share.

when    all (the default), tonight, a year (2026) or a date (2026-03-14)
season  a season's id, instead of `when`
evening an evening's id, to leave out the other plays of its date
game    a game's id
sort    rank (the default), or another key of SORTS
"""

from collections.abc import Callable, Mapping
from datetime import date

from flask import abort
from flask_babel import format_date
from flask_babel import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from partynight.common.text import fold
from partynight.evenings.models import Evening
from partynight.evenings.seating import open_evenings
from partynight.groups.models import Group
from partynight.scores.access import row_in
from partynight.scores.history import Scope
from partynight.scores.models import Season, ShelvedGame
from partynight.scores.standings import Standing, champions, standings_in
from partynight.web.languages import game_title

ARGUMENTS = ("when", "season", "evening", "game", "sort")
# The sort is stable, so equal rows stay in order of rank.
SORTS: dict[str, Callable[[Standing], float | str]] = {
    "rank": lambda row: 0,
    "name": lambda row: fold(row.player.name),
    "points": lambda row: -row.points,
    "wins": lambda row: -row.wins,
    "plays": lambda row: -row.plays,
    "win_rate": lambda row: 1 if row.win_rate is None else -row.win_rate,
    "points_per_play": lambda row: -row.points_per_play,
}


class ResultFilter(Struct, frozen=True):
    """The results that some query arguments ask for."""

    period: str
    scope: Scope
    season: Season | None
    game: ShelvedGame | None

    @property
    def title(self) -> str:
        if self.game is None:
            return self.period
        return _("%(game)s: %(period)s", game=game_title(self.game.name), period=self.period)


class StandingsTable(Struct, frozen=True):
    result_filter: ResultFilter
    ranked: list[Standing]
    sort: str
    # What asks for this table again, for links.
    arguments: dict[str, str]

    @property
    def title(self) -> str:
        return self.result_filter.title

    @property
    def rows(self) -> list[Standing]:
        return sorted(self.ranked, key=SORTS[self.sort])

    @property
    def champions(self) -> list[Standing]:
        return champions(self.ranked)

    @property
    def by_average(self) -> bool:
        season = self.result_filter.season
        return season is not None and season.ranking == "average"


def table_for(group: Group, arguments: Mapping[str, str]) -> StandingsTable:
    """The table that the arguments ask for. An unknown season, evening, game or period is a 404."""
    result_filter = filter_for(group, arguments)
    if season := result_filter.season:
        ranked = standings_in(result_filter.scope, season.ranking, season.least_plays)
    else:
        ranked = standings_in(result_filter.scope)
    asked = {name: arguments[name] for name in ARGUMENTS if arguments.get(name)}
    sort = asked.get("sort", "rank")
    return StandingsTable(result_filter, ranked, sort if sort in SORTS else "rank", asked)


def filter_for(group: Group, arguments: Mapping[str, str]) -> ResultFilter:
    season = game = None
    if season_id := arguments.get("season"):
        season = row_in(Season, group.id, season_id)
        period, scope = season.name, Scope.of_season(season)
    else:
        period, scope = _period(group, arguments.get("when") or "all")
    if evening_id := arguments.get("evening"):
        scope = replace(scope, evening_id=row_in(Evening, group.id, evening_id).id)
    if game_id := arguments.get("game"):
        game = row_in(ShelvedGame, group.id, game_id)
        is_counted = scope.game_ids is None or game.id in scope.game_ids
        scope = replace(scope, game_ids=(game.id,) if is_counted else ())
    return ResultFilter(period, scope, season, game)


def tonight(group: Group) -> date:
    """Today's date, or that of an evening that is still open past midnight."""
    return max((evening.date for evening in open_evenings(group.id)), default=group.today())


def _period(group: Group, when: str) -> tuple[str, Scope]:
    if when == "all":
        return _("All time"), Scope(group.id)
    if when == "tonight":
        day = tonight(group)
        return _("Tonight"), Scope(group.id, day, day)
    try:
        if len(when) == len("2026"):
            year = int(when)
            return str(year), Scope(group.id, date(year, 1, 1), date(year, 12, 31))
        day = date.fromisoformat(when)
    except ValueError:
        abort(404)
    return format_date(day, "long"), Scope(group.id, day, day)
