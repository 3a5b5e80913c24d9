"""Where held polls sleep until their group is written to."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from flask import current_app

MOST_HELD = 256


class Wakeups:
    def __init__(self, most_held: int = MOST_HELD) -> None:
        self.closed = False
        self._free = most_held
        self._lock = threading.Lock()
        self._bells: defaultdict[str, set[threading.Event]] = defaultdict(set)

    @contextmanager
    def listening(self, group_id: str) -> Iterator[threading.Event | None]:
        """A bell that each write to the group sets, or None when no more polls may be held."""
        bell = self._take(group_id)
        try:
            yield bell
        finally:
            if bell:
                self._give_back(group_id, bell)

    def ring(self, group_id: str) -> None:
        with self._lock:
            for bell in self._bells.get(group_id, ()):
                bell.set()

    def close(self) -> None:
        """Release every held poll, so that the server can stop."""
        with self._lock:
            self.closed = True
            groups = list(self._bells)
        for group_id in groups:
            self.ring(group_id)

    def _take(self, group_id: str) -> threading.Event | None:
        with self._lock:
            if self.closed or not self._free:
                return None
            self._free -= 1
            bell = threading.Event()
            self._bells[group_id].add(bell)
            return bell

    def _give_back(self, group_id: str, bell: threading.Event) -> None:
        with self._lock:
            self._free += 1
            self._bells[group_id].discard(bell)
            if not self._bells[group_id]:
                del self._bells[group_id]


def wakeups() -> Wakeups:
    return cast(Wakeups, current_app.extensions["wakeups"])
