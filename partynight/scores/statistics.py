"""The figures on a player's page and on a game's: totals, streaks, roles, rivals and records."""

import datetime as dt
from collections.abc import Iterator
from itertools import groupby

from flask_babel import LazyString
from msgspec import Struct
from sqlalchemy import func, or_, select
from sqlalchemy.orm import aliased

from partynight.db.base import db
from partynight.groups.looks import Person
from partynight.groups.models import Player
from partynight.scores.history import LATEST_FIRST, Scope, count, plays_in
from partynight.scores.models import Result, ResultLine, ShelvedGame
from partynight.scores.shelf import game_run_as, lowest_wins
from partynight.scores.standings import POINTS, TOTALS, WINS, Standing
from partynight.scores.wording import labels_of

BEST_SCORES = 3
RECENT_PLAYS = 10
MOST_RIVALS = 10
MOST_ROLES = 100


class RecentPlay(Struct, frozen=True):
    result_id: str
    won: bool
    decided: bool
    points: int


class GameRecord(Struct, frozen=True):
    game_id: str
    name: str
    points: int
    wins: int
    plays: int
    decided_plays: int
    average_score: float | None


class RoleRecord(Struct, frozen=True):
    game_name: str
    role: str
    wins: int
    plays: int


class Rival(Struct, frozen=True):
    """How often the player got more points than this opponent, and fewer."""

    player: Person
    plays: int
    ahead: int
    behind: int


class Career(Struct, frozen=True):
    totals: Standing | None
    # Their latest plays, the oldest first.
    recent: list[RecentPlay]
    current_streak: int
    longest_streak: int
    # The best first.
    games: list[GameRecord]
    rivals: list[Rival]
    roles: list[RoleRecord]
    moderated: int
    # For those of the app's games that ask for it, a label and the player's average score.
    averages: list[tuple[LazyString, float]]


class BestScore(Struct, frozen=True):
    player: Person
    score: float
    date: dt.date
    result_id: str


class ScoreRecords(Struct, frozen=True):
    best: list[BestScore]
    average: float | None
    winning_average: float | None


def career_of(player: Player) -> Career:
    scope = Scope(player.group_id)
    games, streaks = _games(player, scope), _streaks(player, scope)
    return Career(
        totals=_totals(player, games) if games else None,
        recent=_recent_plays(player, scope),
        current_streak=streaks[0],
        longest_streak=max(streaks),
        games=games,
        rivals=_rivals(player, scope),
        roles=roles_in(scope, player),
        moderated=count(plays_in(scope).where(Result.moderator_id == player.id)),
        averages=list(_averages(player, games)),
    )


def records_of(game: ShelvedGame) -> ScoreRecords:
    """The best and average scores. A solo play can set a record, but not one just for fun."""
    score = ResultLine.score
    scores = (
        select(score)
        .join_from(Result, ResultLine)
        .where(Scope.of_game(game).played, ~Result.just_for_fun, score.is_not(None))
    )
    best = (
        scores.with_only_columns(Player, score, Result.date, Result.id)
        .join(Player, Player.id == ResultLine.player_id)
        .order_by(score if lowest_wins(game) else score.desc(), Result.date, Result.number)
        .limit(BEST_SCORES)
    )
    averages = scores.with_only_columns(func.avg(score), func.avg(score).filter(ResultLine.won))
    rows = db.session.execute(best)
    return ScoreRecords(
        [BestScore(Person.of(row.Player), row.score, row.date, row.id) for row in rows],
        *db.session.execute(averages).one(),
    )


def roles_in(scope: Scope, player: Player | None = None) -> list[RoleRecord]:
    """How each role has done, in anyone's hands or in one player's. Draws are left out.

    Of very many roles, these are the ones played most.
    """
    query = (
        scope.lines(ShelvedGame.name, ResultLine.role, WINS, func.count())
        .join(ShelvedGame)
        .where(Result.decided, ResultLine.role.is_not(None))
        .group_by(ShelvedGame.id, ResultLine.role)
        .order_by(func.count().desc(), ShelvedGame.name_key, ResultLine.role)
        .limit(MOST_ROLES)
    )
    if player:
        query = query.where(ResultLine.player_id == player.id)
    return [RoleRecord(*row) for row in db.session.execute(query)]


def _totals(player: Player, games: list[GameRecord]) -> Standing:
    figures = ((game.points, game.wins, game.plays, game.decided_plays) for game in games)
    return Standing(Person.of(player), *map(sum, zip(*figures, strict=True)))


def _averages(player: Player, games: list[GameRecord]) -> Iterator[tuple[LazyString, float]]:
    by_id = {game.game_id: game.average_score for game in games}
    for name, label in labels_of("average").items():
        game = game_run_as(player.group_id, name)
        if game and (average := by_id.get(game.id)) is not None:
            yield label, average


def _recent_plays(player: Player, scope: Scope) -> list[RecentPlay]:
    query = scope.lines(Result.id, ResultLine.won, Result.decided, ResultLine.points)
    query = query.where(ResultLine.player_id == player.id).order_by(*LATEST_FIRST)
    rows = db.session.execute(query.limit(RECENT_PLAYS)).all()
    return [RecentPlay(*row) for row in reversed(rows)]


def _streaks(player: Player, scope: Scope) -> list[int]:
    """The runs of wins, the latest first, with 0 for losses. Draws are left out."""
    query = scope.lines(ResultLine.won).where(Result.decided, ResultLine.player_id == player.id)
    wins = db.session.scalars(query.order_by(*LATEST_FIRST).execution_options(yield_per=1_000))
    return [sum(run) for _, run in groupby(wins)] or [0]


def _games(player: Player, scope: Scope) -> list[GameRecord]:
    query = (
        scope.lines(ShelvedGame.id, ShelvedGame.name, *TOTALS, func.avg(ResultLine.score))
        .join(ShelvedGame)
        .where(ResultLine.player_id == player.id)
        .group_by(ShelvedGame.id)
        .order_by(WINS.desc(), POINTS.desc(), ShelvedGame.name_key)
    )
    return [GameRecord(*row) for row in db.session.execute(query)]


def _rivals(player: Player, scope: Scope) -> list[Rival]:
    """The opponents whom the player met most often. Teammates are not opponents."""
    mine, theirs = aliased(ResultLine), aliased(ResultLine)
    meetings = (
        select(
            theirs.player_id,
            func.count().label("plays"),
            func.count().filter(mine.points > theirs.points).label("ahead"),
            func.count().filter(mine.points < theirs.points).label("behind"),
        )
        .join_from(mine, Result)
        .join(theirs, theirs.result_id == mine.result_id)
        .where(scope.counted, Result.scoring != "cooperative")
        .where(mine.player_id == player.id, theirs.player_id != player.id)
        .where(or_(mine.side.is_(None), theirs.side.is_distinct_from(mine.side)))
        .group_by(theirs.player_id)
        .subquery()
    )
    query = (
        select(Player, meetings.c.plays, meetings.c.ahead, meetings.c.behind)
        .join(meetings, meetings.c.player_id == Player.id)
        .order_by(meetings.c.plays.desc(), Player.name_key)
        .limit(MOST_RIVALS)
    )
    return [Rival(Person.of(rival), *counts) for rival, *counts in db.session.execute(query)]
