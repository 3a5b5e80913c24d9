"""Cards from the rows of a list, a CSV or a worksheet: finding the header and the words."""

import re
from collections import Counter
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.decks.files.headings import (
    ARTIST_HEADINGS,
    WORD_HEADINGS,
    are_all_headings,
    holds_words,
    is_aside,
    is_known,
    is_theme,
    is_word,
    keeps_repeating,
    word_rank,
)
from partynight.decks.files.markup import (
    drop_bullet,
    drop_markdown,
    has_bullet,
    looks_like_html,
    strip_anki_marks,
    strip_html,
)
from partynight.decks.files.readings import (
    TABLE_LIMITS,
    Column,
    ImportedCard,
    ParseChoices,
    ParsedDeck,
    ParseOptions,
    RawCard,
    check_cards,
    with_notes,
)
from partynight.files.csv_writer import unguard
from partynight.files.messages import Message, Skipped, Unreadable, excerpt
from partynight.files.tables import (
    TITLE_ROWS,
    Row,
    column_labels,
    find_header,
    four_in_five,
    headings_of,
    text_of,
    title_note,
)

_SECTION = re.compile(r".+:|[-=_*]{3,}|[{}\[\]]|\[.+\]|// .*|(={2,}|-{2,}) ?[^-=]+ ?\1")
_LABEL = re.compile(r"[^:]{1,40}: (?=.)")
# Such as `secret_word`, `secretWord` or `taboo1`.
_CODE_NAME = re.compile(r"[A-Za-z]+(?:_[A-Za-z\d]+)+|[a-z]{2,}(?:[A-Z][a-z]+)+|[A-Za-z]{3,} ?1")

_HEADING = Message(N_("This looks like a heading or a divider, not a card."))
_LINK = Message(N_("This is a link, not a word. Download pictures, and choose them as files."))
_HEADER = N_("Line %(line)s, “%(text)s”, was read as the header.")
_ONE_COLUMN = N_("The words come from column %(column)s. The other columns were left out.")
_EVERY_CELL = N_("The lines have uneven numbers of words, so every word became a card.")
_BULLETS = N_("Bullets and list numbers were dropped.")

_SAMPLE = 200
_WIDEST = 50
# Of a card in a run of them. A definition has more.
_MOST_WORDS = 4


class _Layout(msgspec.Struct, frozen=True):
    title: list[Row]
    header: Row | None
    body: list[Row]
    words: Column
    artists: int | None
    drop_bullets: bool

    def artist(self, row: Row) -> str:
        return "" if self.artists is None else unguard(row.cell(self.artists))


def read_table(rows: list[Row], options: ParseOptions) -> ParsedDeck:
    layout = _lay_out(rows, options)
    cells = cells_of(layout.body, layout.words)
    reading = with_notes(
        check_cards(_cards(layout, cells, options.separator)), _notes(layout, cells)
    )
    used = replace(
        options, header=bool(layout.header), column=layout.words, drop_bullets=layout.drop_bullets
    )
    labels = column_labels(rows[len(layout.title) :])
    return replace(reading, used=used, alternatives=ParseChoices(columns=labels))


def _lay_out(rows: list[Row], options: ParseOptions) -> _Layout:
    title, header, body = _divide(rows, options.header)
    headings = headings_of(header) if header else []
    words = _guess_column(header, body) if options.column is None else options.column
    artists = next((headings.index(each) for each in ARTIST_HEADINGS if each in headings), None)
    # Under a header, a table's cells are taken at their word: "1. FC Köln" is a club.
    drop_bullets = len(headings) < 2 if options.drop_bullets is None else options.drop_bullets
    return _Layout(
        title, header, body, words, None if words in (artists, "all") else artists, drop_bullets
    )


def _divide(rows: list[Row], has_header: bool | None) -> tuple[list[Row], Row | None, list[Row]]:
    """Split the rows into the title, the header and the body."""
    if has_header is False or not rows:
        return [], None, rows
    if (header := find_header(rows, WORD_HEADINGS)) is not None:
        return rows[:header], rows[header], rows[header + 1 :]
    wide = (n for n, row in enumerate(rows[:TITLE_ROWS]) if row.filled > 1 and not row.is_comment)
    start = _title_length(rows)
    for header in (start, next(wide, start)):
        if _looks_like_header(rows[header], rows[header + 1 : header + _SAMPLE]):
            return rows[:header], rows[header], rows[header + 1 :]
    if has_header:
        return rows[:start], rows[start], rows[start + 1 :]
    return rows[:start], None, rows[start:]


def _looks_like_header(row: Row, below: list[Row]) -> bool:
    """Whether a row with no word's heading has several others, or differs in kind from the rest."""
    cells = {column: cell for column, cell in enumerate(row.cells[:_WIDEST]) if cell}
    if not below:
        return are_all_headings(row.cells)
    if row.is_comment or row.filled < max(each.filled for each in below[:3]) - 1:
        return False

    def differs(cell: str, values: list[str]) -> bool:
        if _CODE_NAME.fullmatch(cell):
            is_alone = len(cells) == 1 and not word_rank(cell)
            return not is_alone and not any(value[-1].isdigit() or "_" in value for value in values)
        is_over_numbers = len(values) > 1 and not any(map(is_word, values))
        return len(cells) > 1 and is_over_numbers and (is_word(cell) or cell == "#")

    columns = _columns(below)
    known = [column for column, cell in cells.items() if is_known(cell)]
    has_category = any(
        keeps_repeating(columns[each]) and cells[each] not in columns[each]
        for each in known
        if is_aside(cells[each])
    )
    are_known = len(known) > 1 and 2 * len(known) >= len(cells)
    over_sentences = sum(
        " " not in cell and min((text.count(" ") for text in columns[each]), default=0) > 2
        for each, cell in cells.items()
    )
    if are_known or has_category or (len(below) > 2 and over_sentences > 1):
        return True
    return any(differs(cells[each], columns[each]) for each in cells)


def _columns(rows: list[Row]) -> list[list[str]]:
    """The filled cells of each column."""
    return [[cell for row in rows if (cell := row.cell(column))] for column in range(_WIDEST)]


def _title_length(rows: list[Row]) -> int:
    """How many rows are a title: set apart by a blank line, and without the others' form."""
    formed = [row.filled > 1 or has_bullet(row.cells[0]) for row in rows]
    start = formed.index(True) if True in formed[: TITLE_ROWS + 1] else 0
    set_apart = start and rows[start].line > rows[start - 1].line + 1
    return start if set_apart and len(rows) > 2 * start and all(formed[start:]) else 0


def _cards(
    layout: _Layout, cells: list[tuple[Row, str]], separator: str | None
) -> Iterator[RawCard | Skipped]:
    is_run = layout.words == "all" and not layout.header
    is_list = layout.drop_bullets and (is_run or all(row.filled == 1 for row in layout.body))
    is_markdown = layout.drop_bullets or separator == "|"
    # Older Anki exports have no line that says what they are.
    is_html = not layout.header and any(looks_like_html(cell) for _, cell in cells)
    underlined = {row.line - 1 for row in layout.body if row.cells[0].startswith("===")}
    labelled = _labelled_lines(layout.body) if is_run else set()
    for row, cell in cells:
        text = drop_bullet(cell) if layout.drop_bullets else cell
        text = drop_markdown(text) if is_markdown else text
        is_section = _SECTION.fullmatch(text) or _SECTION.fullmatch(cell) or row.line in underlined
        if (is_list and is_section) or (layout.drop_bullets and row.is_comment):
            yield Skipped(row.line, _HEADING, excerpt(cell))
            continue
        if is_list and text.startswith(("http://", "https://")):
            yield Skipped(row.line, _LINK, excerpt(cell))
            continue
        if row.line in labelled and cell == row.cells[0] and (label := _LABEL.match(text)):
            yield Skipped(row.line, _HEADING, excerpt(label[0]))
            text = text[label.end() :]
        text = strip_html(text) if is_html else strip_anki_marks(text)
        yield RawCard(row.line, ImportedCard(unguard(text), artist=layout.artist(row)))


def _labelled_lines(rows: list[Row]) -> set[int]:
    """Lines such as "Birds: owl, wren", if nearly all runs are like that."""
    runs = [row for row in rows if row.filled > 1]
    lines = {row.line for row in runs if _LABEL.match(drop_markdown(row.cells[0]))}
    return lines if len(lines) > 1 and four_in_five(len(lines), len(runs)) else set()


def _notes(layout: _Layout, cells: list[tuple[Row, str]]) -> Iterator[Message]:
    """A note for every guess that leaves something out."""
    yield from map(title_note, layout.title)
    if layout.header:
        yield Message(_HEADER, {"line": layout.header.line, "text": text_of(layout.header)})
    unused = (row.filled - bool(cell) - bool(layout.artist(row)) for row, cell in cells)
    if layout.words != "all" and any(unused):
        yield Message(_ONE_COLUMN, {"column": layout.words + 1})
    if layout.words == "all" and not layout.header and are_uneven_runs(layout.body):
        yield Message(_EVERY_CELL)
    if layout.drop_bullets and any(has_bullet(cell) for _, cell in cells):
        yield Message(_BULLETS)


def are_uneven_runs(rows: list[Row]) -> bool:
    """Whether the rows are cards with separators between, as opposed to a table's."""
    runs = [row for row in rows[:_SAMPLE] if row.filled > 1]
    cells = [cell for row in runs for cell in row.cells[:_WIDEST] if cell]
    widths = Counter(row.filled for row in runs)
    if not runs or four_in_five(max(widths.values()), len(runs)):
        return False
    short = sum(is_word(cell) and cell.count(" ") < _MOST_WORDS for cell in cells)
    has_gaps = any("" in row.cells[: row.filled] for row in runs)
    has_categories = any(len(each) > 3 and keeps_repeating(each) for each in _columns(runs))
    return 10 * short >= 9 * len(cells) and not has_gaps and not has_categories


def _guess_column(header: Row | None, rows: list[Row]) -> Column:
    """The column headed for words, or else the first with words that don't keep repeating."""
    if not header and ((len(rows) == 1 and rows[0].filled > 2) or are_uneven_runs(rows)):
        return "all"
    headings = header.cells[:_WIDEST] if header else ()
    sample = rows[:_SAMPLE]
    columns = _columns(sample)
    ranks = {column: word_rank(heading) for column, heading in enumerate(headings)}
    full = [n for n, values in enumerate(columns) if 2 * sum(map(is_word, values)) >= len(sample)]
    if headed := [column for column in ranks if ranks[column]]:
        return max(headed, key=lambda column: (holds_words(columns[column]), ranks[column]))
    if sum(map(is_theme, headings)) > 1 and not any(map(is_aside, headings)):
        return "all"

    def is_unlikely(column: int) -> tuple[bool, bool]:
        return bool(header and is_aside(header.cell(column))), keeps_repeating(columns[column])

    fullest = max(range(_WIDEST), key=lambda n: (sum(map(is_word, columns[n])), len(columns[n])))
    return min(full, key=is_unlikely, default=fullest)


def cells_of(rows: list[Row], column: Column) -> list[tuple[Row, str]]:
    if column == "all":
        if sum(row.filled for row in rows) > TABLE_LIMITS.rows:
            raise Unreadable(TABLE_LIMITS.refusal)
        return [(row, cell) for row in rows for cell in row.cells if cell]
    return [(row, row.cell(column)) for row in rows]
