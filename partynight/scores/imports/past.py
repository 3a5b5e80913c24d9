"""A group's past imports, and undoing one as a whole."""

from collections.abc import Sequence

from flask import abort
from sqlalchemy import Select, delete, exists, func, select

from partynight.core.db import db
from partynight.evenings.models import Seat
from partynight.groups.models import Player
from partynight.scores.models import (
    Game,
    GameAlias,
    Import,
    Result,
    ResultLine,
    Season,
    season_games,
)

# Databases limit how many values one statement takes.
IDS_AT_ONCE = 1_000


def imports_of(group_id: str) -> list[tuple[Import, int]]:
    """The latest first, each with how many of its plays are in the history."""
    plays = select(func.count()).where(Result.import_id == Import.id, Result.deleted_at.is_(None))
    query = select(Import, plays.scalar_subquery()).where(Import.group_id == group_id)
    return list(db.session.execute(query.order_by(Import.made_at.desc())))


def undo_import(group_id: str, import_id: str) -> bool:
    """Remove its plays and seasons, and its players and games unless they have other uses by now.

    False if it was undone already. Call inside `writing`.
    """
    source = db.session.get(Import, import_id)
    if source is None:
        return False
    if source.group_id != group_id:
        abort(404)
    db.session.delete(source)
    db.session.flush()
    for ids in _among(source.new_season_ids, select(Season.id).filter_by(group_id=group_id)):
        db.session.execute(delete(Season).where(Season.id.in_(ids)))
    for ids in _among(source.new_game_ids, _unused_games(group_id)):
        db.session.execute(delete(GameAlias).where(GameAlias.game_id.in_(ids)))
        db.session.execute(delete(Game).where(Game.id.in_(ids)))
    for ids in _among(source.new_player_ids, _unused_players(group_id)):
        db.session.execute(delete(Player).where(Player.id.in_(ids)))
    return True


def _among(added: Sequence[str], removable: Select[str]) -> list[list[str]]:
    ids = list(set(added).intersection(db.session.scalars(removable)))
    return [ids[start : start + IDS_AT_ONCE] for start in range(0, len(ids), IDS_AT_ONCE)]


def _unused_games(group_id: str) -> Select[str]:
    return select(Game.id).where(
        Game.group_id == group_id,
        ~exists().where(Result.game_id == Game.id),
        ~exists().where(season_games.c.game_id == Game.id),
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
