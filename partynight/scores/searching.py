"""Searching the shelf and the history. What is typed is only ever compared, as plain text."""

from sqlalchemy import ColumnElement, Select, or_, select

from partynight.common.spelling import search_pattern, unaccented
from partynight.groups.listing import name_contains
from partynight.groups.models import Player
from partynight.scores.app_games import app_games
from partynight.scores.models import Result, ResultLine, ShelvedGame

MOST_WORDS = 8


def game_called(text: str) -> ColumnElement[bool]:
    """Games with this in their name, or in the title that the reader's language gives them."""
    typed = unaccented(text)
    titled = [key for key, game in app_games().items() if typed in unaccented(str(game.title))]
    return or_(name_contains(ShelvedGame.name_key, text), ShelvedGame.name_key.in_(titled))


def matching(plays: Select[Result], group_id: str, search: str) -> Select[Result]:
    """Those that have each word in their game, a player, the location, an expansion or the note."""
    words = search.split(maxsplit=MOST_WORDS - 1)
    return plays.where(*(_mentions(group_id, word) for word in words))


def _mentions(group_id: str, word: str) -> ColumnElement[bool]:
    games = select(ShelvedGame.id).where(ShelvedGame.group_id == group_id, game_called(word))
    players = select(Player.id).filter_by(group_id=group_id)
    players = players.where(name_contains(Player.name_key, word))
    played = select(ResultLine.result_id).where(ResultLine.player_id.in_(players)).correlate(None)
    text = Result.location + "\n" + Result.expansions + "\n" + Result.note
    return or_(
        Result.game_id.in_(games),
        Result.moderator_id.in_(players),
        Result.id.in_(played),
        text.regexp_match(search_pattern(word)),
    )
