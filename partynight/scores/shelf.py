"""The games that a group has. Call those that add or rename inside `writing`."""

from flask_babel import gettext as _
from sqlalchemy import delete, exists, select

from partynight.common.limits import NOTE_LENGTH
from partynight.common.refusal import Refusal
from partynight.common.text import fold
from partynight.db.base import db
from partynight.db.names import find_named
from partynight.pictures.store import free_unused_pictures
from partynight.scores.files.records import Scoring
from partynight.scores.models import GameAlias, Result, ShelvedGame, season_games

BY_SCORE: tuple[Scoring, ...] = ("highest", "lowest")


def games_of(group_id: str) -> list[ShelvedGame]:
    query = select(ShelvedGame).filter_by(group_id=group_id).order_by(ShelvedGame.name_key)
    return list(db.session.scalars(query))


def lowest_wins_in(group_id: str) -> frozenset[str]:
    return frozenset(game.name for game in games_of(group_id) if game.scoring == "lowest")


def lowest_wins(game: ShelvedGame) -> bool:
    """Whether the lowest score wins. A game without scores goes by its latest play with some."""
    if game.scoring in BY_SCORE:
        return game.scoring == "lowest"
    query = select(Result.scoring).filter_by(game_id=game.id, deleted_at=None)
    query = query.where(Result.scoring.in_(BY_SCORE)).order_by(Result.number.desc())
    return db.session.scalar(query.limit(1)) == "lowest"


def game_named(group_id: str, name: str) -> ShelvedGame | None:
    return find_named(ShelvedGame, ShelvedGame.name_key, name, ShelvedGame.group_id == group_id)


def shelve(group_id: str, name: str, scoring: Scoring) -> ShelvedGame:
    """The game of this name, added if it is new."""
    if game := game_named(group_id, name):
        return game
    game = ShelvedGame(group_id=group_id, name=name, scoring=scoring)
    db.session.add(game)
    db.session.flush()
    return game


def game_run_as(group_id: str, name: str) -> ShelvedGame | None:
    """The game that the app records as `name`, whatever the group calls it by now."""
    alias = find_named(GameAlias, GameAlias.name_key, name, GameAlias.group_id == group_id)
    return alias.game if alias else None


def shelve_for_app(group_id: str, name: str, scoring: Scoring) -> ShelvedGame:
    if game := game_run_as(group_id, name):
        return game
    game = shelve(group_id, name, scoring)
    db.session.add(GameAlias(group_id=group_id, name_key=fold(name), game=game))
    return game


def rename_game(game: ShelvedGame, name: str) -> None:
    namesake = game_named(game.group_id, name)
    if namesake and namesake is not game:
        raise Refusal(
            _(
                "This group already has a game called %(name)s. "
                "If they are the same game, the owner can merge them.",
                name=namesake.name,
            )
        )
    rename_expansion(game.group_id, game.name, name)
    game.name = name


def rename_expansion(group_id: str, old: str, new: str) -> None:
    """Rename it in the plays that used it, since they list their expansions by name."""
    query = select(Result).filter_by(group_id=group_id)
    for result in db.session.scalars(query.where(Result.expansions.contains(old, autoescape=True))):
        names = (new if name == old else name for name in result.expansions.splitlines())
        if len(renamed := "\n".join(dict.fromkeys(names))) <= NOTE_LENGTH:
            result.expansions = renamed


def is_unused(game: ShelvedGame) -> bool:
    """Whether it is in no season and no play, deleted ones included."""
    plays, seasons = Result.game_id == game.id, season_games.c.game_id == game.id
    return not db.session.scalar(select(exists().where(plays) | exists().where(seasons)))


def remove_from_shelf(game: ShelvedGame) -> None:
    if not is_unused(game):
        raise Refusal(
            _("This game is part of a play or a season, so it can't be removed from the shelf.")
        )
    db.session.execute(delete(GameAlias).filter_by(game_id=game.id))
    db.session.delete(game)
    free_unused_pictures(game.group_id)
