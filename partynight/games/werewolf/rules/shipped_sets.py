"""The ready-made sets, and which of them to suggest.

`python -m benchmarks.balance sets` plays each one at the sizes for which it is suggested.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from partynight.games.werewolf.rules.balance import town_chance
from partynight.games.werewolf.rules.role_sets import RoleSet, set_of
from partynight.games.werewolf.rules.roles import LEVELS, N_, PRINTED, Level


class ShippedSet(NamedTuple):
    key: str
    name: str
    best_for: tuple[int, int]  # the fewest and the most in play
    role_set: RoleSet

    @property
    def level(self) -> Level:
        """That of its hardest role."""
        return max((PRINTED[role.key].level for role in self.role_set.roles), key=LEVELS.index)


def _set(key: str, name: str, fewest: int, most: int, cards: str, **options: Any) -> ShippedSet:
    return ShippedSet(key, name, (fewest, most), replace(set_of(*cards.split()), **options))


SIZES = range(5, 25)  # for each of which there is a set at every level
SAFE: dict[str, Any] = {"first_night_victim": False}

SHIPPED = (
#SETS
)


def suggestions(in_play: int) -> list[ShippedSet]:
    """For each level, the set for so many that comes nearest to an even game."""
    fitting = [each for each in SHIPPED if each.best_for[0] <= in_play <= each.best_for[1]]
    fitting.sort(key=lambda each: abs(town_chance(each.role_set, in_play) - 50), reverse=True)
    fairest = {each.level: each for each in fitting}
    return [fairest[level] for level in LEVELS if level in fairest]
