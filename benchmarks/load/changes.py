"""What one change costs, in bytes for each phone and in the server's CPU, beside the baseline."""

import asyncio
import re
import statistics
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from itertools import count, cycle
from typing import NamedTuple, TypeVar

import aiohttp

from benchmarks.load import bare
from benchmarks.load.evenings import Evening, Tap
from benchmarks.load.line import Line
from benchmarks.load.phones import Log
from benchmarks.load.servers import VERSIONS, Running, cpu_seconds, laptop

T = TypeVar("T")
# Gives the taps to make, each with whether it is one to measure.
Taps = AsyncIterator[tuple[Tap, bool]]


class Case(NamedTuple):
    phones: int
    taps: Callable[[Evening], Taps]


class Change(NamedTuple):
    sizes: list[int]
    cpu_seconds: float


class Cost(NamedTuple):
    kilobytes: float
    most_kilobytes: float
    cpu_ms: float


async def _moves(evening: Evening, game: str, names: tuple[str, ...]) -> Taps:
    evening.games = cycle([game])
    while True:
        tap = evening.next_tap()
        yield tap, tap.fields.get("move") in names


async def _cells(evening: Evening, rounds: int) -> Taps:
    host = evening.host

    def write(scores: dict[str, int]) -> Tap:
        return Tap(host, "moves", host.forms("write")[0] | scores)

    yield Tap(host, "games", {"game": "score_pad", "name": "Rummy"}), False
    seats = re.findall(r'name="typed-1-(\w+)"', host.stage)
    for number in range(1, rounds):
        yield (
            write({f"typed-{number}-{seat}": evening.random.randrange(50) for seat in seats}),
            False,
        )
    # One cell stays empty, so that no new round begins.
    for score, seat in enumerate(cycle(seats[1:])):
        yield write({f"typed-{rounds}-{seat}": score}), True


CASES = {
    "A vote, 12 phones": Case(12, partial(_moves, game="werewolf", names=("vote",))),
    "An answer, 12 phones": Case(12, partial(_moves, game="whoami", names=("yes", "no"))),
    **{
        f"A pad's cell, {seats} x {rounds}": Case(seats, partial(_cells, rounds=rounds))
        for seats, rounds in ((6, 10), (12, 10), (12, 100), (60, 10))
    },
}
# Each server stops at whichever comes first.
CHANGES, CPU_SECONDS = 150, 5
BARE = "bare Flask"


def report() -> None:
    print("One change: kB for each phone with its headers (the most), and the server's CPU.")
    for name, case in CASES.items():
        figures = (
            f"{label}: {cost.kilobytes:5.1f} kB ({cost.most_kilobytes:5.1f}) {cost.cpu_ms:6.1f} ms"
            for label, cost in compare(case).items()
        )
        print(f"{name:24}", *figures, sep="   ", flush=True)


def compare(case: Case) -> dict[str, Cost]:
    with ExitStack() as servers:
        tables = {BARE: _bare_changes(case.phones, *servers.enter_context(bare.served()))}
        for label, version in VERSIONS.items():
            servers.enter_context(version())
            tables[label] = _changes(case, servers.enter_context(laptop()))
        return asyncio.run(_in_turn(tables))


async def _in_turn(tables: dict[str, AsyncGenerator[Change, None]]) -> dict[str, Cost]:
    """The machine's speed drifts from minute to minute, so the servers take turns."""
    made: dict[str, list[Change]] = {label: [] for label in tables}
    for _ in range(CHANGES):
        for label, table in tables.items():
            if sum(each.cpu_seconds for each in made[label]) < CPU_SECONDS:
                made[label].append(await anext(table))
    for table in tables.values():
        await table.aclose()
    return {label: _cost(changes) for label, changes in made.items()}


def _cost(changes: list[Change]) -> Cost:
    sizes = [size for each in changes for size in each.sizes]
    cpu_ms = 1000 * statistics.mean(each.cpu_seconds for each in changes)
    return Cost(statistics.mean(sizes) / 1000, max(sizes) / 1000, cpu_ms)


async def _changes(case: Case, running: Running) -> AsyncGenerator[Change, None]:
    evening = Evening(running.url, case.phones, 0, Log())
    await evening.gather()
    is_caught_up = False
    try:
        async for tap, is_measured in case.taps(evening):
            if not is_measured:
                await evening.tap(tap)
                # Only the host's screen is needed to fill a pad.
                is_caught_up = tap.fields.get("move") != "write"
                await (evening if is_caught_up else tap.phone).catch_up()
                continue
            if not is_caught_up:
                await evening.catch_up()
            is_caught_up, phase, cpu = True, evening.host.phase, running.cpu_seconds()
            await _change([phone.poll() for phone in evening.phones], evening.tap(tap))
            # A vote that ends the day is a new screen, and no longer one change.
            if evening.host.phase == phase:
                sizes = [phone.received for phone in evening.phones]
                yield Change(sizes, running.cpu_seconds() - cpu)
    finally:
        await evening.close()


async def _bare_changes(phones: int, pid: int, port: int) -> AsyncGenerator[Change, None]:
    url = f"http://127.0.0.1:{port}"
    lines = [Line(url) for _ in range(phones)]
    async with aiohttp.ClientSession(url) as http:
        for taps in count():
            cpu = cpu_seconds(pid)
            polls = [line.get(f"/poll?seen={taps}", "") for line in lines]
            answers = await _change(polls, http.post("/tap"))
            yield Change([len(head + body) for head, body in answers], cpu_seconds(pid) - cpu)


async def _change(polls: list[Awaitable[T]], tap: Awaitable[object]) -> list[T]:
    answers = asyncio.gather(*polls)
    # They are held before the tap, as a real table's are.
    await asyncio.sleep(0.005 * len(polls))
    await tap
    return await answers
