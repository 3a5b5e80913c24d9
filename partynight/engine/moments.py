"""A pause for effect, as a game asks for it. `evenings/moments.py` runs it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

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


def win(winners: Iterable[str]) -> Moment:
    """A drum roll, and then the winners, who are seats or teams. With none, it isn't shown."""
    keys = list(dict.fromkeys(winners))
    return Moment("win", 4.5 if keys else 0, {"winners": keys})
