"""Many results, packed so that they take little memory and are quick to insert."""

import zlib
from collections.abc import Iterable, Sequence
from datetime import date

import msgspec
from sqlalchemy import select

from partynight.common.clock import now
from partynight.db.base import Base, db, new_id
from partynight.db.bulk import Columns, as_columns, batched, insert_columns
from partynight.scores.models import Import, Result, ResultChange, ResultLine
from partynight.scores.points import Play, settle
from partynight.scores.results import Row, line_rows, next_number, result_row

_RESULTS, _LINES, _CHANGES = (
    Base.metadata.tables[model.__tablename__] for model in (Result, ResultLine, ResultChange)
)
# Many histories have none of these, and a column that is left to its default costs nothing.
_OPTIONAL = {
    *("location", "minutes", "expansions", "picture_id", "evening_id", "moderator_id"),
    *("started", "side", "role", "place"),
}


class Batch(msgspec.Struct):
    """Some results' rows, by column.

    Undone imports store these, so a column that is renamed must be renamed on unpacking.
    """

    results: Columns
    lines: Columns
    changes: Columns = {}

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), level=1)

    @classmethod
    def unpack(cls, packed: bytes) -> "Batch":
        batch = msgspec.msgpack.decode(zlib.decompress(packed), type=cls)
        # MessagePack has times, but no dates.
        batch.results["date"] = list(map(date.fromisoformat, batch.results["date"]))
        return batch

    @classmethod
    def load(cls, result_ids: Sequence[str]) -> "Batch":
        queries = (
            select(_RESULTS).where(Result.id.in_(result_ids)).order_by(Result.number),
            select(_LINES).where(ResultLine.result_id.in_(result_ids)),
            select(_CHANGES).where(ResultChange.result_id.in_(result_ids)),
        )
        return cls(*(as_columns(db.session.execute(each).mappings().all()) for each in queries))


def pack_plays(keys: Sequence[str], plays: Iterable[Play]) -> list[bytes]:
    """Pack new plays, under their import keys, as batches. Call it before `writing`."""
    # Rising ids fill each index from left to right, which is several times faster.
    ids = sorted(new_id() for _ in keys)
    packed = []
    for some in batched(zip(ids, keys, plays, strict=True)):
        results, lines = [], []
        for result_id, key, play in some:
            settled = settle(play)
            results.append(result_row(play, settled) | {"id": result_id, "import_key": key})
            lines += line_rows(result_id, play, settled)
        packed.append(Batch(_needed_columns(results), _needed_columns(lines)).pack())
    return packed


def _needed_columns(rows: Sequence[Row]) -> Columns:
    columns = as_columns(rows).items()
    return {name: values for name, values in columns if name not in _OPTIONAL or any(values)}


def record_import(source: Import, batches: Iterable[bytes]) -> None:
    """Store an import with its results, in their order. Call inside `writing`.

    Those that are brought back keep their numbers, which order a date's plays, if they are free.
    """
    db.session.add(source)
    db.session.flush()
    following = next_number(source.group_id)
    for batch in map(Batch.unpack, batches):
        count = len(batch.results["id"])
        numbers = batch.results.get("number")
        if not numbers or _any_taken(source.group_id, numbers):
            numbers = list(range(following, following + count))
        following = max(following, max(numbers) + 1)
        batch.results.setdefault("recorded_at", [now()] * count)
        owners = {"group_id": [source.group_id] * count, "import_id": [source.id] * count}
        insert_columns(_RESULTS, batch.results | owners | {"number": numbers})
        insert_columns(_LINES, batch.lines)
        insert_columns(_CHANGES, batch.changes)


def _any_taken(group_id: str, numbers: list[int]) -> bool:
    taken = select(Result.id).where(Result.group_id == group_id, Result.number.in_(numbers))
    return bool(db.session.scalar(select(taken.exists())))
