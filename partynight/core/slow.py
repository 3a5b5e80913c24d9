"""Work that takes long and much memory: converting pictures, parsing files, hashing passwords."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from partynight.core.db import db

# A large photo needs some 300 MB while it is converted.
_places = threading.BoundedSemaphore(2)


@contextmanager
def slow_work() -> Iterator[None]:
    """Wait for a place, holding no database connection that a poll or a move could use."""
    if db.session.info.get("writing"):
        raise RuntimeError("slow work would hold up every other write")
    db.session.rollback()
    with _places:
        yield
