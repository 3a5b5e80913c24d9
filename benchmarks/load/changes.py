"""What one change costs, in bytes for each phone and in the server's CPU, beside the baseline."""

import asyncio
import re
import statistics
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import cycle
from typing import NamedTuple

from benchmarks.load.evenings import Evening, Tap
from benchmarks.load.phones import Log
from benchmarks.load.servers import VERSIONS, Running, laptop

# Gives the taps to make, each with whether it is one to measure.
Taps = AsyncIterator[tuple[Tap, bool]]


class Case(NamedTuple):
    phones: int
    taps: Callable[[Evening], Taps]


class Cost(NamedTuple):
    kilobytes: float
    most_kilobytes: float
    cpu_ms: float


async def _moves(evening: Evening, game: str, names: tuple[str, ...]) -> Taps:
    evening.games, host = cycle([game]), evening.host
    while True:
        # A pause for effect hides every button but the host's Skip.
        if 'id="moment"' in host.stage:
            yield Tap(host, "moves", host.forms("continue")[-1]), False
        else:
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
# A case ends at whichever comes first.
CHANGES, CPU_SECONDS = 150, 5


def report() -> None:
    print("One change: kB for each phone with its headers (the most), and the server's CPU.")
    for name, case in CASES.items():
        figures = []
        for label, version in VERSIONS.items():
            with version(), laptop() as running:
                cost = asyncio.run(_measure(case, running))
            figures.append(
                f"{label}: {cost.kilobytes:5.1f} kB ({cost.most_kilobytes:5.1f}) "
                f"{cost.cpu_ms:6.1f} ms"
            )
        print(f"{name:24}", *figures, sep="   ", flush=True)


async def _measure(case: Case, running: Running) -> Cost:
    evening = Evening(running.url, case.phones, 0, Log())
    await evening.gather()
    sizes: list[int] = []
    seconds: list[float] = []
    async for tap, is_measured in case.taps(evening):
        if not is_measured:
            await evening.tap(tap)
            # Only the host's screen is needed to fill a pad.
            await (
                tap.phone.catch_up() if tap.fields.get("move") == "write" else evening.catch_up()
            )
            continue
        if not seconds:
            await evening.catch_up()
        phase, cpu = evening.host.phase, running.cpu_seconds()
        await _change(evening, tap)
        # A vote that ends the day is a new screen, and no longer one change.
        if evening.host.phase == phase:
            seconds.append(running.cpu_seconds() - cpu)
            sizes += (phone.received for phone in evening.phones)
        if len(seconds) == CHANGES or sum(seconds) > CPU_SECONDS:
            break
    await evening.close()
    return Cost(statistics.mean(sizes) / 1000, max(sizes) / 1000, 1000 * statistics.mean(seconds))


async def _change(evening: Evening, tap: Tap) -> None:
    polls = asyncio.gather(*(phone.poll() for phone in evening.phones))
    # They are held before the tap, as a real table's are.
    await asyncio.sleep(0.005 * len(evening.phones))
    await evening.tap(tap)
    await polls
