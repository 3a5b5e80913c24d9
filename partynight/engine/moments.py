"""A pause for effect, as a game asks for it. `evenings/moments.py` runs it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from partynight.engine.protocol import SeatId

# For all the moments that one change leads to, together.
MOST_SECONDS = 10


class Moment(Struct, frozen=True):
    """It is drawn by `moments/<name>.html` among the game's templates, or else among the parts.

    Names that differ only after a dot share a template, and keep their own count of lines. With
    no seconds, it is counted and not shown.
    """

    name: str
    seconds: float
    # The template's `facts`. They are stored as JSON, so a struct arrives without its methods.
    facts: dict[str, Any] = {}


def win(winners: Iterable[SeatId]) -> Moment:
    """A drum roll, and then the winners. With none, there is nothing to wait for."""
    seats = list(winners)
    return Moment("win", 4.5 if seats else 0, {"winners": seats})
