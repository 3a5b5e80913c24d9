from random import Random

from partynight.games.quick_werewolf import rules
from tests.demo.bot_games import START, play_out, table_of


def test_they_play_whole_matches_that_either_side_can_win():
    reasons = set()
    for seed in range(24):
        table, rng = table_of(3 + seed % 8), Random(seed)
        state = rules.start(table, rules.Options(), (), START, rng)
        ending = rules.view(play_out("quick_werewolf", state, table, rng), None).ending
        reasons.add(ending.verdict.reason)
    assert reasons >= {"werewolf_died", "werewolves_escaped"}
