"""Letting a gunicorn worker stop at once. It would wait for every held poll to run out."""

import os
import signal
from types import FrameType

from flask import Flask

from partynight.core.slow import under_gevent


def init_app(app: Flask) -> None:
    if not (os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn") and under_gevent()):
        return
    begin_stopping = signal.getsignal(signal.SIGTERM)
    if not callable(begin_stopping):
        return
    import gevent

    def stop(number: int, frame: FrameType | None) -> None:
        begin_stopping(number, frame)
        # Closing takes a lock, which a signal handler may not wait for.
        gevent.spawn(app.extensions["wakeups"].close)

    signal.signal(signal.SIGTERM, stop)
