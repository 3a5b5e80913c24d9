"""Work that takes long and much memory: converting pictures, parsing files, hashing passwords."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from typing import ParamSpec, TypeVar

from partynight.core.db import db, let_go

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10
# A large photo needs some 300 MB while it is converted.
_places = threading.BoundedSemaphore(2)


def slowly(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Wait for a place, holding no database connection that a poll or a move could use.

    `work` may run in another thread, so it must not use the database.
    """
    if db.session.info.get("writing"):
        raise RuntimeError("slow work would hold up every other write")
    let_go()
    with _places:
        return _in_a_real_thread(lambda: work(*args, **kwargs))


def under_gevent() -> bool:
    monkey = sys.modules.get("gevent.monkey")
    return bool(monkey and monkey.is_module_patched("threading"))


def _in_a_real_thread(work: Callable[[], T]) -> T:
    """Under gevent all requests share one thread, and they would all wait."""
    if not under_gevent():
        return work()
    from gevent.threadpool import ThreadPoolExecutor

    outcome: Future[T] = Future()

    def attempt() -> None:
        _give_way()
        # gevent would print an error that got out, with its message, past the log's filter.
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(copy_context().run, attempt).result()
    return outcome.result()


def _give_way() -> None:
    """Phones come first. Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)
