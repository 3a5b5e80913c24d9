"""A play's photo and a game's picture. Call those that change one inside `writing`."""

from flask import g
from flask_babel import gettext as _
from msgspec.structs import replace
from sqlalchemy import select

from partynight.common.edits import EditConflict, conflicting_part
from partynight.db.base import db
from partynight.files.pictures import Converted
from partynight.groups.models import Player
from partynight.groups.trash import keep_pictures
from partynight.pictures.store import free_unused_pictures
from partynight.scores.app_games import app_games
from partynight.scores.corrections import correct, require_not_deleted
from partynight.scores.models import GameAlias, Result, ShelvedGame
from partynight.scores.results import play_of


def set_photo(result: Result, photo: Converted | None, seen: str | None, by: Player) -> None:
    """Give the play this photo, or none. `seen` is the id of the one that the sender was shown."""
    require_not_deleted(result)
    correct(result, replace(play_of(result), picture_id=_stored(result, photo, seen)), by)
    free_unused_pictures(result.group_id)


def set_picture(game: ShelvedGame, picture: Converted | None, seen: str | None) -> None:
    game.picture_id = _stored(game, picture, seen)
    free_unused_pictures(game.group_id)


def own_art(game: ShelvedGame) -> str | None:
    """The bundled picture of a game that the app runs, whatever the group calls it by now."""
    known = app_games()
    by_group = g.setdefault("own_art", {})
    if game.group_id not in by_group:
        query = select(GameAlias.game_id, GameAlias.name_key).filter_by(group_id=game.group_id)
        by_group[game.group_id] = dict(
            db.session.execute(query.where(GameAlias.name_key.in_(known))).all()
        )
    found = known.get(by_group[game.group_id].get(game.id, game.name_key))
    return found.picture if found else None


def _stored(row: Result | ShelvedGame, picture: Converted | None, seen: str | None) -> str | None:
    new = keep_pictures(row.group_id, [picture])[0] if picture else None
    if conflicting_part({"picture": new}, {"picture": seen}, {"picture": row.picture_id}):
        raise EditConflict(
            _("Someone has just changed the picture. To replace theirs, try again."), {}
        )
    return new
