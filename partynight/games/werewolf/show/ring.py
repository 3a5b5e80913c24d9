"""Places round the fire, in the units of an SVG's view box."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise
from math import cos, hypot, sin, tau

from msgspec import Struct

from partynight.engine.protocol import SeatId

Point = tuple[float, float]

# The side of the square that a house or a face is drawn in, before it is scaled.
FIGURE = 200
VILLAGE_WIDTH, VILLAGE_HEIGHT = 1840, 650
CURVE_STEPS = 1080


class Ring(Struct, frozen=True):
    """Its middle is at (0, 0)."""

    width: int
    height: int
    scale: float
    places: dict[SeatId, Point]

    @property
    def view_box(self) -> str:
        return f"{-self.width // 2} {-self.height // 2} {self.width} {self.height}"

    @property
    def radii(self) -> tuple[int, int]:
        across, down = zip(*self.places.values(), strict=True)
        return round(max(map(abs, across))), round(max(map(abs, down)))

    def transform(self, seat: SeatId) -> str:
        x, y = self.places[seat]
        return f"translate({x:.0f} {y:.0f}) scale({self.scale})"

    def arrow(self, start: SeatId, end: SeatId) -> tuple[str, str]:
        """The paths of a shaft and its head. It bends towards the fire, clear of the neighbours."""
        (x1, y1), (x2, y2) = self.places[start], self.places[end]
        # A little to one side too, so that two who point at each other get an arrow each.
        bend = (x1 + x2) * 0.14 + (y2 - y1) * 0.09, (y1 + y2) * 0.14 - (x2 - x1) * 0.06
        (x1, y1), _ = self._edge((x1, y1), bend, 0)
        (x2, y2), (dx, dy) = self._edge((x2, y2), bend, 20)
        corners = ((-26, 0), (10, 17), (10, -17))
        head = " ".join(
            f"{x2 + a * dx - b * dy:.0f} {y2 + a * dy + b * dx:.0f}" for a, b in corners
        )
        return f"M{x1:.0f} {y1:.0f}Q{bend[0]:.0f} {bend[1]:.0f} {x2:.0f} {y2:.0f}", f"M{head}Z"

    def _edge(self, place: Point, towards: Point, gap: int) -> tuple[Point, Point]:
        """Where a line leaves the figure at `place`, and its direction."""
        dx, dy = towards[0] - place[0], towards[1] - place[1]
        length = hypot(dx, dy) or 1
        dx, dy, reach = dx / length, dy / length, FIGURE * self.scale / 2 + gap
        return (place[0] + dx * reach, place[1] + dy * reach), (dx, dy)


def face_ring(seats: Sequence[SeatId]) -> Ring:
    """Faces in a circle, which suits a phone too."""
    side = min(170, 2250 / (len(seats) + 3))
    radius, step = (800 - side) / 2, tau / len(seats)
    places = {s: (radius * sin(n * step), -radius * cos(n * step)) for n, s in enumerate(seats)}
    return Ring(800, 800, round(side / FIGURE, 2), places)


def village_ring(seats: Sequence[SeatId]) -> Ring:
    """Houses across a TV."""
    scale, points = _village_layout(len(seats))
    return Ring(VILLAGE_WIDTH, VILLAGE_HEIGHT, scale, dict(zip(seats, points, strict=True)))


@cache
def _village_layout(count: int) -> tuple[float, list[Point]]:
    """The largest scale at which no two houses overlap, and their middles.

    A small village draws closer to the fire, and a large one spreads into the corners.
    """
    width, scale = min(VILLAGE_WIDTH, 1050 + 80 * count), 1.15 if count < 9 else 0.95
    outline = _outline(max(2.3, min(count / 4, 6)))
    while True:
        side = FIGURE * scale
        curve = [(x * (width - side) / 2, y * (VILLAGE_HEIGHT - side) / 2) for x, y in outline]
        points = _spaced(curve, count)
        if all(_apart(*pair) >= side for pair in combinations(points, 2)):
            return round(scale, 2), points
        scale -= 0.02


def _outline(squareness: float) -> list[Point]:
    """Clockwise from the top. At a `squareness` of 2 it is a circle."""
    angles = (tau * step / CURVE_STEPS for step in range(CURVE_STEPS + 1))
    rays = ((sin(angle), -cos(angle)) for angle in angles)
    return [
        (x / length, y / length)
        for x, y in rays
        if (length := (abs(x) ** squareness + abs(y) ** squareness) ** (1 / squareness))
    ]


def _spaced(curve: list[Point], count: int) -> list[Point]:
    """Points equally far apart as the crow flies, so a gap that has a corner takes more curve."""
    along = [0, *accumulate(_apart(*pair) for pair in pairwise(curve))]
    shares = [1.0] * count
    for _ in range(10):
        marks = [0, *accumulate(shares)]
        points = [curve[bisect_left(along, along[-1] * (mark / marks[-1]))] for mark in marks]
        gaps = (_apart(*pair) + 1 for pair in pairwise(points))
        shares = [share / gap**0.5 for share, gap in zip(shares, gaps, strict=True)]
    return points[:-1]


def _apart(one: Point, other: Point) -> float:
    """Two squares are clear of each other if this is at least their side."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))
