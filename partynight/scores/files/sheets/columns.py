"""Guessing what a column holds, from its own heading and cells."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from partynight.files.tables import Row
from partynight.scores.files.dates import is_date
from partynight.scores.files.names import VERSUS, folded, scored_names, split_names
from partynight.scores.files.readings import FIELDS, Field
from partynight.scores.files.sheets.headings import Heading, heading_of, is_summary
from partynight.scores.files.sheets.model import seat_columns
from partynight.scores.files.values import BLANKS, DRAWS, flag_of, place_of, score_of, scores_of

SAMPLE = 200

_NAMING_KINDS = ("player", "players", "partner", "opponent", "colour", "loser")
_CHESS = {"1-0", "0-1", *DRAWS}


class Column(Struct, eq=False):
    index: int
    heading: Heading
    cells: list[str]  # of the first rows
    values: list[str] = []  # the first that are not blank
    field: Field = "ignore"
    chosen: bool = False

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether it has values, and at least half of them pass the test."""
        passed = sum(bool(test(value)) for value in self.values)
        return passed > 0 and passed >= len(self.values) / 2

    @property
    def is_text(self) -> bool:
        return self.mostly(_is_text)

    @property
    def is_free(self) -> bool:
        return self.field == "ignore" and not self.chosen

    @property
    def names(self) -> set[str]:
        return {folded(name) for cell in self.values for name in (cell, *split_names(cell))}


def sample(headings: Sequence[str], body: list[Row]) -> list[Column]:
    """It looks at every row, since a player may have joined late."""
    columns = [
        Column(index, heading_of(text), [row.cell(index) for row in body[:SAMPLE]])
        for index, text in enumerate(headings)
    ]
    for row in body:
        for column, cell in zip(columns, row.cells, strict=False):
            is_wanted = cell and len(column.values) < SAMPLE and cell != column.heading.text
            if is_wanted and folded(cell) not in BLANKS:
                column.values.append(cell)
    return columns


def having(columns: list[Column], *fields: Field) -> list[Column]:
    return [column for column in columns if column.field in fields]


def seated(columns: list[Column]) -> list[Column]:
    return [columns[index] for index in seat_columns([column.field for column in columns])]


def settle(columns: list[Column], field: Field) -> None:
    """Change the guess for these columns. What a person has chosen stays."""
    for column in columns:
        column.field = column.field if column.chosen else field


def is_number(cell: str) -> bool:
    return score_of(cell) is not None


def is_flag(cell: str) -> bool:
    return flag_of(cell) is not None


def field_of(column: Column) -> Field:
    heading, kind, values = column.heading, column.heading.kind, column.values
    named: Field = FIELDS.get(kind, "ignore") if heading.is_exact else "ignore"
    if not values:
        return "ignore" if kind in ("date", "game", "play") else named
    if kind == "date" or column.mostly(
        lambda v: is_date(v) and (kind == "day" or not is_number(v))
    ):
        return named if kind == "note" else "date"
    if counted := _counted(column):
        return counted
    if place_of(heading.text) and kind != "winner" and column.is_text:
        return "player" if heading.text.isdecimal() else "finisher"
    if kind in (*_NAMING_KINDS, "score", "result", "") and column.mostly(
        lambda cell: scored_names(cell)[1:]
    ):
        return "scored_players"
    if kind == "play" and column.mostly(VERSUS.search):
        return "player"
    if kind in ("score", "result", "game", "") and column.mostly(scores_of):
        return "winner" if {*map(folded, values)} <= _CHESS and kind != "score" else "scores"
    if heading.could_be_a_name and kind == "winner" and not column.is_text:
        return "ignore"
    if kind in ("won", "winner", "result"):
        return _outcome(column)
    if kind in _NAMING_KINDS:
        holds_names = column.is_text or (named == "player" and not column.mostly(is_number))
        holds_names |= heading.is_id and kind == "loser"
        return ("loser" if kind == "loser" else "player") if holds_names else "ignore"
    match kind:
        case "place" if not column.mostly(place_of):
            is_numbered = heading.whose and heading.whose[0].isdecimal()
            return "finisher" if is_numbered else "location" if heading.is_exact else "ignore"
        case "score" | "place" if column.mostly(is_number) or column.mostly(place_of):
            return FIELDS[kind]
        case "started" if not all(map(is_flag, values)):
            return "ignore"
        case "role" | "side" if not column.mostly(is_number):
            return FIELDS[kind]
    return named


def _is_text(cell: str) -> bool:
    is_mark = is_flag(cell) and len(cell) > 1
    return any(map(str.isalpha, cell)) and not (is_mark or is_date(cell) or place_of(cell))


def _counted(column: Column) -> Field | None:
    """Whether it counts rounds or plays: "Round 1", "Game 2", or 1, 2, 3 under "Game"."""
    values = [value for value in column.values if not is_summary(value)]
    if column.heading.kind == "game" and values[:1] == ["1"] and all(map(str.isdecimal, values)):
        return "play"
    if column.heading.kind == "game":
        return None
    kinds = {heading_of(value).kind if value[-1].isdecimal() else "" for value in values}
    return "round" if kinds == {"round"} else "play" if kinds in ({"game"}, {"play"}) else None


def _outcome(column: Column) -> Field:
    """Whether "Won" or "Winner" holds ticks, names, places or scores. Only its cells can say."""
    kind, flags = column.heading.kind, [*map(is_flag, column.values)]
    if kind != "winner" and not all(flags):
        if column.mostly(is_number):
            return "score" if kind == "result" else "won" if column.heading.is_exact else "ignore"
        if column.mostly(place_of):
            return "place"
    decided = [is_flag(cell) for cell in column.values if folded(cell) not in DRAWS]
    if 2 * sum(decided) > len(decided):
        return "won"
    is_names = column.heading.is_exact or (kind == "winner" and column.is_text)
    return "winner" if is_names else "ignore"
