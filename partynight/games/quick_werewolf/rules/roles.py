"""The roles, and the set of cards for a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from partynight.engine.protocol import DealImpossible

FEWEST_PLAYERS, MOST_PLAYERS = 3, 10
MIDDLE = ("middle1", "middle2", "middle3")

Role = str
# In the night's order, each with the side that it wins with.
SIDES = {
    "werewolf": "werewolves",
    "minion": "werewolves",
    "mason": "town",
    "mystic": "town",
    "robber": "town",
    "switcher": "town",
    "sleepwalker": "town",
    "night_owl": "town",
    "hunter": "town",
    "tanner": "alone",
    "villager": "town",
}
ROLES = tuple(SIDES)
# The cards that join the suggested set at each number of players.
_JOINING = {
    0: ("werewolf", "werewolf", "mystic", "robber", "switcher"),
    6: ("night_owl", "minion"),
    7: ("sleepwalker",),
    8: ("tanner",),
    9: ("mason", "mason"),
    10: ("hunter",),
}


@dataclass
class TooManyCards(DealImpossible):
    most: int
    chosen: int


def suggested(players: int) -> tuple[Role, ...]:
    return tuple(role for size, roles in _JOINING.items() if players >= size for role in roles)


def role_set(chosen: Sequence[Role], players: int) -> tuple[Role, ...]:
    """A card each and three for the middle, in the night's order. Villagers fill up."""
    roles = chosen or suggested(players)
    villagers = ["villager"] * (players + len(MIDDLE) - len(roles))
    return tuple(sorted((*roles, *villagers), key=ROLES.index))
