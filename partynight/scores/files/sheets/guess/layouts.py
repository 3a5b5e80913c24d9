"""Which way up a sheet lies, and where its header is."""

from itertools import zip_longest

from partynight.common.marking import N_
from partynight.files.messages import Message, Unreadable
from partynight.files.tables import Row
from partynight.scores.files.dates import is_date
from partynight.scores.files.limits import WORKBOOK_BUDGET, check_counts
from partynight.scores.files.sheets.headings import heading_of, is_summary
from partynight.scores.files.values import flag_of, is_flag, is_number, place_of

HEADER_ROWS = 15
WIDEST = 1_000
TOO_WIDE = Message(
    N_("This sheet has more than %(limit)s columns. Delete those that are not needed."),
    {"limit": WIDEST},
)


def find_header(rows: list[Row]) -> int:
    """The line with the most known headings, or else with words above numbers, or else 0."""
    best = max(rows[:HEADER_ROWS], key=header_strength, default=None)
    if best and header_strength(best)[0]:
        return best.line
    table = [row for row in rows[:HEADER_ROWS] if row.filled > 1]
    marks = len(table) > 1 and (_figures(table[1]) or all(map(_is_mark, table[1].cells[:WIDEST])))
    is_plain = marks and not _figures(table[0]) and not any(map(flag_of, table[0].cells[:WIDEST]))
    return table[0].line if is_plain else 0


def header_strength(row: Row) -> tuple[float, int]:
    """How many kinds of heading it has, and how many cells. A title may have one: "Scores"."""
    headings = [h for h in map(heading_of, row.cells[:WIDEST]) if h.is_exact or h.kind == "score"]
    # A row of data can say "Azul" or "Won", and a title can say "Date:", but beside figures.
    sure = {h.kind for h in headings if h.kind != "colour" and not is_flag(h.text)}
    unsure = 0 if _figures(row) else len({heading.kind for heading in headings} - sure)
    is_dated = len(sure) < 3 and any(map(is_date, row.cells[:WIDEST]))
    if row.filled < 2 or is_dated or len(sure) < 2 <= _figures(row):
        return 0, 0
    return len(sure) + unsure / 10, row.filled


def lies_sideways(rows: list[Row]) -> bool:
    """Whether its headings run down the first column, or its plays or rounds along the top."""
    table = [row for row in rows[: WIDEST + 1] if row.filled > 1]
    if not 1 < len(table) <= WIDEST:
        return False
    left = min(next(at for at, cell in enumerate(row.cells) if cell) for row in table)
    top = [cell for cell in table[0].cells[left + 1 : WIDEST] if cell and not is_summary(cell)]
    counted = [
        heading_of(cell).kind in ("game", "play", "round", "numbering", "ignore")
        and any(map(str.isdecimal, cell))
        for cell in top
    ]
    down = Row(0, tuple(row.cell(left) for row in table if not is_summary(row.cell(left))))
    across = max(header_strength(row)[0] for row in table[:HEADER_ROWS])
    is_series = len(top) > 1 and (all(map(is_date, top)) or all(counted))
    return (is_series and across < 4) or header_strength(down)[0] >= max(int(across), 1) + 1


def turned(rows: list[Row]) -> list[Row]:
    """The columns as rows, without any title."""
    start = next((index for index, row in enumerate(rows) if row.filled > 1), 0)
    width = max((len(row.cells) for row in rows), default=0)
    check_counts(width - HEADER_ROWS)
    if len(rows) > WIDEST or width * len(rows) > WORKBOOK_BUDGET.cells:
        raise Unreadable(TOO_WIDE)
    columns = zip_longest(*(row.cells for row in rows[start:]), fillvalue="")
    return [Row(line, cells) for line, cells in enumerate(columns, 1) if any(cells)]


def _is_mark(cell: str) -> bool:
    return is_flag(cell) or place_of(cell) is not None


def _figures(row: Row) -> int:
    return sum(is_number(cell) or is_date(cell) for cell in row.cells[:WIDEST])
