from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.balance.fitting import fit, random_table
from benchmarks.balance.simulation import town_wins
from partynight.games.werewolf.rules.balance import balance, features, town_chance
from partynight.games.werewolf.rules.balance_weights import WEIGHTS
from partynight.games.werewolf.rules.role_sets import CLASSIC, flaws
from partynight.games.werewolf.rules.roles import BUILT_IN, LEVELS, VILLAGER
from partynight.games.werewolf.rules.shipped_sets import SHIPPED, SIZES, suggestions


@pytest.mark.parametrize("shipped", SHIPPED, ids=lambda shipped: shipped.key)
def test_shipped_set_is_playable_at_its_sizes(shipped):
    fewest, most = shipped.best_for
    for in_play in range(fewest, most + 1):
        assert flaws(shipped.role_set, in_play) == ()


def test_every_size_has_a_fair_suggestion_at_each_level():
    for in_play in SIZES:
        assert tuple(each.level for each in suggestions(in_play)) == LEVELS
        assert {balance(each.role_set, in_play) for each in suggestions(in_play)} == {"even"}


def test_shipped_sets_use_every_role():
    used = {role for shipped in SHIPPED for role in shipped.role_set.roles}
    assert used | {VILLAGER} == {*BUILT_IN.values()}


def test_every_part_of_a_built_in_role_has_been_fitted():
    for role in BUILT_IN.values():
        assert features(CLASSIC.with_count(role, 1), 10).keys() <= WEIGHTS.keys()


def test_invented_role_weighs_what_its_parts_do():
    def chance(*keys):
        abilities = tuple(each for key in keys for each in BUILT_IN[key].abilities)
        role = replace(VILLAGER, key="ours", name="Ours", abilities=abilities)
        return town_chance(CLASSIC.with_count(role, 1), 10)

    assert chance("fox") == town_chance(CLASSIC.with_count(BUILT_IN["fox"], 1), 10)
    assert chance("fox", "knight") > chance("fox") > chance() > chance("traitor")


def test_hint_still_tells_simulated_wins_from_losses():
    rng = Random("held out")
    won = {"favours_werewolves": [], "even": [], "favours_town": []}
    for _ in range(400):
        table = random_table(rng)
        won[balance(*table)].append(town_wins(*table, rng))
    low, even, high = (sum(games) / len(games) for games in won.values())
    assert low < 0.4 < even < 0.6 < high


def test_fit_finds_a_planted_weight():
    samples = [
        ({"base": 1, "charm": charm}, n % 4 < 2 + charm) for n in range(2000) for charm in (0, 1)
    ]
    assert fit(samples) == pytest.approx({"base": 0, "charm": 1.1}, abs=0.03)
