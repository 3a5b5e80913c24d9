"""Where held polls sleep until their group is written to."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

from flask import current_app

Watch = Callable[["Wakeups"], None]


class Wakeups:
    def __init__(self, most_held: int, watch: Watch) -> None:
        """`watch` rings for other processes' writes. It runs in a thread while polls are held."""
        self.closed = False
        self.most_held = most_held
        self._held = 0
        self._watch = watch
        self._watching = False
        self._lock = threading.Lock()
        self._bells: defaultdict[str, set[threading.Event]] = defaultdict(set)
        self._newest: dict[str, int] = {}

    @contextmanager
    def listening(self, group_id: str, after: int) -> Iterator[threading.Event | None]:
        """A bell that each write `after` a revision sets, or None if no more polls may be held."""
        bell = self._take(group_id)
        if bell and self.newest(group_id) > after:
            bell.set()
        try:
            yield bell
        finally:
            if bell:
                self._give_back(group_id, bell)

    def has_room(self) -> bool:
        return not self.closed and self._held < self.most_held

    def is_awaited(self, group_id: str) -> bool:
        return group_id in self._bells

    def ring(self, group_id: str, revision: int) -> None:
        """One write is reported by its own process, by PostgreSQL and by a sweep. It rings once."""
        with self._lock:
            if revision > self.newest(group_id):
                self._newest[group_id] = revision
                for bell in self._bells.get(group_id, ()):
                    bell.set()

    def newest(self, group_id: str) -> int:
        """The highest revision of the group that this process has heard of."""
        return self._newest.get(group_id, 0)

    def groups_to_watch(self) -> list[str]:
        """For the watcher, which must end when there are none. The next held poll starts one."""
        with self._lock:
            self._watching = bool(self._bells)
            return list(self._bells)

    def close(self) -> None:
        """Release every held poll, so that the server can stop."""
        with self._lock:
            self.closed = True
            for bells in self._bells.values():
                for bell in bells:
                    bell.set()

    def _take(self, group_id: str) -> threading.Event | None:
        with self._lock:
            if not self.has_room():
                return None
            if not self._watching:
                threading.Thread(target=self._watch, args=[self], daemon=True).start()
                self._watching = True
            self._held += 1
            bell = threading.Event()
            self._bells[group_id].add(bell)
            return bell

    def _give_back(self, group_id: str, bell: threading.Event) -> None:
        with self._lock:
            self._held -= 1
            self._bells[group_id].discard(bell)
            if not self._bells[group_id]:
                del self._bells[group_id]


def wakeups() -> Wakeups:
    return cast(Wakeups, current_app.extensions["wakeups"])
