"""A group's rows and pictures, as an archive. One transaction reads them, so they agree."""

from typing import Any

from msgspec import Raw
from sqlalchemy import ColumnElement, select

from partynight.backups.archives import records
from partynight.backups.archives.container import (
    MOST_PICTURES,
    TOO_LARGE,
    pack,
    pictures_in,
    story_pictures,
)
from partynight.backups.archives.records import ROW_TYPES, VERSION, Archive, WholeArchive
from partynight.common.limits import ARCHIVE_BYTES
from partynight.common.refusal import Refusal
from partynight.db.base import Base, db
from partynight.evenings.made_cards import made_cards
from partynight.evenings.match_models import Match
from partynight.groups.models import Group
from partynight.groups.uploads import read_file, translated
from partynight.pictures.models import Picture

# The tables that name no group, each with the column that leads towards it.
PARENTS = {
    "cards": "deck_id",
    "season_games": "season_id",
    "seats": "evening_id",
    "import_overlaps": "import_id",
    "result_lines": "result_id",
    "result_changes": "result_id",
    # Only a finished match has a result. Any other holds secrets.
    "matches": "result_id",
}


def archive_of(group: Group, *, with_decks: bool = True) -> bytes:
    heading = records.GroupRow(group.id, group.name, group.time_zone)
    tables = {name: _rows(name, group.id) for name in ROW_TYPES}
    archive = WholeArchive("partynight-group", VERSION, heading, **tables)
    drawings = _add_made_cards(archive) if with_decks else set()
    for match in archive.matches:
        match.state = Raw(match.state)
    if not with_decks:
        # Their cards' pictures are in the stories too. The results stay.
        archive.decks, archive.cards = [], []
        pictured: list[records.ResultRow | records.GameRow] = [*archive.results, *archive.games]
        for row in pictured:
            row.picture_id = None
        archive.matches = [match for match in archive.matches if not story_pictures(match)]
    return read_file(pack, archive, _pictures(pictures_in(archive) | drawings))


def _add_made_cards(archive: Archive) -> set[str]:
    """Add the matches with no result whose players made cards. Return all such cards' pictures."""
    query = select(Match).join(Match.evening).filter_by(group_id=archive.group.id)
    drawings: set[str] = set()
    # A running match is secret even in a closed evening, which can be reopened.
    for match in db.session.scalars(query.where(Match.status != "running").order_by(Match.id)):
        cards = made_cards(match)
        drawings.update(card.picture for card in cards if card.picture)
        if cards and match.result_id is None:
            values = {name: getattr(match, name) for name in records.MatchRow.__struct_fields__}
            archive.matches.append(records.MatchRow(**values))
    return drawings


def _rows(name: str, group_id: str) -> list[Any]:
    table, shape = Base.metadata.tables[name], ROW_TYPES[name]
    names = shape.__struct_fields__
    query = select(*table.c[names]).where(*_in_group(name, group_id)).order_by(*table.primary_key)
    return [shape(**dict(zip(names, row, strict=True))) for row in db.session.execute(query)]


def _in_group(name: str, group_id: str) -> list[ColumnElement[bool]]:
    table = Base.metadata.tables[name]
    # Deleted results stay in the history. Anything else that is deleted only waits for an undo.
    waits = "deleted_at" in table.c and "deleted_at" not in ROW_TYPES[name].__struct_fields__
    kept: list[ColumnElement[bool]] = [table.c.deleted_at.is_(None)] if waits else []
    if name not in PARENTS:
        return [table.c.group_id == group_id, *kept]
    (key,) = table.c[PARENTS[name]].foreign_keys
    parents = select(key.column).where(*_in_group(key.column.table.name, group_id))
    return [key.parent.in_(parents), *kept]


def _pictures(ids: set[str]) -> dict[str, bytes]:
    """Read these pictures one at a time, so that too many are refused before memory fills."""
    pictures, size = {}, 0
    for picture_id in sorted(ids):
        webp = db.session.scalars(select(Picture.image).filter_by(id=picture_id)).one()
        pictures[picture_id] = webp
        size += len(webp)
        if size > ARCHIVE_BYTES or len(ids) > MOST_PICTURES:
            raise Refusal(translated(TOO_LARGE))
    return pictures
