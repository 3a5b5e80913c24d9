"""From a text file or a workbook to the rows of a sheet.

Text is decoded a block at a time, since one emoji makes a whole string four times as large.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec.structs import replace

from partynight.common.limits import HISTORY_PLAYS
from partynight.files.messages import Unreadable
from partynight.files.tables import (
    LINE_ENDS,
    SEPARATORS,
    TRAILING,
    Row,
    guess_separator,
    one_line_end,
    split,
    take_declaration,
    without_markdown_rules,
)
from partynight.files.workbooks import is_workbook, read_worksheet
from partynight.files.zips import Zip
from partynight.scores.files.limits import TEXT_BUDGET, WORKBOOK_BUDGET
from partynight.scores.files.readings import ReadOptions, ScoreReading
from partynight.scores.files.sheets.guess.layouts import HEADER_ROWS, find_header, header_strength
from partynight.scores.files.sheets.headings import heading_of
from partynight.scores.files.sheets.reading import read_sheet_rows

_HEAD = 100_000
# Later rows lose their trailing empty cells. Such a sheet has a row per player, and needs none.
_WHOLE_ROWS = HISTORY_PLAYS + 10_000

BLOCK_BYTES = 1_000_000

_LINE_END = re.compile(rb"\r\n?|\n")


def read_text_sheet(utf8: bytes, options: ReadOptions) -> ScoreReading:
    blocks = plain_blocks(utf8)
    declared, first = take_declaration(next(blocks, ""))
    separator = options.separator or declared or _guess_separator(first)
    if utf8.count(separator.encode(), 0, _end_of(utf8)) > TEXT_BUDGET.cells:
        raise Unreadable(TEXT_BUDGET.refusal)
    found = split_blocks(chain([first], blocks), separator)
    rows = [*islice(found, _WHOLE_ROWS), *map(_shortened, found)]
    if separator == "|":
        rows = without_markdown_rules(rows)
    return read_sheet_rows(rows, replace(options, separator=separator, worksheet=None))


def read_workbook(data: bytes, options: ReadOptions) -> ScoreReading | None:
    """Read an .xlsx file. Returns None for a zip that is something else."""
    package = Zip(data)
    if not is_workbook(package):
        return None
    # An empty cell in place of an error would say that someone did not play.
    sheet = read_worksheet(
        data, package, WORKBOOK_BUDGET, options.worksheet, _is_dated, keep_errors=True
    )
    used = replace(options, encoding=None, separator=None, worksheet=sheet.name)
    reading = read_sheet_rows(sheet.rows, used)
    return reading.with_notes(sheet.notes).with_alternatives(worksheets=sheet.worksheets)


def _shortened(row: Row) -> Row:
    end = len(row.cells)
    while not row.cells[end - 1]:
        end -= 1
    return Row(row.line, row.cells[:end])


def _is_dated(rows: list[Row]) -> bool:
    """Tells the log of plays from the standings, which are often on the first worksheet."""
    line = find_header(rows)
    header = (cell for row in rows[:HEADER_ROWS] if row.line == line for cell in row.cells)
    return any(heading_of(cell).kind in ("date", "day") for cell in header)


def _guess_separator(text: str) -> str:
    """The one that gives the best header: lists of names and decimal commas mislead a count."""
    strengths = {
        mark: max(
            map(header_strength, islice(split(text[:_HEAD], mark), HEADER_ROWS)), default=(0, 0)
        )
        for mark in SEPARATORS
    }
    best = max(strengths, key=strengths.__getitem__)
    return best if strengths[best][0] else guess_separator(text, ()) or ","


def _blocks_of(data: bytes, end: int) -> Iterator[bytes]:
    """Blocks of whole lines, so that no character of UTF-8 is cut."""
    start = 0
    while start < end:
        cut = _LINE_END.search(data, start + BLOCK_BYTES, end)
        stop = cut.end() if cut else end
        yield data[start:stop]
        start = stop


def is_utf8(data: bytes) -> bool:
    blocks = _blocks_of(data, len(data))
    return all(block.decode(errors="ignore").encode() == block for block in blocks)


def plain_blocks(utf8: bytes) -> Iterator[str]:
    """The text in blocks, with one kind of line end and no byte-order marks."""
    end = _end_of(utf8)
    lines = max(utf8.count(each.encode(), 0, end) for each in ("\n", *LINE_ENDS))
    if lines > TEXT_BUDGET.rows or utf8.count(b'"') > 2 * TEXT_BUDGET.cells:
        raise Unreadable(TEXT_BUDGET.refusal)
    for block in _blocks_of(utf8, end):
        yield one_line_end(block.decode().replace("\ufeff", ""), TEXT_BUDGET)


def split_blocks(blocks: Iterable[str], separator: str) -> Iterator[Row]:
    """Split blocks into rows. One that may end inside a quoted cell waits for the next."""
    open_quote = re.compile(
        rf'(?:^|{re.escape(separator)}) *+"[^"]*+(?:""[^"]*+)*+\Z', re.MULTILINE
    )
    text, line = "", 1
    for block in blocks:
        text += block
        if not open_quote.search(text):
            yield from split(text, separator, line)
            text, line = "", line + text.count("\n")
    yield from split(text, separator, line)


def _end_of(utf8: bytes) -> int:
    """Where the last line ends that has more than separators."""
    end = utf8.find(b"\n", len(utf8.rstrip(TRAILING.encode())))
    return end if end >= 0 else len(utf8.rstrip(b"\x1a"))
