"""Lists of games and players that stay short, however many a group has."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import compress

from msgspec import Struct
from sqlalchemy import ColumnElement, and_, exists, func, select

from partynight.db.base import db
from partynight.groups.listing import PAGE_SIZE, Listing, find_by_name
from partynight.groups.models import Player
from partynight.scores.history import LATEST_FIRST
from partynight.scores.models import Result, ResultLine, ShelvedGame
from partynight.scores.searching import game_called
from partynight.web.languages import by_name, game_title

MOST_LISTED = 100
# Past the limit, a list has those that were in this many of the latest plays.
LATEST_PLAYS = 1_000
# A play's form suggests the locations and expansions of this many of the latest plays.
SUGGESTING_PLAYS = 200
MOST_SUGGESTED = 12

IS_PLAYED = (
    exists()
    .where(Result.game_id == ShelvedGame.id, Result.deleted_at.is_(None))
    .correlate(ShelvedGame)
)
# The parts of the shelf that can be shown alone.
SHELF_PARTS = {
    "unplayed": ~IS_PLAYED & ~ShelvedGame.is_expansion,
    "expansions": ShelvedGame.is_expansion.is_(True),
}


class ShelfRow(Struct, frozen=True):
    game: ShelvedGame
    plays: int
    last_played: date | None


class ShortList(Struct, frozen=True):
    games: list[ShelvedGame]
    is_whole: bool


class Suggestions(Struct, frozen=True):
    locations: list[str]
    expansions: list[str]


def shelf_page(
    group_id: str, *conditions: ColumnElement[bool], size: int = PAGE_SIZE
) -> Listing[ShelfRow]:
    """The games that the request's `q` and `page` ask for, the most recently played first."""
    found, paging, search = find_by_name(
        game_called, ShelvedGame.group_id == group_id, *conditions, size=size
    )
    return Listing(_shelf_rows(found, paging.span), paging, search)


def latest_games(group_id: str, *conditions: ColumnElement[bool]) -> list[ShelfRow]:
    return _shelf_rows(and_(ShelvedGame.group_id == group_id, *conditions), slice(0, MOST_LISTED))


def _shelf_rows(found: ColumnElement[bool], span: slice) -> list[ShelfRow]:
    last_played = func.max(Result.date)
    query = (
        select(ShelvedGame, func.count(Result.id), last_played)
        .outerjoin(Result, (Result.game_id == ShelvedGame.id) & Result.deleted_at.is_(None))
        .where(found)
        .group_by(ShelvedGame.id)
        .order_by(
            last_played.desc().nulls_last(),
            func.max(Result.number).desc(),
            ShelvedGame.is_expansion,
            ShelvedGame.name_key,
        )
        .slice(span.start, span.stop)
    )
    return [ShelfRow(*row) for row in db.session.execute(query)]


def parts_of_shelf(group_id: str) -> list[str]:
    """Those of `SHELF_PARTS` that have a game."""
    games = select(ShelvedGame.id).filter_by(group_id=group_id)
    found = db.session.execute(
        select(*(games.where(each).exists() for each in SHELF_PARTS.values()))
    )
    return list(compress(SHELF_PARTS, found.one()))


def suggestions_for(game: ShelvedGame) -> Suggestions:
    """Where the group played lately, and expansions that it used or that are named for the game."""
    query = select(Result.game_id, Result.location, Result.expansions)
    query = query.filter_by(group_id=game.group_id, deleted_at=None).order_by(*LATEST_FIRST)
    plays = db.session.execute(query.limit(SUGGESTING_PLAYS)).all()
    used = [
        name for play in plays if play.game_id == game.id for name in play.expansions.splitlines()
    ]
    shelved = select(ShelvedGame.name).filter_by(group_id=game.group_id, is_expansion=True)
    shelved = shelved.where(
        ShelvedGame.name_key.startswith(game.name_key, autoescape=True), ShelvedGame.id != game.id
    )
    used += db.session.scalars(shelved.order_by(ShelvedGame.name_key).limit(MOST_SUGGESTED))
    locations = dict.fromkeys(play.location for play in plays if play.location)
    return Suggestions(list(locations), list(dict.fromkeys(used))[:MOST_SUGGESTED])


def short_list(
    group_id: str, chosen_ids: Collection[str] = (), *, only_played: bool = False
) -> ShortList:
    """Every game by name, or if there are too many, those played lately and those chosen."""
    by_key = select(ShelvedGame).filter_by(group_id=group_id).order_by(ShelvedGame.name_key)
    if only_played:
        by_key = by_key.where(IS_PLAYED | ShelvedGame.id.in_(chosen_ids))
    first = list(db.session.scalars(by_key.limit(MOST_LISTED + 1)))
    if len(first) <= MOST_LISTED:
        return ShortList(_by_title(first), is_whole=True)
    lately = select(Result.game_id).where(_is_recent(group_id)).order_by(*LATEST_FIRST)
    ids = list(dict.fromkeys([*db.session.scalars(lately), *(game.id for game in first)]))
    listed = by_key.where(ShelvedGame.id.in_([*ids[:MOST_LISTED], *chosen_ids]))
    return ShortList(_by_title(db.session.scalars(listed)), is_whole=False)


def _by_title(games: Iterable[ShelvedGame]) -> list[ShelvedGame]:
    return by_name(games, lambda game: game_title(game.name))


def likeliest_players(group_id: str, players: Sequence[Player]) -> set[str]:
    """The ids of all these, or if there are too many, of those who played most of late."""
    if len(players) > MOST_LISTED:
        query = select(ResultLine.player_id, func.count()).join(Result).where(_is_recent(group_id))
        plays = dict(db.session.execute(query.group_by(ResultLine.player_id)).all())
        players = sorted(players, key=lambda player: -plays.get(player.id, 0))
    return {player.id for player in players[:MOST_LISTED]}


def _is_recent(group_id: str) -> ColumnElement[bool]:
    ids = select(Result.id).filter_by(group_id=group_id, deleted_at=None)
    return Result.id.in_(ids.order_by(*LATEST_FIRST).limit(LATEST_PLAYS))
