"""The one door through which everything is written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import func, select

from partynight.db.base import db
from partynight.db.locks import KeyedLock
from partynight.realtime.revisions import raise_revision
from partynight.realtime.wakeups import wakeups

# Any number that nothing else in the database locks.
UNGROUPED_LOCK = 0x6E69676874

# SQLite's own waiting sleeps and retries, and PostgreSQL's takes up a connection.
_turns = KeyedLock()


@contextmanager
def writing(
    group_id: str | None = None,
    *,
    minor: bool = False,
    before_waking: Callable[[int], object] | None = None,
) -> Iterator[None]:
    """Write in one transaction, and on success wake the group's polls.

    Rows loaded earlier are read afresh inside the block, so check there what you will change.
    Hash, parse and convert before it, with `run_large_job`. Blocks don't nest.
    A `minor` write only moves a running match on, so snapshots reload nothing else.
    `before_waking` gets the new revision, if any polls are waiting for it.
    """
    if db.session.info.get("writing"):
        raise RuntimeError("writing() would discard the outer block's changes")
    db.session.rollback()
    raised: dict[str, int] = {}
    with _turns.take(None if _has_one_writer() else group_id):
        db.session.info.update(writing=True, raised=raised)
        try:
            _begin(group_id)
            if group_id:
                raised[group_id] = raise_revision(group_id, minor=minor)
            yield
            db.session.commit()
        finally:
            db.session.info.update(writing=False, raised=None)
            db.session.rollback()
    for changed_id, number in raised.items():
        if before_waking and wakeups().is_awaited(changed_id):
            # The write stands, and mustn't be reported as failed. The polls will try again.
            with suppress(Exception):
                before_waking(number)
        wakeups().ring(changed_id, number)


def also_changes(group_id: str) -> None:
    """For a block that finds out only as it goes which group it changes, or how much."""
    db.session.info["raised"][group_id] = raise_revision(group_id, minor=False)


def _begin(group_id: str | None) -> None:
    if _has_one_writer():
        db.session.connection(execution_options={"will_write": True})
    else:
        # The block has to see what was committed while it waited for its lock.
        db.session.connection(execution_options={"isolation_level": "READ COMMITTED"})
        if not group_id:
            db.session.execute(select(func.pg_advisory_xact_lock(UNGROUPED_LOCK)))


def _has_one_writer() -> bool:
    return db.engine.name == "sqlite"
