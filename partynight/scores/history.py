"""Finding results: the scope that a page or figure covers, and its plays, the latest first."""

from datetime import date
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Select, and_, extract, func, select

from partynight.common.paging import Paging
from partynight.db.base import db
from partynight.evenings.models import Evening
from partynight.groups.models import Player
from partynight.scores.models import Result, ResultLine, Season, ShelvedGame

PAGE_SIZE = 20
RECENT = 3
LATEST_FIRST = (Result.date.desc(), Result.number.desc())


class Scope(Struct, frozen=True):
    """Which of a group's results to take."""

    group_id: str
    first_day: date | None = None
    last_day: date | None = None
    # None for every game.
    game_ids: tuple[str, ...] | None = None
    evening_id: str | None = None

    @classmethod
    def of_game(cls, game: ShelvedGame) -> "Scope":
        return cls(game.group_id, game_ids=(game.id,))

    @classmethod
    def of_season(cls, season: Season) -> "Scope":
        game_ids = tuple(game.id for game in season.games) or None
        return cls(season.group_id, season.first_day, season.last_day, game_ids)

    @property
    def counted(self) -> ColumnElement[bool]:
        """The results that make the standings."""
        return and_(*self._bounds(), Result.counts)

    @property
    def played(self) -> ColumnElement[bool]:
        """The results in the history: solo and just-for-fun plays too."""
        return and_(*self._bounds(), Result.deleted_at.is_(None))

    def lines(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        """A query for these columns, over each player's line in each counted result."""
        return select(*columns).join_from(Result, ResultLine).where(self.counted)

    def _bounds(self) -> list[ColumnElement[bool]]:
        bounds = [Result.group_id == self.group_id]
        if self.first_day:
            bounds.append(Result.date >= self.first_day)
        if self.last_day:
            bounds.append(Result.date <= self.last_day)
        if self.game_ids is not None:
            bounds.append(Result.game_id.in_(self.game_ids))
        if self.evening_id:
            bounds.append(Result.evening_id == self.evening_id)
        return bounds


class ResultPage(Struct, frozen=True):
    results: list[Result]
    total: int
    paging: Paging


def plays_in(scope: Scope, player: Player | None = None) -> Select[Result]:
    plays = select(Result).where(scope.played)
    return plays.join(ResultLine).where(ResultLine.player_id == player.id) if player else plays


def deleted_plays(group_id: str) -> Select[Result]:
    return select(Result).where(Result.group_id == group_id, Result.deleted_at.is_not(None))


def count(plays: Select[Result]) -> int:
    return db.session.scalar(plays.with_only_columns(func.count(Result.id))) or 0


def is_only_play(result: Result) -> bool:
    """Whether it is the one play of its game, not counting deleted ones."""
    kept = select(Result.id).filter_by(game_id=result.game_id, deleted_at=None)
    return db.session.scalars(kept.limit(2)).all() == [result.id]


def latest(plays: Select[Result], most: int, skipping: int = 0) -> list[Result]:
    # Skipping ids is far cheaper than skipping whole rows.
    ids = plays.with_only_columns(Result.id).order_by(*LATEST_FIRST).limit(most).offset(skipping)
    query = select(Result).where(Result.id.in_(ids)).order_by(*LATEST_FIRST)
    return list(db.session.scalars(query))


def page_of(plays: Select[Result], number: int) -> ResultPage:
    total = count(plays)
    paging = Paging.of(total, number, PAGE_SIZE)
    return ResultPage(latest(plays, PAGE_SIZE, paging.span.start), total, paging)


def years_played(group_id: str) -> list[int]:
    days = select(Result.date).where(Scope(group_id).played).distinct().subquery()
    years = db.session.scalars(select(extract("year", days.c.date)).distinct())
    return sorted(map(int, years), reverse=True)


def evenings_with_plays(group_id: str) -> list[tuple[str, date, int]]:
    """Each evening's id, its date and how many results it has."""
    plays = select(func.count()).where(Result.evening_id == Evening.id, Result.deleted_at.is_(None))
    query = (
        select(Evening.id, Evening.date, plays.scalar_subquery())
        .where(Evening.group_id == group_id)
        .order_by(Evening.date.desc(), Evening.opened_at.desc())
    )
    return list(db.session.execute(query))
