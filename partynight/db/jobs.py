"""Work that takes long and much memory: converting pictures, parsing files, hashing passwords."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from typing import ParamSpec, TypeVar

from flask import Flask, g

from partynight.db.base import release_connection

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10
_large_job = threading.RLock()
_small_jobs = threading.BoundedSemaphore(2)


def init_app(app: Flask) -> None:
    @app.teardown_appcontext
    def end_turn(error: BaseException | None) -> None:
        if g.pop("has_turn", False):
            _large_job.release()


def take_turn() -> None:
    """Wait until no other request has a large job. What this one loads then fits in memory.

    The turn lasts until the request ends, since it keeps what it has read until then.
    """
    if not g.get("has_turn"):
        release_connection()
        _large_job.acquire()
        g.has_turn = True


def run_large_job(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Do a job that may be large, in its turn. It may run in another thread, with no database."""
    release_connection()
    take_turn()
    return _in_a_real_thread(lambda: work(*args, **kwargs))


def run_small_job(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The same for a password or an ordinary picture, which mustn't wait for someone's import."""
    release_connection()
    with _small_jobs:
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
