"""Each group's count of writes, by which every process knows that its snapshots are behind."""

from collections.abc import Collection
from contextlib import closing, suppress
from typing import Any

from sqlalchemy import Connection, Engine, select, text

from partynight.core.db import db
from partynight.core.models import Revision

# PostgreSQL tells every process that listens here, when the write commits.
CHANNEL = "partynight"

_READ = "SELECT number FROM revisions WHERE group_id = "
_RAISE = (
    "INSERT INTO revisions (group_id, number, minor) VALUES (:group_id, 1, :minor) "
    "ON CONFLICT (group_id) DO UPDATE "
    "SET number = revisions.number + 1, minor = revisions.minor + :minor RETURNING number"
)
_RAISE_BY_ENGINE = {
    "sqlite": text(_RAISE),
    "postgresql": text(f"{_RAISE}, pg_notify('{CHANNEL}', group_id || ' ' || number)"),
}


def revision_of(group_id: str) -> int:
    # A session that is in use may have a connection, and a request mustn't wait for a second.
    if not db.session.registry.has():
        engine = db.engine
        # After a failure the session tries again, and reports it as it does any other.
        with suppress(engine.dialect.loaded_dbapi.Error):
            return _read_directly(engine, group_id)
    return db.session.scalar(text(f"{_READ}:group_id"), {"group_id": group_id}) or 0


def revisions_of(connection: Connection, group_ids: Collection[str]) -> dict[str, int]:
    query = select(Revision.group_id, Revision.number).where(Revision.group_id.in_(group_ids))
    return dict(connection.execute(query).all())


def raise_revision(group_id: str, *, minor: bool) -> int:
    """Its row stays locked until the commit, so a group's writes take turns."""
    values = {"group_id": group_id, "minor": int(minor)}
    return int(db.session.execute(_RAISE_BY_ENGINE[db.engine.name], values).scalar_one())


def _read_directly(engine: Engine, group_id: str) -> int:
    """Every short poll asks, and a session and its transaction would double the poll's cost."""
    with closing(engine.raw_connection()) as pooled:
        driver: Any = pooled.dbapi_connection
        try:
            if engine.name == "sqlite":
                rows = driver.execute(f"{_READ}?", [group_id]).fetchall()
            else:
                driver.autocommit = True
                rows = driver.execute(f"{_READ}%s", [group_id]).fetchall()
                driver.autocommit = False
        except BaseException:
            pooled.invalidate()
            raise
    return rows[0][0] if rows else 0
