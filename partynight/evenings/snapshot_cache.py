"""Keeping each evening's snapshot up to date, with one load per revision in each process."""

from threading import Lock
from typing import cast

from cachetools import FIFOCache
from flask import abort, current_app

from partynight.db.base import db, release_connection
from partynight.db.locks import KeyedLock
from partynight.db.writes import writing
from partynight.evenings.codes import evening_with_tv_key
from partynight.evenings.matches import apply_deadline
from partynight.evenings.models import Evening
from partynight.evenings.sketches import pictures_on_pads
from partynight.evenings.snapshot import Snapshot, load_snapshot
from partynight.evenings.table import apply_succession
from partynight.realtime.revisions import revision_of
from partynight.realtime.wakeups import wakeups

MOST_CACHED = 500

_loading = KeyedLock()
_cache_lock = Lock()


def current_snapshot(evening_id: str) -> Snapshot:
    """As the database has it now. While nothing has changed, that takes one query."""
    known = _cached(evening_id) or snapshot_at(evening_id, 0)
    revision = revision_of(known.room.group_id)
    if known.revision and not revision:
        # The group has been deleted, and its count of writes with it.
        with _cache_lock:
            _cache().pop(evening_id, None)
        abort(404)
    return _on_time(known if known.revision >= revision else snapshot_at(evening_id, revision))


def heard_snapshot(evening_id: str) -> Snapshot:
    """As of the last write that this process has heard of, which only a held poll can rely on."""
    known = _cached(evening_id)
    revision = wakeups().newest(known.room.group_id) if known else 0
    return _on_time(
        known if known and known.revision >= revision else snapshot_at(evening_id, revision)
    )


def snapshot_at(evening_id: str, revision: int) -> Snapshot:
    """Load this revision or a later one, once for all the phones that a move wakes."""
    # Whoever is loading may need the connection, and must read after the write.
    release_connection()
    with _loading.take(evening_id):
        known = _cached(evening_id)
        if known is None or known.revision < revision:
            known = load_snapshot(evening_id, known)
            release_connection()
            with _cache_lock:
                _cache()[evening_id] = known
        return known


def evening_on_tv(key: str) -> str:
    """The id of the evening that last had this key. `tv_stage` checks that it still has."""
    with _cache_lock:
        for snapshot in _cache().values():
            if snapshot.tv_key == key:
                return snapshot.room.evening_id
    return (evening_with_tv_key(key) or abort(404)).id


def _on_time(snapshot: Snapshot) -> Snapshot:
    """Apply a deadline that has passed. With no scheduler, the first request to see it does."""
    if not snapshot.is_due:
        return snapshot
    evening_id, group_id = snapshot.room.evening_id, snapshot.room.group_id
    release_connection()
    with _loading.take(evening_id):
        # Every phone wakes for a deadline, and one write serves them all.
        if (_cached(evening_id) or snapshot).is_due:
            # Another process may have stored strokes that this one has not heard of.
            drawings = pictures_on_pads(snapshot_at(evening_id, revision_of(group_id)))
            with writing(group_id):
                evening = db.get_or_404(Evening, evening_id)
                apply_succession(evening)
                apply_deadline(evening, drawings)
        return snapshot_at(evening_id, wakeups().newest(group_id))


def _cached(evening_id: str) -> Snapshot | None:
    with _cache_lock:
        return _cache().get(evening_id)


def _cache() -> FIFOCache[str, Snapshot]:
    """Drops the snapshot that was loaded longest ago. Hold `_cache_lock` while using it."""
    extensions = current_app.extensions
    if "snapshots" not in extensions:
        extensions["snapshots"] = FIFOCache(MOST_CACHED)
    return cast("FIFOCache[str, Snapshot]", extensions["snapshots"])
