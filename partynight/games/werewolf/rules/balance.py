"""A rough hint of how a role set will play, from weights that are fitted to simulated games.

A role weighs the sum of its parts, so an invented one needs no weight of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import exp, log, sqrt
from typing import Literal

from partynight.games.werewolf.rules.abilities import ANY_NIGHT, EFFECTS, Role
from partynight.games.werewolf.rules.balance_weights import WEIGHTS
from partynight.games.werewolf.rules.role_sets import RoleSet

Balance = Literal["favours_werewolves", "even", "favours_town"]

EVEN = (40, 60)


def balance(role_set: RoleSet, in_play: int) -> Balance:
    return balance_at(town_chance(role_set, in_play))


def balance_at(chance: float) -> Balance:
    if chance < EVEN[0]:
        return "favours_werewolves"
    return "favours_town" if chance > EVEN[1] else "even"


def town_chance(role_set: RoleSet, in_play: int) -> float:
    """The town's chance in percent. It is too rough to show as a number."""
    return 100 * predict(features(role_set, in_play), WEIGHTS)


def predict(amounts: Mapping[str, float], weights: Mapping[str, float]) -> float:
    log_odds = sum(weights.get(name, 0) * amount for name, amount in amounts.items())
    return 1 / (1 + exp(min(-log_odds, 50)))


def features(role_set: RoleSet, in_play: int) -> dict[str, float]:
    """How much the table has of each thing that has a weight."""
    heads, pack = _heads(role_set, in_play), max(role_set.werewolves, 1)
    # One card matters less at a larger table.
    per_card = sqrt(10 / heads)
    amounts: dict[str, float] = defaultdict(float)
    amounts |= {
        "base": 1,
        "table size": log(heads / 10),
        "pack size": log(pack),
        "pack share": pack / heads * 5,
        "odd table": heads % 2 * per_card,
        "safe first night": (not role_set.first_night_victim) * per_card,
    }
    for cards in role_set.cards:
        for part, amount in _parts(cards.role):
            amounts[part] += amount * cards.count * per_card
    return amounts


def _parts(role: Role) -> Iterator[tuple[str, float]]:
    team = "town" if role.side == "town" else "foe"
    if role.side == "werewolves" and not role.hunts:
        yield "helps the pack", 1
    if role.looks_like_werewolf != role.hunts:
        yield "looks innocent" if role.hunts else f"{team} looks guilty", 1
    for ability in role.abilities:
        name = f"{team} {ability.what}" + " by chance" * ability.by_chance
        if ability.when in ANY_NIGHT:
            is_rare = ability.uses or ability.when != EFFECTS[ability.what].whens[0]
            yield name + " in the pack" * (ability.whom == "packmate"), 0.5 if is_rare else 1
        else:
            is_endless = ability.what == "survive" and not ability.uses
            yield f"{name} {ability.when}" + " always" * is_endless, 1


def wrong_votes_allowed(role_set: RoleSet, in_play: int) -> int:
    return max((_heads(role_set, in_play) - 2 * role_set.werewolves - 2) // 2, 0)


def _heads(role_set: RoleSet, in_play: int) -> int:
    """The number of players, plus one for a first night without a victim."""
    return in_play if role_set.first_night_victim else in_play + 1
