"""Each group's count of writes, by which every process knows that its snapshots are behind."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select, text

from partynight.db.base import db, read_row
from partynight.db.models import Revision

# PostgreSQL tells every process that listens here, when the write commits.
CHANNEL = "partynight"

_READ = select(Revision.number).where(Revision.group_id == bindparam("group_id"))
_READ_MANY = select(Revision.group_id, Revision.number).where(
    Revision.group_id.in_(bindparam("group_ids"))
)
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
    found = read_row(_READ, group_id=group_id)
    return int(found.number) if found else 0


def revisions_of(connection: Connection, group_ids: Collection[str]) -> dict[str, int]:
    return dict(connection.execute(_READ_MANY, {"group_ids": list(group_ids)}).all())


def raise_revision(group_id: str, *, minor: bool) -> int:
    """Its row stays locked until the commit, so a group's writes take turns."""
    values = {"group_id": group_id, "minor": int(minor)}
    return int(db.session.execute(_RAISE_BY_ENGINE[db.engine.name], values).scalar_one())
