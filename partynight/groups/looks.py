"""Each player's colour and picture, the same on every screen."""

from collections.abc import Sequence
from typing import TypeVar

from flask_babel import lazy_gettext as _l
from msgspec import Struct

from partynight.groups.models import Player

T = TypeVar("T")

# The numbers are stored, and are the `.colour-N` classes of the style sheet.
COLOURS = dict(
    enumerate(
        [
            _l("Red"),
            _l("Blue"),
            _l("Yellow"),
            _l("Green"),
            _l("Purple"),
            _l("Orange"),
            _l("Teal"),
            _l("Pink"),
            _l("Lime"),
            _l("Indigo"),
            _l("Brown"),
        ]
    )
)
# No wolf and no owl: those mean something in the games.
PICTURES = {
    "fox": _l("Fox"),
    "panda": _l("Panda"),
    "frog": _l("Frog"),
    "lion": _l("Lion"),
    "penguin": _l("Penguin"),
    "octopus": _l("Octopus"),
    "koala": _l("Koala"),
    "unicorn": _l("Unicorn"),
    "monkey-face": _l("Monkey"),
    "turtle": _l("Turtle"),
    "tiger-face": _l("Tiger"),
    "rabbit-face": _l("Rabbit"),
    "spouting-whale": _l("Whale"),
    "honeybee": _l("Bee"),
    "pig-face": _l("Pig"),
    "hedgehog": _l("Hedgehog"),
    "cat-face": _l("Cat"),
    "dog-face": _l("Dog"),
    "parrot": _l("Parrot"),
    "lady-beetle": _l("Ladybird"),
    "t-rex": _l("Dinosaur"),
    "robot": _l("Robot"),
    "sloth": _l("Sloth"),
    "butterfly": _l("Butterfly"),
}


class Person(Struct, frozen=True):
    """A player as screens show them, safe to keep after the database session has closed."""

    id: str
    name: str
    colour: int
    picture: str

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(player.id, player.name, player.colour, player.picture)


def least_used(options: Sequence[T], taken: Sequence[T]) -> T:
    return min(options, key=taken.count)
