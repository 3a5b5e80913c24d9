"""Where the lines and labels of the points race go, in the units of its SVG."""

from itertools import count

from msgspec import Struct

from partynight.groups.looks import Person
from partynight.scores.race import Race

WIDTH, HEIGHT = 320, 276
LEFT, RIGHT, TOP, BOTTOM = 30, 220, 14, 248
LABEL_HEIGHT = 25
MOST_GRID_LINES = 5


class Line(Struct, frozen=True):
    player: Person
    points: str
    end: float
    label: float


class Plot(Struct, frozen=True):
    lines: list[Line]
    # Points, and the height at which they lie.
    grid: dict[int, float]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def plot(race: Race) -> Plot:
    most = race.runners[0].totals[-1]

    def x(step: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * step / len(race.steps), 1)

    def y(points: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * points / most, 1)

    ends = [y(runner.totals[-1]) for runner in race.runners]
    lines = [
        Line(
            runner.player,
            " ".join(f"{x(step)},{y(total)}" for step, total in enumerate([0, *runner.totals])),
            end,
            label,
        )
        for runner, end, label in zip(race.runners, ends, _apart(ends), strict=True)
    ]
    return Plot(lines, {points: y(points) for points in range(0, most + 1, _grid_step(most))})


def _apart(heights: list[float]) -> list[float]:
    """Push labels down until none overlap, leaving room for those still to come."""
    labels: list[float] = []
    for still_to_come, height in zip(reversed(range(len(heights))), heights, strict=True):
        highest = labels[-1] + LABEL_HEIGHT if labels else TOP
        labels.append(min(max(height, highest), BOTTOM - LABEL_HEIGHT * still_to_come))
    return labels


def _grid_step(most: int) -> int:
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in round_numbers if most // step < MOST_GRID_LINES))
