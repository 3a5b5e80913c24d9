"""Splitting text into rows of cells, and finding their separator and their header."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import msgspec

from partynight.common.marking import N_
from partynight.common.text import fold
from partynight.files.messages import Message, Unreadable, excerpt

TITLE_ROWS = 5
DASH = " - "
LINE_ENDS = ("\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029")
# Excel can append a million rows of nothing but separators.
TRAILING = "\r\n\t ,;\x1a"

_LONGEST_HEADING = 200
_WIDEST_HEADER = 1_000
_LONGEST_CELL = 1_000_000
_COLUMNS_OFFERED = 50
_LABEL_ROWS = 200

_COMMENT = re.compile("#{1,6} ")
_MARKDOWN_RULE = re.compile(r"(:?-{3,}:?)?")
# Word processors change some dashes and spaces as one types, and leave others.
_ANY_DASH = "[ \xa0\u202f][-–—][ \xa0\u202f]"
# What comes along when a list is copied from a chat or a terminal.
_WRAPPING = re.compile(r"```(?<![^\n]```)\w*$|\x1b\[[\d;]*m", re.MULTILINE)

_TITLE = N_("Line %(line)s, “%(text)s”, was read as a title.")
_HUGE_CELL = N_("Line %(line)s has over a million characters in one piece. Split it into lines.")

SEPARATORS = ("\t", ";", "|", ",")

_SAMPLE_CHARACTERS = 250_000
_SAMPLE_ROWS = 20_000
_DECLARATION = re.compile(r'\s{0,9}"?sep=([^\n])"?[\t ,;]*(?=\n|\Z)', re.IGNORECASE)


class Row(msgspec.Struct, frozen=True, gc=False):
    """A row that isn't blank. Cells are only trimmed: `unguard` and `tidy` those that are kept."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def is_comment(self) -> bool:
        """An exporter's remark, or a Markdown heading."""
        return bool(_COMMENT.match(self.cells[0]))


class TableLimits(msgspec.Struct, frozen=True):
    """The most rows and cells to read, and the refusal for a table with more."""

    rows: int
    cells: int
    refusal: Message


def plain_lines(text: str, limits: TableLimits) -> str:
    """The text with one kind of line end, once it is known to fit the limits."""
    end = text.find("\n", len(text.rstrip(TRAILING)))
    text = (text[:end] if end >= 0 else text).lstrip("\ufeff").rstrip("\x1a")
    lines = max(map(text.count, ("\n", *LINE_ENDS)))
    if lines > limits.rows or text.count('"') > 2 * limits.cells:
        raise Unreadable(limits.refusal)
    return one_line_end(text, limits)


def one_line_end(text: str, limits: TableLimits) -> str:
    for line_end in LINE_ENDS:
        text = text.replace(line_end, "\n")
    return _WRAPPING.sub("", text, count=limits.cells)


def read_rows(text: str, separator: str, limits: TableLimits, first_line: int = 1) -> list[Row]:
    """Split the result of `plain_lines`. With an empty separator, each line is one cell."""
    if (
        separator
        and sum(map(text.count, "-–—" if separator == DASH else [separator])) > limits.cells
    ):
        raise Unreadable(limits.refusal)
    return list(split(text, separator, first_line))


def split(text: str, separator: str, line: int = 1) -> Iterator[Row]:
    """Like the csv module, except that a separator may be long, and a stray quote is text.

    That module drops the quotes of `"Weird Al" Yankovic`, and lets an unclosed one swallow a file.
    """
    cells: list[str] = []
    start = line
    # Equal cells then share one string, which halves the memory of a long history.
    trimmed = lru_cache(maxsize=4096)(str.strip)
    for match in _cell_pattern(separator).finditer(text):
        if match.end() - match.start() > _LONGEST_CELL:
            raise Unreadable(Message(_HUGE_CELL, {"line": line}))
        quoted, bare, line_end = match.groups()
        cells.append(trimmed(bare if quoted is None else quoted.replace('""', '"')))
        line += quoted.count("\n") if quoted else 0
        if line_end is not None:
            if any(cells):
                yield Row(start, tuple(cells))
            line += 1
            cells, start = [], line


def _cell_pattern(separator: str) -> re.Pattern[str]:
    mark = _ANY_DASH if separator == DASH else re.escape(separator or "\n")
    bare = r"[^\n]*?" if len(separator) > 1 else rf"[^\n{mark}]*"
    return re.compile(rf'(?: *+"([^"]*+(?:""[^"]*+)*)" *?|({bare}))(?:(\n|\Z)|{mark})')


def headings_of(row: Row) -> list[str]:
    """The row's cells, in the form in which headings compare."""
    return [fold(cell[:_LONGEST_HEADING]).strip(":* ") for cell in row.cells[:_WIDEST_HEADER]]


def find_header(rows: Sequence[Row], headings: Collection[str]) -> int | None:
    """The index of the row that holds a known heading, and has at most a title above it."""
    for index, row in enumerate(rows[: TITLE_ROWS + 1]):
        known = any(heading in headings for heading in headings_of(row))
        if known and (index == 0 or _is_title(rows[:index], row, rows[index + 1 : index + 2])):
            return index
    return None


def _is_title(above: Sequence[Row], header: Row, below: Sequence[Row]) -> bool:
    """Tells a title over a header from the first items of a list that has "name" in it."""
    above = [row for row in above if not row.is_comment]
    if not above:
        return True
    if header.filled > 1 and all(row.filled < header.filled for row in above):
        return True
    if not below:
        return False
    gap_above, gap_below = header.line - above[-1].line, below[0].line - header.line
    reads_like_one = len(above) == 1 and above[0].filled == 1 and " " in max(above[0].cells)
    return gap_above > gap_below or (reads_like_one and max(header.cells)[0].isupper())


def text_of(row: Row) -> str:
    return excerpt(", ".join(filter(None, row.cells)))


def column_labels(rows: Sequence[Row], most: int = _COLUMNS_OFFERED) -> tuple[str, ...]:
    """Each column's first value, by which a person can tell it."""
    width = max((len(row.cells) for row in rows), default=0)
    return tuple(
        excerpt(next((row.cell(column) for row in rows[:_LABEL_ROWS] if row.cell(column)), ""))
        for column in range(min(width, most))
    )


def title_note(row: Row) -> Message:
    return Message(_TITLE, {"line": row.line, "text": text_of(row)})


def without_markdown_rules(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not all(map(_MARKDOWN_RULE.fullmatch, row.cells))]


def take_declaration(text: str) -> tuple[str | None, str]:
    """The separator in Excel's `sep=;` line, and the text with that line left blank."""
    match = _DECLARATION.match(text)
    if not match:
        return None, text
    return match[1], "\n" * match[0].count("\n") + text[match.end() :]


def guess_separator(
    text: str, headings: Collection[str], candidates: Sequence[str] = SEPARATORS
) -> str:
    """The candidate that makes the best table, the earlier of equals, or "" if none makes one."""
    present = [mark for mark in candidates if mark in text or mark == DASH]
    fits = {mark: _fit(text, mark, headings) for mark in present}
    return max((mark for mark in fits if any(fits[mark])), key=fits.__getitem__, default="")


def sample_rows(text: str, separator: str) -> list[Row]:
    return list(islice(split(text[:_SAMPLE_CHARACTERS], separator), _SAMPLE_ROWS))


def four_in_five(count: int, total: int) -> bool:
    return count > 0 and 5 * count >= 4 * total


def _fit(text: str, separator: str, headings: Collection[str]) -> tuple[bool, float]:
    """Whether the header alone shows that this is the separator, and how even the rows are."""
    rows = sample_rows(text, separator)
    header = find_header(rows, headings)
    named = header is not None and sum(name in headings for name in headings_of(rows[header])) > 1
    body = rows[_title_length(rows, separator) if header is None else header :]
    widths = Counter(len(row.cells) for row in body if not row.is_comment)
    total = widths.total()
    del widths[1]
    return named, max(widths.values()) / total if four_in_five(widths.total(), total) else 0


def _title_length(rows: list[Row], separator: str) -> int:
    """How many rows are a title. With no header to say so, it takes some evidence."""
    first = next((i for i, row in enumerate(rows[: TITLE_ROWS + 1]) if len(row.cells) > 1), 0)
    table = len(rows) - first
    set_apart = first > 0 and rows[first].line > rows[first - 1].line + 1
    # Commas are too common in names for a few of them to be evidence.
    stands_out = first == 1 and table >= 3 and separator != ","
    return first if (set_apart and table > first) or stands_out else 0
