"""How long the arbitrary tests run: briefly and seeded, or for --hypothesis-profile=long."""

import signal
import zlib
from contextlib import contextmanager
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings

from tests.long_runs import is_long

LONGER = 20
# Far longer than any of these inputs needs on the slowest machine.
HANG_SECONDS = 60


def try_many(name, examples, strategy, attempt):
    """A long run is seeded afresh each time, unless --hypothesis-seed is given."""

    calls = count()

    @settings(
        max_examples=1 + (examples * LONGER if is_long() else examples),
        # A game deals at random, so a failure can't be replayed to shrink it.
        phases=[Phase.generate],
        # The failing request or file is noted, which says more than what was drawn.
        verbosity=Verbosity.quiet,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def run(drawn):
        # Hypothesis starts with the plainest example, which other tests have covered.
        if next(calls):
            with no_hang():
                attempt(drawn)

    (run if is_long() else seed(zlib.crc32(name.encode()))(run))()


@contextmanager
def noted_on_failure(what):
    try:
        yield
    except BaseException as error:
        error.add_note(f"{what!r:.3000}")
        raise


@contextmanager
def no_hang():
    previous = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("It hung."))
    signal.alarm(HANG_SECONDS)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, previous)
