"""The shape of `group.json`. Each list is named for a table, and each field for a column.

Released archives must stay readable, so a field that is added needs a default.
"""

import datetime as dt
from typing import Annotated, Any, Literal, cast

from msgspec import Meta, Raw, Struct, defstruct
from msgspec.structs import fields

from partynight.common import limits
from partynight.common.levels import ADULT, CANNOT_READ
from partynight.common.text import tidy
from partynight.engine.archive_rows import (
    ArchiveRow,
    GameName,
    GameTableRow,
    Id,
    Key,
    Name,
    Named,
    text_of,
)
from partynight.engine.parts.teams import TEAM_KEYS
from partynight.games import GAMES
from partynight.groups.looks import COLOURS
from partynight.scores.files.limits import LAST_PLACE, PLAYERS_IN_A_PLAY
from partynight.scores.files.records import Scoring
from partynight.scores.models import Ranking
from partynight.scores.points import WIN

VERSION = 2

MOST_ROWS = 20_000


Note = Annotated[str, text_of(limits.NOTE_LENGTH)]
Label = Annotated[str, text_of(limits.SIDE_LENGTH)]
Art = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]{0,199}\Z")]
Number = Annotated[int, Meta(ge=0, le=10**9)]
Score = Annotated[float, Meta(ge=-1e20, le=1e20)]
Place = Annotated[int, Meta(ge=1, le=LAST_PLACE)]
Location = Annotated[str, text_of(limits.LOCATION_LENGTH)]
Minutes = Annotated[int, Meta(ge=1, le=limits.PLAY_MINUTES)]
Time = Annotated[dt.datetime, Meta(tz=True)]


class GroupRow(Named):
    time_zone: Key


class PlayerRow(Named):
    colour: Annotated[int, Meta(ge=0, lt=len(COLOURS))]
    picture: Art
    is_owner: bool = False
    retired: bool = False
    level: Annotated[int, Meta(ge=CANNOT_READ, le=ADULT)] | None = None


class DeckRow(Named):
    created_at: Time


class CardRow(ArchiveRow):
    id: Id
    deck_id: Id
    position: Annotated[int, Meta(ge=-(10**9), le=10**9)]
    text: Annotated[str, text_of(limits.CARD_TEXT_LENGTH)] = ""
    artist: Name = ""
    picture_id: Id | None = None
    bundled: Art | None = None

    def __post_init__(self) -> None:
        self.text, self.artist = tidy(self.text), tidy(self.artist)


class GameRow(Named):
    name: GameName
    scoring: Scoring
    is_expansion: bool = False
    picture_id: Id | None = None
    imported_as: GameName | None = None
    wants_rating: bool | None = None
    categories: Annotated[list[Name], Meta(max_length=limits.CATEGORIES)] | None = None
    target: Annotated[int, Meta(ge=1, le=limits.TARGET_SCORE)] | None = None
    team_count: Annotated[int, Meta(ge=0, le=len(TEAM_KEYS))] | None = None


class GameAliasRow(ArchiveRow):
    name_key: Key
    game_id: Id


class PlayerAliasRow(ArchiveRow):
    name_key: Key
    player_id: Id


class SeasonRow(Named):
    first_day: dt.date
    last_day: dt.date
    ranking: Ranking
    least_plays: Number


class SeasonGameRow(ArchiveRow):
    season_id: Id
    game_id: Id


class EveningRow(ArchiveRow):
    id: Id
    date: dt.date
    host_id: Id
    opened_at: Time
    closes_at: Time


class SeatRow(ArchiveRow):
    id: Id
    evening_id: Id
    player_id: Id
    position: Number
    playing: bool = True
    gone: bool = False


class ImportRow(ArchiveRow):
    id: Id
    file_name: Note
    made_at: Time
    new_player_ids: list[Id]
    new_game_ids: list[Id]
    new_season_ids: list[Id]
    player_id: Id | None = None


class DetailsRow(ArchiveRow):
    location: Location = ""
    minutes: Minutes | None = None
    expansions: Note = ""
    starters: tuple[Number, ...] = ()


class ImportOverlapRow(ArchiveRow):
    import_id: Id
    known_keys: list[Key]
    added_details: dict[Key, DetailsRow] | None = None


class ResultRow(ArchiveRow):
    id: Id
    game_id: Id
    date: dt.date
    number: Number
    scoring: Scoring
    recorded_at: Time
    evening_id: Id | None = None
    moderator_id: Id | None = None
    note: Note = ""
    just_for_fun: bool = False
    counts: bool = True
    decided: bool = True
    recorded_by_id: Id | None = None
    deleted_at: Time | None = None
    import_id: Id | None = None
    import_key: Key | None = None
    scores_per_player: bool = False
    location: Location = ""
    minutes: Minutes | None = None
    expansions: Note = ""
    picture_id: Id | None = None


class FinishRow(ArchiveRow):
    player_id: Id | None = None
    won: bool = False
    score: Score | None = None
    place: Place | None = None
    side: Label | None = None
    role: Label | None = None
    started: bool = False


class ResultLineRow(FinishRow, kw_only=True):
    result_id: Id
    position: Annotated[int, Meta(ge=0, lt=PLAYERS_IN_A_PLAY)]
    points: Annotated[int, Meta(ge=0, le=WIN)] = 0


class PlayRow(ArchiveRow):
    """A result as it stood before or after a correction."""

    game_id: Id
    date: dt.date
    finishes: Annotated[list[FinishRow], Meta(min_length=1, max_length=PLAYERS_IN_A_PLAY)]
    scoring: Scoring
    nobody_won: bool = False
    just_for_fun: bool = False
    note: Note = ""
    evening_id: Id | None = None
    moderator_id: Id | None = None
    scores_per_player: bool = False
    location: Location = ""
    minutes: Minutes | None = None
    expansions: Note = ""
    # A photo that has been replaced or removed is in no archive.
    picture_id: Id | None = None


class ChangeRow(ArchiveRow):
    result_id: Id
    number: Number
    made_at: Time
    player_id: Id | None = None
    before: PlayRow | None = None
    after: PlayRow | None = None


class MatchRow(ArchiveRow):
    """A match that is kept for its story or its players' cards. Its game checks its state."""

    id: Id
    evening_id: Id
    number: Number
    game: Key
    result_id: Id | None
    started_at: Time
    state: Raw


class Versioned(Struct):
    format: Literal["partynight-group"]
    version: Annotated[int, Meta(ge=1)]


class Archive(Versioned):
    """The tables that belong to no game. Parents come before the rows that name them."""

    group: GroupRow
    players: Annotated[list[PlayerRow], Meta(max_length=limits.HISTORY_PLAYS)]
    decks: Annotated[list[DeckRow], Meta(max_length=MOST_ROWS)]
    cards: list[CardRow]
    games: Annotated[list[GameRow], Meta(max_length=limits.HISTORY_PLAYS)]
    game_aliases: list[GameAliasRow]
    seasons: Annotated[list[SeasonRow], Meta(max_length=MOST_ROWS)]
    season_games: list[SeasonGameRow]
    evenings: Annotated[list[EveningRow], Meta(max_length=MOST_ROWS)]
    seats: list[SeatRow]
    imports: Annotated[list[ImportRow], Meta(max_length=MOST_ROWS)]
    results: list[ResultRow]
    result_lines: list[ResultLineRow]
    result_changes: list[ChangeRow]
    matches: Annotated[list[MatchRow], Meta(max_length=MOST_ROWS)]
    import_overlaps: list[ImportOverlapRow] = []
    player_aliases: list[PlayerAliasRow] = []

    def tables(self) -> dict[str, list[Any]]:
        return {name: getattr(self, name) for name in ROW_TYPES}

    def game_tables(self) -> dict[str, list[GameTableRow]]:
        return {name: getattr(self, name) for name in GAME_TABLES}


def _list_of(row: Any) -> Any:
    return Annotated[list[row], Meta(max_length=row.most_rows)]


GAME_TABLES = {row.table: row for game in GAMES for row in game.archive_rows}
# They default to empty, since an archive from before a game was added lacks its tables.
_GAME_FIELDS: list[Any] = [(name, _list_of(row), []) for name, row in GAME_TABLES.items()]
WholeArchive = cast(type[Archive], defstruct("WholeArchive", _GAME_FIELDS, bases=(Archive,)))


def _row_type(annotation: Any) -> Any:
    while hasattr(annotation, "__args__"):
        annotation = annotation.__args__[0]
    return annotation


# Each table's kind of row.
ROW_TYPES: dict[str, type[ArchiveRow]] = {
    field.name: _row_type(field.type)
    for field in fields(WholeArchive)
    if field.name not in ("format", "version", "group")
}
