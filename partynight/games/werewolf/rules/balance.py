"""Rough hints for the lobby about how a role set will play."""

from math import sqrt
from typing import Literal

from partynight.games.werewolf.rules.abilities import Role
from partynight.games.werewolf.rules.role_sets import RoleSet
from partynight.games.werewolf.rules.roles import PRINTED

Balance = Literal["favours_werewolves", "even", "favours_town"]

POINTS_FOR_NO_MYSTIC = -15


def balance(role_set: RoleSet, in_play: int) -> Balance:
    chance = town_chance(role_set, in_play)
    if chance < 40:
        return "favours_werewolves"
    return "favours_town" if chance > 60 else "even"


def town_chance(role_set: RoleSet, in_play: int) -> float:
    """The town's chance in percent. It is fitted to simulated games, and too rough to show."""
    heads = _heads(role_set, in_play)
    return (
        100
        - 80 * role_set.werewolves / sqrt(heads)
        - 10 * (heads % 2)
        + sum(weight(cards.role) * cards.count for cards in role_set.cards)
        + (0 if role_set.count(lambda role: role.is_mystic) else POINTS_FOR_NO_MYSTIC)
    )


def weight(role: Role) -> int:
    """A custom role weighs as much as the first built-in one that plays like it, if any does."""
    if role.name is None:
        return PRINTED[role.key].weight
    plays_like = (role.abilities, role.hunts, role.looks_like_werewolf)
    for each in PRINTED.values():
        if (each.role.abilities, each.role.hunts, each.role.looks_like_werewolf) == plays_like:
            return each.weight
    return 0


def wrong_votes_allowed(role_set: RoleSet, in_play: int) -> int:
    return max((_heads(role_set, in_play) - 2 * role_set.werewolves - 2) // 2, 0)


def _heads(role_set: RoleSet, in_play: int) -> int:
    """The number of players, plus one for a first night without a victim."""
    return in_play if role_set.first_night_victim else in_play + 1
