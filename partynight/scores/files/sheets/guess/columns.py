"""Guessing what a column holds, from its own heading and cells."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from partynight.files.tables import Row
from partynight.scores.files.dates import is_date
from partynight.scores.files.names import VERSUS, folded, scored_names, split_names
from partynight.scores.files.readings import FIELDS, Field
from partynight.scores.files.sheets.headings import Heading, heading_of, is_summary
from partynight.scores.files.sheets.model import seat_columns
from partynight.scores.files.values import (
    BLANKS,
    DRAWS,
    SEAT_WON,
    is_flag,
    is_number,
    place_of,
    scores_of,
)

SAMPLE = 200


class Column(Struct, eq=False):
    index: int
    heading: Heading
    cells: list[str]  # of the first rows
    values: list[str] = []  # the first that are not blank
    field: Field = "ignore"
    is_chosen: bool = False  # by a person, so no guess may change it

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(value)) for value in self.values) >= len(self.values) > 0

    @property
    def is_text(self) -> bool:
        return self.mostly(_is_text)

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


def unused(columns: list[Column], kind: str) -> list[Column]:
    """Those with cells, under this kind of heading, that the guess has no use for so far."""
    ignored = having(columns, "ignore")
    return [c for c in ignored if c.heading.kind == kind and c.values and not c.is_chosen]


def seated(columns: list[Column]) -> list[Column]:
    return [columns[index] for index in seat_columns([column.field for column in columns])]


def assign(columns: list[Column], field: Field) -> None:
    for column in columns:
        if not column.is_chosen:
            column.field = field


def _is_text(cell: str) -> bool:
    is_mark = is_flag(cell) and len(cell) > 1
    return any(map(str.isalpha, cell)) and not (is_mark or is_date(cell) or place_of(cell))


def _counts(column: Column, *kinds: str) -> bool:
    """Whether its cells are such as "Round 1" and "Round 2"."""
    values = [value for value in column.values if not is_summary(value)]
    return bool(values) and all(v[-1].isdecimal() and heading_of(v).kind in kinds for v in values)


def _is_yes_or_no(column: Column) -> bool:
    flags = [is_flag(cell) for cell in column.values if folded(cell) not in DRAWS]
    return 2 * sum(flags) > len(flags)


def _is_chess(column: Column) -> bool:
    return column.mostly(scores_of) and set(map(folded, column.values)) <= DRAWS.union(*SEAT_WON)


def _is_ordinal(column: Column) -> bool:
    heading = column.heading
    is_numbered = heading.kind == "place" and "".join(heading.whose[:1]).isdecimal()
    return bool(is_numbered or place_of(heading.text)) and column.is_text


_ANY = ()
_NAMES = ("player", "players", "partner", "opponent", "colour")
_OUTCOME = ("won", "winner", "result")
_SCORES = ("score", "result", "unknown")
# The first rule that fits decides: the heading's kind, a test of the column, and its field.
_RULES: tuple[tuple[tuple[str, ...], Callable[[Column], object], Field], ...] = (
    (("note",), lambda c: c.heading.is_exact, "note"),
    (("day",), lambda c: c.mostly(is_date), "date"),
    (_ANY, lambda c: c.mostly(lambda cell: is_date(cell) and not is_number(cell)), "date"),
    # Numbers of plays and rounds.
    (("game",), lambda c: c.values[0] == "1" and c.mostly(str.isdecimal), "play"),
    (_ANY, lambda c: c.heading.kind != "game" and _counts(c, "round"), "round"),
    (_ANY, lambda c: c.heading.kind != "game" and _counts(c, "game", "play"), "play"),
    # Names under "1" and "2", or under "1st" and "2nd".
    (("unknown",), lambda c: c.heading.text.isdecimal() and c.is_text, "player"),
    (_ANY, lambda c: c.heading.kind != "winner" and _is_ordinal(c), "finisher"),
    # Cells with several parts: "Ana (61), Ben (48)", "Ana vs Ben", "1-0" and "21-15".
    ((*_NAMES, *_SCORES), lambda c: c.mostly(lambda v: scored_names(v)[1:]), "scored_players"),
    (("play",), lambda c: c.mostly(VERSUS.search), "player"),
    (("result", "game", "unknown"), _is_chess, "winner"),
    ((*_SCORES, "game"), lambda c: c.mostly(scores_of), "scores"),
    # Under "Won", "Winner" or "Result", only the cells can say what is meant.
    (("winner",), lambda c: c.heading.could_be_a_name and not c.is_text, "ignore"),
    (("result",), lambda c: c.mostly(is_number) and not all(map(is_flag, c.values)), "score"),
    (_OUTCOME, _is_yes_or_no, "won"),
    (("won", "result"), lambda c: c.mostly(place_of) and not c.mostly(is_number), "place"),
    (("won",), lambda c: c.heading.is_exact and c.mostly(is_number), "won"),
    (_OUTCOME, lambda c: c.heading.is_exact, "winner"),
    (("winner",), lambda c: c.is_text, "winner"),
    # Plain names and figures.
    (_NAMES, lambda c: c.is_text, "player"),
    (("loser",), lambda c: c.is_text or c.heading.is_id, "loser"),
    (("loser",), lambda c: True, "ignore"),
    (("player",), lambda c: c.mostly(is_number), "ignore"),
    (("score",), lambda c: c.mostly(is_number) or c.mostly(place_of), "score"),
    (("place",), lambda c: c.mostly(place_of), "place"),
    (("place",), lambda c: c.heading.is_exact, "location"),
    (("role",), lambda c: not c.mostly(is_number), "role"),
    (("side",), lambda c: not c.mostly(is_number), "side"),
    (("started",), lambda c: not all(map(is_flag, c.values)), "ignore"),
)


def field_of(column: Column) -> Field:
    """By the first rule that fits, or else by the heading alone."""
    kind = column.heading.kind
    by_heading = FIELDS.get(kind, "ignore") if column.heading.is_exact else "ignore"
    if not column.values:
        return "ignore" if kind in ("date", "game", "play") else by_heading
    for kinds, test, field in _RULES:
        if (kinds is _ANY or kind in kinds) and test(column):
            return field
    return by_heading
