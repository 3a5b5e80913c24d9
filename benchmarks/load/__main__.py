"""Runs the cases that are named, or all of them. Every server listens on loopback."""

import resource

import click

from benchmarks.load import browsers, changes, polls
from benchmarks.load.crowd import Case, Figures, measure
from benchmarks.load.servers import BASELINE, hosted, laptop, released

CROWDS = {
    "20-whoami": Case(laptop, 1, size=20),
    "20-werewolf": Case(laptop, 1, size=20, first=1),
    "history-1k": Case(laptop, 1, size=20, history=1_000),
    "history-10k": Case(laptop, 1, size=20, history=10_000),
    "250": Case(laptop, 25, idle=True),
    "100": Case(hosted, 10),
    "500": Case(hosted, 50),
    "500-photos": Case(hosted, 50, uploads=True),
    "750": Case(hosted, 75),
    "1000": Case(hosted, 100),
    "1500": Case(hosted, 150),
}
ALSO_WITHOUT_HOLDING = ("20-whoami", "250")
ALSO_AS_RELEASED = ("250", "1000")
OTHERS = {
    "poll": polls.report,
    "start": browsers.report_start,
    "chromium": browsers.report,
    "changes": changes.report,
}
HEADINGS = (
    "case          server  hold  p50 ms  p99 ms  errors  moves/s  CPU %  ms/move  PG %    MB"
    "  view µs"
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*CROWDS, *OTHERS]))
@click.option("--seconds", default=30, type=click.IntRange(5, 600), help="How long a case plays.")
@click.option("--held-only", is_flag=True, help="Leave out the runs with --hold 0.")
def main(names: tuple[str, ...], seconds: int, held_only: bool) -> None:
    # A phone takes two sockets at each end, and the servers inherit the limit.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16384), most_files))
    crowds = [name for name in names or CROWDS if name in CROWDS]
    if crowds:
        print("From a tap to the other phones' fragment. CPU is the app's, in % of one core.")
        print("The last column is an empty Flask view with no server, straight afterwards.")
        print(HEADINGS)
    for name in crowds:
        for hold in (20, 0) if name in ALSO_WITHOUT_HOLDING and not held_only else (20,):
            print(_row(name, hold, measure(CROWDS[name], hold, seconds)), flush=True)
        if name in ALSO_AS_RELEASED:
            with released():
                print(_row(name, 20, measure(CROWDS[name], 20, seconds)), BASELINE, flush=True)
    for name in names or OTHERS:
        if name in OTHERS:
            OTHERS[name]()


def _row(name: str, hold: int, figures: Figures) -> str:
    log, seconds = figures.log, figures.seconds
    notes = [f"{count} x {error}" for error, count in log.errors.items()]
    if figures.idle_share is not None:
        notes.append(f"{figures.idle_share:.1%} of a core with nobody tapping")
    if log.photos:
        notes.append(f"{log.photos} photos")
    return (
        f"{name:14}{CROWDS[name].server.__name__:7}{hold:5}"
        f"{figures.percentile_ms(50):8.0f}{figures.percentile_ms(99):8.0f}{log.errors.total():8}"
        f"{log.moves / seconds:9.1f}{100 * figures.cpu_seconds / seconds:7.0f}"
        f"{1000 * figures.cpu_seconds / log.moves:9.1f}"
        f"{100 * figures.database_cpu_seconds / seconds:6.0f}{figures.megabytes:6.0f}"
        f"{1e6 * polls.empty_view_seconds():9.0f}"
        f"  {'; '.join(notes)}"
    )


main()
