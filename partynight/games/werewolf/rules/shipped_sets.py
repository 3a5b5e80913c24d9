"""The ready-made sets, and which of them to suggest.

`python -m benchmarks.balance sets` plays each one at the sizes for which it is suggested.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.games.werewolf.rules.balance import town_chance
from partynight.games.werewolf.rules.role_sets import RoleSet, set_of
from partynight.games.werewolf.rules.roles import LEVELS, PRINTED, Level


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

SHIPPED = (
    _set("first_game", N_("First game"), 5, 7, "werewolf mystic", first_night_victim=False),
    _set("sheeps_clothing", N_("Sheep's clothing"), 7, 9, "hidden_wolf mystic hunter"),
    _set("house_calls", N_("House calls"), 8, 11, "werewolf werewolf mystic doctor hunter"),
    _set(
        "town_hall",
        N_("Town hall"),
        9,
        13,
        "werewolf vengeful_wolf mystic apprentice mayor prince elder",
    ),
    _set(
        "night_watch",
        N_("Night watch"),
        13,
        18,
        "werewolf hidden_wolf mystic doctor bodyguard gunner mason mason",
    ),
    _set(
        "market_day",
        N_("Market day"),
        18,
        24,
        "werewolf werewolf werewolf mystic doctor hunter mayor elder",
    ),
    _set("whodunnit", N_("Whodunnit"), 5, 7, "werewolf detective fool"),
    _set("bad_blood", N_("Bad blood"), 7, 9, "werewolf sorcerer mystic cursed vigilante"),
    _set(
        "love_and_poison",
        N_("Love and poison"),
        8,
        13,
        "werewolf werewolf mystic witch cupid hunter",
    ),
    _set(
        "deep_woods",
        N_("Deep woods"),
        9,
        13,
        "werewolf wolf_cub mystic fox bear_keeper scapegoat lycan",
    ),
    _set(
        "trust_nobody",
        N_("Trust nobody"),
        10,
        15,
        "werewolf werewolf mystic doctor minion lycan tanner",
    ),
    _set(
        "under_siege",
        N_("Under siege"),
        14,
        19,
        "great_wolf wolf_mystic mystic knight witch raven silencer diseased angel survivor",
    ),
    _set(
        "full_moon",
        N_("Full moon"),
        16,
        24,
        "werewolf werewolf werewolf mystic doctor witch hunter cupid minion lycan mason mason",
    ),
    _set("light_fingers", N_("Light fingers"), 5, 6, "werewolf mystic thief heir"),
    _set(
        "smoke_and_mirrors",
        N_("Smoke and mirrors"),
        7,
        9,
        "nightmare_wolf mystic false_mystic magician traitor",
    ),
    _set(
        "strange_customs",
        N_("Strange customs"),
        9,
        12,
        "alpha_wolf mystic jailer wanderer cult_leader",
    ),
    _set(
        "lone_hunters",
        N_("Lone hunters"),
        12,
        17,
        "werewolf lone_wolf mystic detective hunter wild_child serial_killer",
    ),
    _set(
        "carnival",
        N_("Carnival"),
        17,
        24,
        "werewolf nightmare_wolf wolf_cub mystic detective bear_keeper jailer magician heir piper",
    ),
)


def suggestions(in_play: int) -> list[ShippedSet]:
    """For each level, the set for so many that comes nearest to an even game."""
    fitting = [each for each in SHIPPED if each.best_for[0] <= in_play <= each.best_for[1]]
    fitting.sort(key=lambda each: abs(town_chance(each.role_set, in_play) - 50), reverse=True)
    fairest = {each.level: each for each in fitting}
    return [fairest[level] for level in LEVELS if level in fairest]
