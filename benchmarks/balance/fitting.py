"""Random role sets, and the logistic regression that turns their games into weights."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from partynight.games.werewolf.rules.abilities import EFFECTS, Ability, Role, Side
from partynight.games.werewolf.rules.balance import predict
from partynight.games.werewolf.rules.role_sets import RoleCount, RoleSet, flaws
from partynight.games.werewolf.rules.roles import BUILT_IN, MYSTIC, VILLAGER, WEREWOLF

Sample = tuple[Mapping[str, float], bool]

HUNTERS = [role for role in BUILT_IN.values() if role.hunts]
OTHERS = [role for role in BUILT_IN.values() if not role.hunts and role not in (MYSTIC, VILLAGER)]
PARTS = [what for what, effect in EFFECTS.items() if effect.whens and what != "prompt"]
# Pulls the weight of a part that was seldom dealt towards zero.
RIDGE = 4


def random_table(rng: Random) -> tuple[RoleSet, int]:
    """A set such as a group might build, and a number of players for it."""
    in_play = rng.randint(5, 24)
    while True:
        pack = max(round(in_play / 6 + rng.uniform(-0.8, 0.9)), 1)
        roles = [rng.choice(HUNTERS) if rng.random() < 0.5 else WEREWOLF for _ in range(pack)]
        roles += [MYSTIC] * (rng.random() < 0.8)
        roles += rng.sample(OTHERS, rng.randint(0, in_play * 3 // 5))
        roles += [role for role in roles if role.ability("know_kin")]
        roles += [invented_role(rng)] if rng.random() < 0.5 else []
        cards = tuple(RoleCount(role, roles.count(role)) for role in dict.fromkeys(roles))
        role_set = RoleSet(cards, first_night_victim=rng.random() < 0.75)
        if not flaws(role_set, in_play):
            return role_set, in_play


def invented_role(rng: Random) -> Role:
    while True:
        abilities = tuple(
            Ability(what, rng.choice(EFFECTS[what].whens), rng.choice(EFFECTS[what].whoms))
            for what in rng.sample(PARTS, rng.randint(1, 2))
        )
        side: Side = "town" if rng.random() < 0.6 else "werewolves"
        hunts = side == "werewolves" and rng.random() < 0.5
        role = Role("invented", side, hunts, hunts, abilities, name="Invented")
        if not role.flaw:
            return role


def fit(samples: Sequence[Sample], rounds: int = 5) -> dict[str, float]:
    """Newton's method."""
    weights = dict.fromkeys(sorted({name for amounts, _ in samples for name in amounts}), 0.0)
    for _ in range(rounds):
        slope = {name: -RIDGE * weight for name, weight in weights.items()}
        curve = {name: defaultdict(float, {name: RIDGE}) for name in weights}
        for amounts, won in samples:
            chance = predict(amounts, weights)
            for name, amount in amounts.items():
                slope[name] += (won - chance) * amount
                row, spread = curve[name], chance * (1 - chance) * amount
                for other, other_amount in amounts.items():
                    row[other] += spread * other_amount
        weights = {name: weights[name] + step for name, step in _solve(curve, slope).items()}
    return weights


def _solve(rows: Mapping[str, dict[str, float]], totals: dict[str, float]) -> dict[str, float]:
    """Gauss-Jordan elimination, in place. The ridge keeps every pivot above zero."""
    for pivot, pivot_row in rows.items():
        for name, row in rows.items():
            if name != pivot and (factor := row[pivot] / pivot_row[pivot]):
                totals[name] -= factor * totals[pivot]
                for column, value in pivot_row.items():
                    row[column] -= factor * value
    return {name: totals[name] / row[name] for name, row in rows.items()}
