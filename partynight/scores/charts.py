"""The scoreboard's charts: a race of points or ratings, laid out for its SVG, and top winners."""

from collections.abc import Sequence
from itertools import accumulate, count
from typing import Any

from flask_babel import format_date, pgettext
from flask_babel import gettext as _
from msgspec import Struct
from sqlalchemy import case, func, select
from sqlalchemy.orm import InstrumentedAttribute

from partynight.db.base import db
from partynight.groups.looks import Person
from partynight.groups.models import Player
from partynight.scores.history import Scope
from partynight.scores.models import Result, ResultLine, ShelvedGame
from partynight.scores.standings import POINTS, WINS, Standing

# More lines than this can't be told apart on a phone. charts.css has a rule for each.
MOST_RUNNERS = 8
MOST_STEPS = 16

Column = InstrumentedAttribute[Any]

WIDTH, HEIGHT = 320, 276
LEFT, RIGHT, TOP, BOTTOM = 30, 220, 14, 248
LABEL_HEIGHT = 25
MOST_GRID_LINES = 5

MOST_CHARTED = 8


class Runner(Struct, frozen=True):
    player: Person
    totals: list[int]


class Race(Struct, frozen=True):
    start: str
    steps: list[str]
    # The leader first.
    runners: list[Runner]
    # What everyone has at the start.
    origin: int = 0


def race_in(scope: Scope, table: Sequence[Standing]) -> Race | None:
    """Running totals day by day, or play by play within one day. None if nobody has points."""
    leaders = sorted(table, key=lambda row: -row.points)[:MOST_RUNNERS]
    if not leaders or not leaders[0].points:
        return None
    column: Column = Result.date
    values = _distinct(scope, column)
    start = format_date(values[0], "medium")
    if len(values) > 1:
        steps = {day: format_date(day, "medium") for day in _evenly_spaced(values)}
    else:
        column = Result.number
        plays = _evenly_spaced(list(enumerate(_distinct(scope, column), 1)))
        steps = {number: _("Game %(number)d", number=nth) for nth, number in plays}
        start = pgettext("chart", "Start")
    runners = _runners(scope, [row.player for row in leaders], column, list(steps))
    return Race(start, list(steps.values()), runners)


class PlotLine(Struct, frozen=True):
    player: Person
    points: str
    end: float
    label: float


class Plot(Struct, frozen=True):
    lines: list[PlotLine]
    # Points, and the height at which they lie.
    grid: dict[int, float]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def plot(race: Race) -> Plot:
    courses = [[race.origin, *runner.totals] for runner in race.runners]
    least = min(map(min, courses))
    most = max(least + 1, *map(max, courses))

    def x(step: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * step / len(race.steps), 1)

    def y(points: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (points - least) / (most - least), 1)

    ends = [y(runner.totals[-1]) for runner in race.runners]
    labels = _label_heights(ends)
    lines = [
        PlotLine(
            runner.player,
            " ".join(f"{x(step)},{y(total)}" for step, total in enumerate(course)),
            end,
            label,
        )
        for runner, course, end, label in zip(race.runners, courses, ends, labels, strict=True)
    ]
    gap = _grid_step(most - least)
    grid = range(least + -least % gap, most + 1, gap)
    return Plot(lines, {points: y(points) for points in grid})


def _distinct(scope: Scope, column: Column) -> list[Any]:
    return list(db.session.scalars(select(column).where(scope.counted).distinct().order_by(column)))


def _evenly_spaced(values: list[Any]) -> list[Any]:
    """At most MOST_STEPS of the values, ending with the last."""
    steps = min(len(values), MOST_STEPS)
    return [values[len(values) * step // steps - 1] for step in range(1, steps + 1)]


def _runners(scope: Scope, players: list[Person], column: Column, ends: list[Any]) -> list[Runner]:
    step = case(*((column <= end, number) for number, end in enumerate(ends))).label("step")
    query = (
        scope.lines(ResultLine.player_id, step, POINTS)
        .where(ResultLine.points > 0)
        .where(ResultLine.player_id.in_([player.id for player in players]))
        .group_by(ResultLine.player_id, "step")
    )
    gains = {(player_id, step): points for player_id, step, points in db.session.execute(query)}
    return [
        Runner(player, list(accumulate(gains.get((player.id, n), 0) for n in range(len(ends)))))
        for player in players
    ]


def _label_heights(heights: list[float]) -> list[float]:
    """Push labels down until none overlap, leaving room for those still to come."""
    labels: list[float] = []
    for still_to_come, height in zip(reversed(range(len(heights))), heights, strict=True):
        highest = labels[-1] + LABEL_HEIGHT if labels else TOP
        labels.append(min(max(height, highest), BOTTOM - LABEL_HEIGHT * still_to_come))
    return labels


def _grid_step(most: int) -> int:
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in round_numbers if most // step < MOST_GRID_LINES))


class TopWinners(Struct, frozen=True):
    """Who has won a game most often."""

    game_id: str
    name: str
    plays: int
    wins: int
    players: list[Person]


def wins_by_game(scope: Scope) -> list[TopWinners]:
    """The games that were played most, each with those who won it most."""
    played = db.session.execute(
        select(ShelvedGame.id, ShelvedGame.name, func.count())
        .join_from(Result, ShelvedGame)
        .where(scope.counted)
        .group_by(ShelvedGame.id)
        .order_by(func.count().desc(), ShelvedGame.name_key)
        .limit(MOST_CHARTED)
    ).all()
    leaders = _most_wins(scope, [game_id for game_id, _, _ in played])
    return [TopWinners(*game, *leaders.get(game[0], (0, []))) for game in played]


def _most_wins(scope: Scope, game_ids: list[str]) -> dict[str, tuple[int, list[Person]]]:
    rank = func.rank().over(partition_by=Result.game_id, order_by=func.count().desc())
    wins = (
        scope.lines(Result.game_id, ResultLine.player_id, WINS, rank.label("rank"))
        .where(Result.game_id.in_(game_ids), ResultLine.won, ResultLine.player_id.is_not(None))
        .group_by(Result.game_id, ResultLine.player_id)
        .subquery()
    )
    query = (
        select(wins.c.game_id, wins.c.wins, Player)
        .join(Player, Player.id == wins.c.player_id)
        .where(wins.c.rank == 1)
        .order_by(Player.name_key)
    )
    leaders: dict[str, tuple[int, list[Person]]] = {}
    for game_id, most, player in db.session.execute(query):
        leaders.setdefault(game_id, (most, []))[1].append(Person.of(player))
    return leaders
