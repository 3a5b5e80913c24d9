"""How long each scores page takes with years of history: `python -m benchmarks.scores`."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Select, select

from partynight.app import create_app
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.scores.models import Result
from partynight.scores.ratings.replay import skills_after
from partynight.scores.results import play_of, record_play, write_play
from tests.phones import Party
from tests.scores.club import add_history, counting_queries, pages_of

PLAYERS = 150
SMALL, LARGE = 10_000, 100_000
ROUNDS = 5


class Cost(NamedTuple):
    ms: float
    cpu_ms: float
    megabytes: float
    queries: int


def measure(party: Party, url: str, change: Callable[[], None] = lambda: None) -> Cost:
    """`change` runs before each visit, and is not measured."""

    def visit() -> None:
        assert party.host.client.get(url).status_code == 200

    def timed_visit() -> tuple[float, float]:
        change()
        return timed(visit)

    with counting_queries(party.app) as queries:
        visit()
    change()
    tracemalloc.start()
    visit()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    # Keeping the best round evens out whatever else the machine is doing.
    ms, cpu_ms = map(min, zip(*(timed_visit() for _ in range(ROUNDS)), strict=True))
    return Cost(ms, cpu_ms, peak / 1e6, len(queries))


def timed(act: Callable[[], None]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    act()
    return (time.perf_counter() - wall) * 1000, (time.process_time() - cpu) * 1000


def rating_costs(party: Party, url: str) -> dict[str, Cost]:
    """The ratings page when it has plays to rate: all of them, or those from a change on."""
    plays = select(Result).filter_by(game_id=url.split("/")[-2]).limit(1)
    oldest = plays.order_by(Result.date, Result.number)
    latest = plays.order_by(Result.date.desc(), Result.number.desc())

    def add() -> None:
        with party.app.app_context(), writing():
            result = db.session.scalars(latest).one()
            record_play(result.group_id, play_of(result))

    def correct(which: Select[Result]) -> None:
        with party.app.app_context(), writing():
            result = db.session.scalars(which).one()
            play = play_of(result)
            finishes = tuple(replace(each, score=(each.score or 0) + 1) for each in play.finishes)
            write_play(result, replace(play, finishes=finishes))

    changes = {
        "ratings, first view": skills_after.cache_clear,
        "ratings, new play": add,
        "ratings, latest edited": lambda: correct(latest),
        "ratings, oldest edited": lambda: correct(oldest),
    }
    return {name: measure(party, url, change) for name, change in changes.items()}


def costs_with(plays: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        party = Party(create_app(data_dir=folder, hold=0))
        add_history(party, plays, PLAYERS)
        pages = pages_of(party)
        costs = {name: measure(party, url) for name, url in pages.items()}
        costs |= rating_costs(party, pages["ratings"])
        with party.app.app_context():
            db.engine.dispose()
        return costs


def main() -> None:
    small, large = costs_with(SMALL), costs_with(LARGE)
    print(f"{PLAYERS} players, best of {ROUNDS}. Memory is Python's peak during the request.")
    print(f"Targets: under 200 ms at {SMALL:,} plays; at {LARGE:,}, at most 12 times as much.")
    columns = f"{'ms':>7}{'CPU ms':>8}{'MB':>6}{'queries':>8}"
    print(f"{'':23}{f'{SMALL:,} plays':>29}{f'{LARGE:,} plays':>29}{'ratio':>19}")
    print(f"{'':23}{columns}{columns}{'ms':>7}{'CPU':>6}{'MB':>6}")
    for name in small:
        both = "".join(
            f"{cost.ms:7.0f}{cost.cpu_ms:8.0f}{cost.megabytes:6.1f}{cost.queries:8}"
            for cost in (small[name], large[name])
        )
        ms, cpu, memory, _ = (big / few for few, big in zip(small[name], large[name], strict=True))
        print(f"{name:23}{both}{ms:7.1f}{cpu:6.1f}{memory:6.1f}")


if __name__ == "__main__":
    main()
