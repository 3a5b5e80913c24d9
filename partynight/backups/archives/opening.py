"""Opening an archive as a new group: reading and checking it, and then storing it."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from flask_babel import gettext as _
from msgspec import Struct
from msgspec.structs import asdict

from partynight.accounts.models import Account
from partynight.backups.archives import records
from partynight.backups.archives.checks import check
from partynight.backups.archives.container import (
    ArchiveZip,
    drawings_of,
    pictures_in,
    story_pictures,
)
from partynight.backups.archives.records import ROW_TYPES, Archive, MatchRow
from partynight.common.clock import now
from partynight.common.limits import MB
from partynight.common.refusal import Refusal
from partynight.common.text import distinct_keys, fold, free_name
from partynight.db.base import Base, db, new_id
from partynight.db.bulk import as_columns, batched, insert_columns
from partynight.engine.archive_rows import ArchiveRow
from partynight.engine.registry import games_by_key
from partynight.evenings.codes import unused_code
from partynight.files.pictures import THUMBNAIL_SIDE, Converted
from partynight.groups.models import Group, Player, known_zones
from partynight.groups.players import players_of
from partynight.pictures.store import new_picture
from partynight.scores.points import Play
from partynight.settings import settings

FreshIds = defaultdict[str, str]

Columns = dict[str, Any]


class CheckedArchive(Struct):
    """An archive that is ready to store. Its ids are new, so it can name no existing row."""

    archive: Archive
    pictures: dict[str, Converted]
    # The pictures that each match holds, by the match's id.
    shown: dict[str, set[str]]
    # Of the file, by which a resent form is known.
    digest: str


def read_archive(data: bytes) -> CheckedArchive:
    """Check an untrusted file, and give its rows new ids. It is slow, and uses no database."""
    package = ArchiveZip(data)
    archive = package.records()
    check(archive)
    drawings = {m.id: set(filter(package.has_picture, drawings_of(m))) for m in archive.matches}
    pictures = package.pictures(pictures_in(archive).union(*drawings.values()))

    fresh: FreshIds = defaultdict(new_id)
    # Rising ids fill each index from left to right, which is several times faster.
    rising = sorted(new_id() for _ in archive.results)
    fresh.update(zip((result.id for result in archive.results), rising, strict=True))
    # A group stores equal pictures once.
    by_bytes: defaultdict[bytes, str] = defaultdict(new_id)
    fresh_pictures = {old: by_bytes[picture.webp] for old, picture in pictures.items()}
    shown = {
        fresh[match.id]: {
            fresh_pictures[each] for each in story_pictures(match) | drawings[match.id]
        }
        for match in archive.matches
    }
    _replace_all_ids(archive, fresh, fresh_pictures)
    renewed = {fresh_pictures[old]: picture for old, picture in pictures.items()}
    return CheckedArchive(archive, renewed, shown, hashlib.sha256(data).hexdigest())


def _replace_all_ids(archive: Archive, fresh: FreshIds, pictures: dict[str, str]) -> None:
    tables = archive.game_tables()
    new_ids = {name: {row.id: fresh[row.id] for row in rows} for name, rows in tables.items()}
    in_states = {seat.id: fresh[seat.id] for seat in archive.seats}
    for name, rows in tables.items():
        in_states |= new_ids[name]
        for row in rows:
            row.replace_ids(new_ids)
    in_states |= pictures
    for match in archive.matches:
        match.state = _state_with_ids(match, in_states)
    for source in archive.imports:
        for ids in (source.new_player_ids, source.new_game_ids, source.new_season_ids):
            ids[:] = [fresh[each] for each in ids]
    for change in archive.result_changes:
        for play in filter(None, (change.before, change.after)):
            for part in (play, *play.finishes):
                _replace_ids([part], type(part), fresh, pictures)
    for name, rows in archive.tables().items():
        _replace_ids(rows, ROW_TYPES[name], fresh, pictures)


def _replace_ids(
    rows: Sequence[ArchiveRow], shape: type[ArchiveRow], fresh: FreshIds, pictures: dict[str, str]
) -> None:
    for field in shape.__struct_fields__:
        if field == "id" or field.endswith("_id"):
            ids = pictures if field == "picture_id" else {}
            for row in rows:
                if old := getattr(row, field):
                    setattr(row, field, ids.get(old) or fresh[old])


def open_archive(checked: CheckedArchive, account: Account, token: str) -> Player:
    """Store the archive as a new group, inside `writing`, and return its owner.

    `token` names the form, so that sending it twice makes one group.
    """
    group_id = hashlib.sha256(f"{account.id} {checked.digest} {token}".encode()).hexdigest()[:16]
    if opened := db.session.get(Group, group_id):
        return opened.owner
    archive = checked.archive
    zone = archive.group.time_zone
    taken = {fold(player.group.name) for player in players_of(account)}
    group = Group(
        id=group_id,
        name=free_name(archive.group.name, taken),
        time_zone=zone if zone in known_zones() else "UTC",
    )
    db.session.add(group)
    db.session.flush()
    _store_pictures(group_id, checked)

    extras = _extra_columns(archive, account)
    for name, rows in archive.tables().items():
        has_group = "group_id" in Base.metadata.tables[name].c
        shared: Columns = {"group_id": group_id} if has_group else {}
        if name in records.GAME_TABLES:
            shared |= records.GAME_TABLES[name].other_columns
        extra = extras.get(name, lambda row: {})
        _insert(name, (asdict(row) | shared | extra(row) for row in rows))
    held = ((match_id, each) for match_id, ids in checked.shown.items() for each in ids)
    _insert("match_pictures", ({"match_id": match, "picture_id": each} for match, each in held))
    return group.owner


def _store_pictures(group_id: str, checked: CheckedArchive) -> None:
    pictures = []
    for picture_id, converted in checked.pictures.items():
        pictures.append(
            new_picture(group_id, hashlib.sha256(converted.webp).hexdigest(), converted)
        )
        pictures[-1].id = picture_id
    # A game may have kept these past the quota.
    in_games = set().union(*checked.shown.values())
    counted = (
        each
        for each in pictures
        if each.id not in in_games or max(each.width, each.height) > THUMBNAIL_SIDE
    )
    if sum(picture.size for picture in counted) > settings().picture_quota_mb * MB:
        raise Refusal(
            _(
                "This archive's pictures are over this server's limit of %(size)d MB for a group,"
                " so nothing was restored. Download it again without the decks.",
                size=settings().picture_quota_mb,
            )
        )
    db.session.add_all(pictures)
    db.session.flush()


def _extra_columns(
    archive: records.Archive, account: Account
) -> dict[str, Callable[[Any], Columns]]:
    """By table, the columns that an archive doesn't hold, or that start afresh."""
    namesakes = (each for each in archive.players if fold(each.name) == fold(account.name))
    me = next(namesakes, None) or next(each for each in archive.players if each.is_owner)
    player_keys = distinct_keys(player.name for player in archive.players)
    game_keys = distinct_keys(game.name for game in archive.games)
    alias_keys = distinct_keys(alias.name_key for alias in archive.game_aliases)
    codes: set[str] = set()

    def code() -> str:
        # A batch's codes aren't in the database yet.
        while (new := unused_code()) in codes:
            pass
        codes.add(new)
        return new

    return {
        "players": lambda player: {
            "name_key": player_keys[player.name],
            "account_id": account.id if player is me else None,
            "is_owner": player is me,
            "retired": player.retired and player is not me,
        },
        "cards": lambda card: {"text_key": fold(card.text)},
        "games": lambda game: {"name_key": game_keys[game.name]},
        "game_aliases": lambda alias: {"name_key": alias_keys[alias.name_key]},
        "evenings": lambda evening: {
            "code": code(),
            "tv_key": code(),
            "closes_at": min(evening.closes_at, now()),
            "ended": True,
        },
        "seats": lambda seat: {"has_phone": seat.player_id == me.id},
        "import_overlaps": lambda overlap: {
            "added_details": msgspec.to_builtins(overlap.added_details)
        },
        "result_changes": lambda change: {
            "before": _in_full(change.before),
            "after": _in_full(change.after),
        },
        "matches": lambda match: {
            "state": bytes(match.state),
            "status": "past" if match.result_id else "abandoned",
            "on_stage": False,
            "options": {},
        },
    }


def _in_full(play: records.PlayRow | None) -> Any:
    return play and msgspec.to_builtins(msgspec.convert(play, Play, from_attributes=True))


def _insert(table_name: str, rows: Iterable[Columns]) -> None:
    for batch in batched(rows):
        insert_columns(Base.metadata.tables[table_name], as_columns(batch))


def _state_with_ids(match: MatchRow, ids: Mapping[str, str]) -> msgspec.Raw:
    """Its state with each of `ids` replaced, wherever the game keeps seats, roles and pictures."""

    def replaced(value: Any) -> Any:
        if isinstance(value, dict):
            return {ids.get(key, key): replaced(each) for key, each in value.items()}
        if isinstance(value, list):
            return [replaced(each) for each in value]
        return ids.get(value, value) if isinstance(value, str) else value

    # Through the game's own type first, which drops whatever it doesn't know.
    known = msgspec.json.encode(games_by_key()[match.game].decode(bytes(match.state)))
    return msgspec.Raw(msgspec.json.encode(replaced(msgspec.json.decode(known))))
