"""Fit and check the balance hint, with seeded games of Werewolf.

python -m benchmarks.balance fit     # a game each of many random sets; rewrites the weights
python -m benchmarks.balance check   # the hint against random sets that the fit never saw
python -m benchmarks.balance sets    # the hint against each set where it is suggested
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from statistics import correlation, mean
from time import process_time
from typing import get_args

from benchmarks.balance.fitting import fit, random_table
from benchmarks.balance.simulation import town_wins
from partynight.games.werewolf.rules import balance_weights
from partynight.games.werewolf.rules.balance import Balance, balance_at, features, town_chance
from partynight.games.werewolf.rules.role_sets import RoleSet
from partynight.games.werewolf.rules.shipped_sets import SIZES, suggestions

HEADING = '''"""What each thing adds to the log of the town's odds.

Written by `python -m benchmarks.balance fit`. A "foe" is any role outside the town.
"""

'''
HELD_OUT_SETS = 120


def write_weights(games: int, rng: Random) -> None:
    tables = (random_table(rng) for _ in range(games))
    weights = fit([(features(*table), town_wins(*table, rng)) for table in tables])
    lines = "".join(f'    "{name}": {weight:.2f},\n' for name, weight in weights.items())
    source = f"{HEADING}WEIGHTS: dict[str, float] = {{\n{lines}}}\n"
    Path(balance_weights.__file__).write_text(source, encoding="utf-8")
    print(f"{len(weights)} weights from {games:,} games")


def check_held_out(games: int, rng: Random) -> None:
    tables = [random_table(rng) for _ in range(HELD_OUT_SETS)]
    hinted = [town_chance(*table) for table in tables]
    played = [percent_won(*table, games, rng) for table in tables]
    errors = sorted(abs(hint - won) for hint, won in zip(hinted, played, strict=True))
    step = get_args(Balance).index
    off = Counter(
        abs(step(balance_at(hint)) - step(balance_at(won)))
        for hint, won in zip(hinted, played, strict=True)
    )
    average = mean(played)
    print(f"{len(tables)} sets, {games} games each. The town won {average:.0f}%.")
    print(f"Error in points: mean {mean(errors):.1f}, worst {errors[-1]:.0f}")
    print(f"Always guessing the average: {mean(abs(p - average) for p in played):.1f}")
    print(f"Correlation: {correlation(hinted, played):.2f}")
    print(f"The words: right for {off[0]}, one step off for {off[1]}, opposite for {off[2]}")


def check_suggestions(games: int, rng: Random) -> None:
    played = []
    for in_play in SIZES:
        for key, _, _, role_set in suggestions(in_play):
            played.append(percent_won(role_set, in_play, games, rng))
            hint = town_chance(role_set, in_play)
            print(f"{in_play:>2} {key:<18} hint {hint:.0f}%, won {played[-1]:.0f}%")
    even = sum(balance_at(won) == "even" for won in played)
    print(
        f"The town won {min(played):.0f} to {max(played):.0f}%. {even} of {len(played)} are even."
    )


def percent_won(role_set: RoleSet, in_play: int, games: int, rng: Random) -> float:
    return 100 * mean(town_wins(role_set, in_play, rng) for _ in range(games))


def main() -> None:
    jobs = {
        "fit": (write_weights, 40_000),
        "check": (check_held_out, 100),
        "sets": (check_suggestions, 200),
    }
    parser = argparse.ArgumentParser(description="Fit and check Werewolf's balance hint.")
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--games", type=int, help="in all for the fit, and otherwise for each set")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    job, games = jobs[arguments.job]
    # Each job has a stream of its own, so a check never replays the fit's games.
    job(arguments.games or games, Random(f"{arguments.job} {arguments.seed}"))
    print(f"{process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()
