"""Finding, saving and deleting sets and roles alike. Writers are called inside `writing`."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from flask import abort
from flask_babel import gettext as _
from sqlalchemy import select

from partynight.common.edits import EditConflict, changed_parts, conflicting_part
from partynight.common.refusal import Refusal
from partynight.common.text import fold
from partynight.db.base import db
from partynight.games.werewolf.roles.models import MOST_OF_A_KIND, VersionedRow
from partynight.groups.trash import move_to_trash
from partynight.pictures.store import free_unused_pictures
from partynight.web.languages import by_name

Kind = TypeVar("Kind", bound=VersionedRow)


def all_of(kind: type[Kind], group_id: str) -> list[Kind]:
    rows = db.session.scalars(select(kind).filter_by(group_id=group_id, deleted_at=None))
    return by_name(rows)


def find(kind: type[Kind], group_id: str, row_id: str) -> Kind | None:
    """The row, or None for an unused id. A form gets its id first, so a resend makes no copy."""
    if not re.fullmatch("[0-9a-f]{16}", row_id):
        abort(404)
    row = db.session.get(kind, row_id)
    if row and row.group_id != group_id:
        abort(404)
    return row


def save(
    kind: type[VersionedRow],
    group_id: str,
    row_id: str,
    version: int,
    columns: Mapping[str, object],
) -> None:
    """Save a form that was made from this version of the row. A deleted row comes back."""
    row = find(kind, group_id, row_id)
    wanted = {**columns, "deleted_at": None}
    current = {name: getattr(row, name) for name in wanted} if row else {}
    # Old versions aren't kept, so nothing is known of what an old form showed.
    if row and conflicting_part(wanted, current if row.version == version else {}, current):
        raise _conflict_with(row)
    if changed_parts(current, wanted):
        row = row or kind(id=row_id, group_id=group_id, version=0)
        for name, value in columns.items():
            setattr(row, name, value)
        _save_live(row)
        free_unused_pictures(group_id)


def discard(row: VersionedRow, version: int | None) -> None:
    if row.deleted_at is None:
        _require_version(row, version)
        move_to_trash(row)
        row.version += 1


def restore(row: VersionedRow, version: int | None) -> None:
    if row.deleted_at is not None:
        _require_version(row, version)
        _save_live(row)


def require_free_name(name: str, taken: Iterable[str]) -> None:
    if fold(name) in map(fold, taken):
        raise Refusal(_("There is already one called %(name)s. Names have to differ.", name=name))


def _conflict_with(row: VersionedRow) -> EditConflict:
    if row.deleted_at:
        message = _("Someone deleted this while you were working. Save again to bring it back.")
    else:
        message = _("Someone changed this while you were working. Save again to replace theirs.")
    return EditConflict(message, {"version": row.version}, is_deletion=bool(row.deleted_at))


def _require_version(row: VersionedRow, version: int | None) -> None:
    if row.version != version:
        raise Refusal(
            _("Someone has just changed %(name)s, so it was left as it is.", name=row.name)
        )


def _save_live(row: VersionedRow) -> None:
    """Save the row, out of the trash, if its name is free and its group has room."""
    others = [other for other in all_of(type(row), row.group_id) if other is not row]
    require_free_name(row.name, (other.name for other in others))
    if len(others) >= MOST_OF_A_KIND:
        raise Refusal(
            _("A group can keep %(limit)d of these. Delete one first.", limit=MOST_OF_A_KIND)
        )
    row.deleted_at = None
    row.version += 1
    db.session.add(row)
