"""The one door through which everything is written."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from partynight.core.db import db
from partynight.core.models import Revision
from partynight.core.wakeups import wakeups

# SQLite's own waiting is a sleep-and-retry loop; a lock hands over at once.
_turn = threading.RLock()


@contextmanager
def writing(group_id: str | None = None) -> Iterator[None]:
    """Write in one transaction, and on success wake the group's polls.

    Rows loaded earlier are read afresh inside the block, so check there what you will change.
    Hash, parse and convert before it, with `slowly`. Blocks don't nest.
    """
    if db.session.info.get("writing"):
        raise RuntimeError("writing() would discard the outer block's changes")
    db.session.rollback()
    with _turn:
        db.session.info["writing"] = True
        try:
            db.session.connection(execution_options={"will_write": True})
            if group_id:
                _raise_revision(group_id)
            yield
            db.session.commit()
        finally:
            db.session.info["writing"] = False
            db.session.rollback()
    if group_id:
        wakeups().ring(group_id)


def revision_of(group_id: str) -> int:
    return db.session.scalar(select(Revision.number).filter_by(group_id=group_id)) or 0


def _raise_revision(group_id: str) -> None:
    revision = db.session.get(Revision, group_id, with_for_update=True)
    if revision is None:
        db.session.add(Revision(group_id=group_id, number=1))
    else:
        revision.number += 1
