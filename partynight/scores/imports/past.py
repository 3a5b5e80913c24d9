"""A group's past and undone imports, and the plays and seasons that more than one holds."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from msgspec import Struct
from sqlalchemy import delete, select

from partynight.common.clock import now
from partynight.common.text import fold
from partynight.db.base import db
from partynight.pictures.store import free_unused_pictures
from partynight.scores.files import records
from partynight.scores.models import Import, Overlap, Result, Season, UndoneImport

KEPT_FOR = timedelta(days=30)


class PastImport(Struct, frozen=True):
    """An import, with counts of its plays that are in the history."""

    source: Import
    plays: int
    shared: int  # another import holds them too, so they would stay
    corrected: int  # of those that would go
    # The files of later imports that didn't note what they have in common with this one.
    may_share: list[str]
    # Whether it gave details to plays that were there already.
    added_details: bool


def imports_of(group_id: str) -> list[PastImport]:
    """The group's imports, the latest first, each with what undoing it would do."""
    staying = {result_id for each in shared_results(group_id).values() for result_id, _ in each}
    plays, shared, corrected = Counter[str | None](), Counter[str | None](), Counter[str | None]()
    results = select(Result.id, Result.import_id, Result.changes.any()).filter_by(
        group_id=group_id, deleted_at=None
    )
    for result_id, import_id, is_corrected in db.session.execute(results):
        plays[import_id] += 1
        shared[import_id] += result_id in staying
        corrected[import_id] += is_corrected and result_id not in staying
    query = select(Import, Overlap.import_id, Overlap.added_details.is_not(None)).outerjoin(Overlap)
    query = query.where(Import.group_id == group_id).order_by(Import.made_at.desc())
    past, without_overlap = [], list[str]()
    for source, has_overlap, added in db.session.execute(query):
        key = source.id
        past.append(
            PastImport(source, plays[key], shared[key], corrected[key], without_overlap, added)
        )
        if not has_overlap:
            without_overlap = [source.file_name, *without_overlap]
    return past


def undone_in(group_id: str) -> list[UndoneImport]:
    """Those that can still be brought back, the latest first."""
    query = select(UndoneImport).where(
        UndoneImport.group_id == group_id, UndoneImport.undone_at > now() - KEPT_FOR
    )
    return list(db.session.scalars(query.order_by(UndoneImport.undone_at.desc())))


def forget_expired(group_id: str) -> None:
    """Delete the undone imports that can't be brought back any more. Call inside `writing`."""
    expired = UndoneImport.undone_at <= now() - KEPT_FOR
    forgetting = delete(UndoneImport).where(UndoneImport.group_id == group_id, expired)
    if db.session.scalars(forgetting.returning(UndoneImport.id)).all():
        free_unused_pictures(group_id)


def game_key(name: str | None) -> str:
    """The key by which an import holds a game with no plays. `name` is as in the file."""
    return f"game:{name or ''}"


def season_keys(season: Season | records.ImportedSeason) -> set[str]:
    """The keys by which a later import recognises a season: its name, and its days."""
    return {f"season:{fold(season.name)}", f"days:{season.first_day}:{season.last_day}"}


def overlaps_in(group_id: str) -> Iterator[tuple[str, list[str]]]:
    """Each import's id and known keys, oldest first, and one at a time since they can be long."""
    query = select(Overlap.import_id, Overlap.known_keys).join(Import).filter_by(group_id=group_id)
    yield from db.session.execute(query.order_by(Import.made_at).execution_options(yield_per=1))


def shared_results(group_id: str) -> dict[str, list[tuple[str, str]]]:
    """By import, those of its results that another import also holds, each with that import."""
    query = select(Result.import_key, Result.id, Result.import_id).where(
        Result.group_id == group_id, Result.import_id.is_not(None)
    )
    unshared = {key: (result_id, owner) for key, result_id, owner in db.session.execute(query)}
    shared: dict[str, list[tuple[str, str]]] = {}
    for import_id, keys in overlaps_in(group_id):
        for key in keys:
            result_id, owner = unshared.get(key, ("", None))
            if owner not in (None, import_id):
                shared.setdefault(owner, []).append((result_id, import_id))
                del unshared[key]
    return shared
