"""Undoing an import as a whole. All that it held is kept in a snapshot, for `restoring`."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

import msgspec
from flask import abort
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Select, delete, exists, func, select, update

from partynight.db.base import db
from partynight.db.bulk import batched
from partynight.evenings.models import Seat
from partynight.groups.models import Group, Player
from partynight.scores.corrections import play_in
from partynight.scores.files import records
from partynight.scores.imports.batches import Batch
from partynight.scores.imports.details import Details, remove_details
from partynight.scores.imports.past import (
    forget_expired,
    game_key,
    overlaps_in,
    season_keys,
    shared_results,
)
from partynight.scores.models import (
    GameAlias,
    Import,
    Overlap,
    Result,
    ResultChange,
    ResultLine,
    Season,
    ShelvedGame,
    UndoneImport,
    UndonePhoto,
    season_games,
)
from partynight.scores.seasons import seasons_of
from partynight.scores.sharing.exporting import extras_of
from partynight.scores.shelf import games_of

ID_COLUMNS = ("game_id", "player_id", "moderator_id", "recorded_by_id")


class ImportSnapshot(Struct, frozen=True):
    """An undone import as it is stored. So that old ones open, a new field needs a default."""

    made_at: datetime
    batches: list[bytes]
    # The players, games and seasons that it added or that its plays name.
    extras: records.ImportedGroup
    # By their names in `extras`.
    player_ids: dict[str, str]
    game_ids: dict[str, str]
    # None for an import that didn't note them.
    known_keys: list[str] | None
    # How many plays the undo took away.
    removed: int = 0
    # What it added to plays that were there already.
    details: Details = {}


class PackedPlays(Struct, frozen=True):
    """An import's own results and those that it shares. Packing them is the slow part."""

    result_ids: list[str]
    corrections: int
    named_ids: set[str]
    batches: list[bytes]


def pack_import(source: Import) -> PackedPlays:
    result_ids, named, batches = _result_ids(source), set[str](), []
    for some in batched(result_ids):
        batch = Batch.load(some)
        named |= _named_in(batch)
        batches.append(batch.pack())
    return PackedPlays(result_ids, _corrections_in(source.group_id), named, batches)


def _snapshot_of(source: Import, packed: PackedPlays | None) -> ImportSnapshot:
    """All that the import holds. `packed` saves time under the lock, if it is still current."""
    players = db.session.get_one(Group, source.group_id).players
    games = games_of(source.group_id)
    if not (packed and _is_current(packed, source, {each.id for each in (*players, *games)})):
        packed = pack_import(source)
    known_keys = _known_keys(source)
    held = set(known_keys or ())
    seasons = [
        season
        for season in seasons_of(source.group_id)
        if season.id in source.new_season_ids or season_keys(season) & held
    ]
    wanted = packed.named_ids.union(source.new_player_ids, source.new_game_ids)
    wanted.update(game.id for season in seasons for game in season.games)
    wanted.update(game.id for game in games if game_key(game.imported_as) in held)
    added = db.session.scalar(select(Overlap.added_details).filter_by(import_id=source.id))
    players = [player for player in players if player.id in wanted]
    games = [game for game in games if game.id in wanted]
    return ImportSnapshot(
        source.made_at,
        packed.batches,
        extras_of(source.group_id, players, games, seasons),
        {player.name: player.id for player in players},
        {game.name: game.id for game in games},
        known_keys,
        details=msgspec.convert(added or {}, Details),
    )


def _known_keys(source: Import) -> list[str] | None:
    return db.session.scalar(select(Overlap.known_keys).filter_by(import_id=source.id))


def _result_ids(source: Import) -> list[str]:
    shared = set(_known_keys(source) or ())
    query = select(Result.id, Result.import_id, Result.import_key).filter_by(
        group_id=source.group_id
    )
    rows = db.session.execute(query.order_by(Result.number))
    return [result_id for result_id, owner, key in rows if owner == source.id or key in shared]


def _corrections_in(group_id: str) -> int:
    query = select(func.count()).select_from(ResultChange).join(Result).filter_by(group_id=group_id)
    return db.session.scalars(query).one()


def _is_current(packed: PackedPlays, source: Import, present_ids: set[str]) -> bool:
    """Whether the plays are as packed. Only a correction or a merge can change one."""
    return (
        packed.named_ids <= present_ids
        and packed.corrections == _corrections_in(source.group_id)
        and packed.result_ids == _result_ids(source)
    )


def _named_in(batch: Batch) -> set[str]:
    """The ids of its players and games, in its corrections too."""
    named: set[str | None] = set()
    for table in (batch.results, batch.lines, batch.changes):
        named.update(*(table.get(name, ()) for name in ID_COLUMNS))
    versions = (*batch.changes.get("before", ()), *batch.changes.get("after", ()))
    for play in filter(None, map(play_in, versions)):
        named.update([play.game_id], play.player_ids)
    return set(filter(None, named))


def import_in(group_id: str, import_id: str) -> Import | None:
    source = db.session.get(Import, import_id)
    if source and source.group_id != group_id:
        abort(404)
    return source


def undo_import(group_id: str, import_id: str, packed: PackedPlays | None = None) -> bool:
    """Remove the plays and seasons that no other import holds, and the players and games that it
    added unless they have other uses by now. False if it was undone already.

    Call inside `writing`, and `pack_import` before it.
    """
    if (source := import_in(group_id, import_id)) is None:
        return False
    snapshot = _snapshot_of(source, packed)
    new_owners = [*_hand_over_plays(source), *_hand_over_seasons(source)]
    _hand_over_games(source)
    removed = db.session.scalars(select(func.count()).where(Result.import_id == source.id)).one()
    content = msgspec.msgpack.encode(replace(snapshot, removed=removed))
    db.session.add(
        UndoneImport(id=source.id, group_id=group_id, file_name=source.file_name, snapshot=content)
    )
    _keep_photos(source)
    db.session.delete(source)
    db.session.flush()
    remove_details(group_id, snapshot.details)
    _remove_unused(source)
    # Undoing those imports too should leave nothing behind.
    for owner in new_owners:
        owner.new_player_ids = sorted({*owner.new_player_ids, *source.new_player_ids})
        owner.new_game_ids = sorted({*owner.new_game_ids, *source.new_game_ids})
    forget_expired(group_id)
    return True


def _hand_over_plays(source: Import) -> Iterator[Import]:
    """Give each play that another import also holds to that import, and yield those imports."""
    by_owner = defaultdict(list)
    for result_id, owner_id in shared_results(source.group_id).get(source.id, ()):
        by_owner[owner_id].append(result_id)
    for owner_id, result_ids in by_owner.items():
        for ids in batched(result_ids):
            db.session.execute(update(Result).where(Result.id.in_(ids)).values(import_id=owner_id))
        yield db.session.get_one(Import, owner_id)


def _hand_over_seasons(source: Import) -> Iterator[Import]:
    seasons = [each for each in seasons_of(source.group_id) if each.id in source.new_season_ids]
    if not seasons:
        return
    owner_ids: dict[str, str] = {}
    for import_id, keys in overlaps_in(source.group_id):
        held = set(keys) if import_id != source.id else set()
        for season in seasons:
            if season_keys(season) & held:
                owner_ids.setdefault(season.id, import_id)
    source.new_season_ids = [each.id for each in seasons if each.id not in owner_ids]
    for season_id, owner_id in owner_ids.items():
        owner = db.session.get_one(Import, owner_id)
        owner.new_season_ids = [*owner.new_season_ids, season_id]
        yield owner


def _hand_over_games(source: Import) -> None:
    """Give each game with no plays to another import whose file also has it, if there is one."""
    added = set(source.new_game_ids)
    ids = {game_key(g.imported_as): g.id for g in games_of(source.group_id) if g.id in added}
    moves = [
        (import_id, [ids.pop(key) for key in keys if key in ids])
        for import_id, keys in overlaps_in(source.group_id)
        if import_id != source.id
    ]
    for import_id, game_ids in moves:
        owner = db.session.get_one(Import, import_id)
        owner.new_game_ids = [*owner.new_game_ids, *game_ids]
        added.difference_update(game_ids)
    source.new_game_ids = sorted(added)


def _keep_photos(source: Import) -> None:
    query = select(Result.picture_id).where(
        Result.import_id == source.id, Result.picture_id.is_not(None)
    )
    photos = db.session.scalars(query.distinct()).all()
    db.session.add_all(UndonePhoto(import_id=source.id, picture_id=each) for each in photos)


def _remove_unused(source: Import) -> None:
    for ids in batched(source.new_season_ids):
        db.session.execute(delete(Season).where(Season.id.in_(ids)))
    games = db.session.scalars(_unused_games(source.group_id))
    for ids in batched(set(source.new_game_ids).intersection(games)):
        db.session.execute(delete(GameAlias).where(GameAlias.game_id.in_(ids)))
        db.session.execute(delete(ShelvedGame).where(ShelvedGame.id.in_(ids)))
    players = db.session.scalars(_unused_players(source.group_id))
    for ids in batched(set(source.new_player_ids).intersection(players)):
        db.session.execute(delete(Player).where(Player.id.in_(ids)))


def _unused_games(group_id: str) -> Select[str]:
    return select(ShelvedGame.id).where(
        ShelvedGame.group_id == group_id,
        ShelvedGame.picture_id.is_(None),
        ~exists().where(Result.game_id == ShelvedGame.id),
        ~exists().where(season_games.c.game_id == ShelvedGame.id),
    )


def _unused_players(group_id: str) -> Select[str]:
    return select(Player.id).where(
        Player.group_id == group_id,
        Player.account_id.is_(None),
        ~Player.is_owner,
        ~exists().where(ResultLine.player_id == Player.id),
        ~exists().where(Result.moderator_id == Player.id),
        ~exists().where(Seat.player_id == Player.id),
    )
