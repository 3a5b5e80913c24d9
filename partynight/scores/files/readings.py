"""How a score history can be read, and what reading one gives."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from partynight.files.messages import Message, Skipped
from partynight.scores.files.records import ImportedGroup, ImportedPlay, Scoring

Source = Literal["sheet", "bgstats", "bgg", "partynight"]
# What a sheet's rows are: a play each, the players of a play, its rounds, or its running totals.
RowKind = Literal["plays", "players", "rounds", "totals"]
DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal[".", ","]
TeamScores = Literal["per_player", "per_team"]
# What a column holds. `imports/guesses.py` says each in words, and `sheets/model.py` sorts them.
Field = Literal[
    "date",
    "game",
    "player",
    "scored_players",
    "winner",
    "loser",
    "finisher",
    "player_score",
    "player_place",
    "player_won",
    "score",
    "scores",
    "place",
    "won",
    "side",
    "role",
    "started",
    "anonymous",
    "play",
    "round",
    "table",
    "note",
    "location",
    "duration",
    "expansions",
    "moderator",
    "for_fun",
    "lowest_wins",
    "cooperative",
    "scores_per_player",
    "key",
    "ignore",
]
FIELDS: dict[str, Field] = {field: field for field in get_args(Field)}

_LISTED = 20


class ReadOptions(Struct, frozen=True):
    """How to read a file. None leaves it to be guessed."""

    encoding: str | None = None
    separator: str | None = None
    worksheet: str | None = None
    header: int | None = None  # the header's line, or 0 if there is none
    sideways: bool | None = None  # its columns are read as rows
    rows: RowKind | None = None
    lists: bool | None = None  # a cell may name several players
    columns: dict[int, Field] = {}  # counted from 0; the others are guessed
    owners: dict[int, int] = {}  # for a column about some players, the column that names them
    # The same two, by heading or by number from 1, as the command takes them.
    pointed: tuple[tuple[str, Field, str], ...] = ()
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None  # matters only to scores such as 1,234
    game: str | None = None  # for a sheet with no game column
    date: datetime.date | None = None  # for a sheet with no date column
    lowest_wins: bool = False  # in every game
    lowest_wins_in: frozenset[str] = frozenset()  # in the games with these names
    lowest_on_shelf: frozenset[str] = frozenset()  # the same, for plays that don't say
    team_scores: TeamScores | None = None
    derive_winners: bool = False  # from the scores, for plays that have no winner
    language: str = "en"  # the reader's, whose code page a guess may choose


class ReadChoices(Struct, frozen=True):
    """What a preview can offer. Each is empty where it does not apply."""

    worksheets: tuple[str, ...] = ()
    headers: tuple[tuple[int, str], ...] = ()  # the first rows, each as its line and its text
    columns: tuple[str, ...] = ()  # each column's heading, or its first value
    examples: tuple[str, ...] = ()  # each column's first values
    doubtful_dates: bool = False  # `date_order` matters
    doubtful_score: bool = False  # `decimal_mark` matters
    derivable: int = 0  # how many plays `derive_winners` gives a winner
    team_plays: int = 0  # how many plays `team_scores` applies to


class OpenQuestion(Struct, frozen=True):
    """Something that the file does not say, and the field of `ReadOptions` that answers it."""

    option: Literal["columns", "rows", "date", "game", "date_order"]
    message: Message
    columns: tuple[int, ...] = ()  # those in doubt, of which one has to be set


class ScoreReading(Struct, frozen=True):
    """While there are `questions` there are no plays. `used` has the options as settled."""

    source: Source
    plays: tuple[ImportedPlay, ...] = ()
    lines: tuple[int, ...] = ()  # where each play starts; in JSON and XML, its position
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[Message, ...] = ()
    questions: tuple[OpenQuestion, ...] = ()
    used: ReadOptions = ReadOptions()
    alternatives: ReadChoices = ReadChoices()
    group: ImportedGroup | None = None  # only from partynight's own JSON
    # By game, where the file says so and its plays may differ.
    game_scorings: dict[str, Scoring] = {}

    def with_notes(self, notes: Iterable[Message]) -> Self:
        return replace(self, notes=(*notes, *self.notes))

    def with_alternatives(self, **choices: object) -> Self:
        return replace(self, alternatives=replace(self.alternatives, **choices))


class RawPlay(Struct, frozen=True):
    """A play as its source gives it, not yet tidied or checked."""

    line: int
    play: ImportedPlay
    names_winners: bool = True  # if not, they follow from places or scores
    is_exact: bool = False  # partynight wrote it, so nothing about it is guessed
    says_which_wins: bool = False  # the highest score or the lowest, in this very play
    game_scoring: Scoring | None = None  # how its game is usually scored, if this play may differ
    # The positions of scores such as "86+84+". Keys were first made without them.
    open_sums: tuple[int, ...] = ()


class UnusablePlay(Exception):
    """One row or play cannot be used, and `reason` says why."""

    def __init__(self, template: str, **values: str | int) -> None:
        super().__init__(template)
        self.reason = Message(template, {**values})


def joined(separator: str, messages: Iterable[Message]) -> Message:
    parts = {f"part{number}": message for number, message in enumerate(messages)}
    return Message(separator.join(f"%({name})s" for name in parts), {**parts})


def listed(items: Sequence[object]) -> str:
    """The first few, for a message."""
    return ", ".join(map(str, items[:_LISTED])) + (", …" if len(items) > _LISTED else "")
