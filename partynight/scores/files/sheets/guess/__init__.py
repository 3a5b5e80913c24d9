"""Filling in the model wherever the options leave it open."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from partynight.files.tables import Row
from partynight.scores.files.dates import is_date, is_year
from partynight.scores.files.names import folded, split_names
from partynight.scores.files.readings import FIELDS, ReadOptions, RowKind
from partynight.scores.files.sheets.guess.columns import (
    Column,
    assign,
    field_of,
    having,
    sample,
    seated,
)
from partynight.scores.files.sheets.guess.players import find_players
from partynight.scores.files.sheets.guess.seats import find_owners
from partynight.scores.files.sheets.model import NAME_IN_HEADING
from partynight.scores.files.values import is_number


def guess(
    headings: Sequence[str], body: list[Row], options: ReadOptions
) -> tuple[ReadOptions, list[Column]]:
    """The options with the whole model filled in, and the columns that it was guessed from."""
    if not (columns := sample(headings, body)):
        return replace(options, columns={}, owners={}), []
    # In partynight's own export the headings are right, even over a player called "7".
    is_export = any(column.heading.kind == "key" for column in columns)
    for column in columns:
        column.is_chosen = column.index in options.columns
        headed = FIELDS.get(column.heading.kind) if is_export else None
        column.field = options.columns.get(column.index) or headed or field_of(column)
    if not is_export:
        _find_date_parts(columns)
        find_players(columns)
    owners = find_owners(columns, options.owners)
    lists = not is_export and (_has_lists(columns) if options.lists is None else options.lists)
    rows = options.rows or _row_kind(columns, owners, lists)
    if rows == "players":
        _find_play_numbers(columns)
    fields = {column.index: column.field for column in columns}
    return replace(options, columns=fields, owners=owners, rows=rows, lists=lists), columns


def _find_date_parts(columns: list[Column]) -> None:
    """Unless a column has whole dates, the year and the month belong with the day."""
    parts = [c for c in columns if c.heading.kind in ("date", "day", "date_part") and c.values]
    parts = [column for column in parts if column.heading.is_exact]
    has_year = any(column.mostly(is_year) for column in parts)
    if has_year and len(parts) > 1 and not any(column.mostly(is_date) for column in parts):
        assign(parts, "date")


def _has_lists(columns: list[Column]) -> bool:
    """Whether cells list players. "Smith, Jo" and "Trinidad and Tobago" are one name each."""
    naming = [column for column in seated(columns) if column.field not in NAME_IN_HEADING]
    cells = [cell for column in naming for cell in column.values]
    lists = [names for cell in cells if len(names := split_names(cell)) > 1]
    if len(naming) == 1:
        is_plural = naming[0].heading.kind in ("players", "side")
        needed = len(cells) / 2 if having(columns, "score", "place") else 0
        return bool(is_plural or having(columns, "winner", "scores")) and len(lists) > needed
    rows = zip(*(column.cells for column in naming), strict=True)
    tables = ([n for n in split_names(",".join(set(row))) if not is_number(n)] for row in rows)
    if any(len(set(row)) < len(row) for row in tables):
        return False  # somebody would be on both sides
    if all(cell.count(",") == 1 for cell in cells):
        return any(column.heading.kind != "colour" for column in naming)
    alone = set(map(folded, cells))
    return 5 * len(lists) > len(cells) or any(folded(n) in alone for each in lists for n in each)


def _row_kind(columns: list[Column], owners: dict[int, int], lists: bool) -> RowKind:
    labels = having(columns, "date", "game", "play")
    count = len(columns[0].cells)
    # The rows that could go on with the play above.
    follows = [
        at for at in range(1, count) if all(c.cells[at] in (c.cells[at - 1], "") for c in labels)
    ]

    def changes(candidates: list[Column], at: int) -> bool:
        return any(column.cells[at] != column.cells[at - 1] for column in candidates)

    seats = [columns[index] for index in set(owners.values())]
    if len(seats) == 1 and seats[0].field == "player":
        # Lists are teams if most have a neighbour with other players and another outcome.
        names = [set(split_names(folded(cell))) for cell in seats[0].cells]
        outcomes = having(columns, "score", "place", "won")
        meet = [at for at in follows if changes(outcomes, at) and not names[at] & names[at - 1]]
        return "players" if not lists or 5 * len(meet) >= 2 * count else "plays"
    counts_on = any(changes(having(columns, "round"), at) for at in follows)
    is_pad = having(columns, "player_score") and not having(columns, "winner")
    return "rounds" if counts_on and is_pad else "plays"


def _find_play_numbers(columns: list[Column]) -> None:
    """Take an "ID" or "Round" column for the plays' numbers if neighbouring rows often share it."""
    for column in having(columns, "ignore", "round"):
        counts = column.heading.kind in ("numbering", "round") and column.heading.is_exact
        shared = sum(below in (above, "") for above, below in pairwise(column.cells))
        often = 3 * shared >= len(column.cells)
        if counts and often and column.values and not having(columns, "play"):
            assign([column], "play")
