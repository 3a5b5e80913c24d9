"""Cards from text: a plain list, a CSV, JSON, YAML, or an export from Quizlet or Anki."""

import re
from collections import Counter
from itertools import count

from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.decks.files.documents import parse_document
from partynight.decks.files.headings import ALL_HEADINGS, WORD_HEADINGS, are_all_headings
from partynight.decks.files.markup import drop_bullet, looks_like_html, strip_anki_marks, strip_html
from partynight.decks.files.readings import (
    TABLE_LIMITS,
    ImportedCard,
    ParseChoices,
    ParsedDeck,
    ParseOptions,
    RawCard,
    check_cards,
    with_notes,
)
from partynight.decks.files.word_tables import are_uneven_runs, cells_of, read_table
from partynight.decks.files.word_trees import read_tree
from partynight.files.messages import Message, excerpt
from partynight.files.tables import (
    DASH,
    SEPARATORS,
    Row,
    column_labels,
    find_header,
    four_in_five,
    guess_separator,
    plain_lines,
    read_rows,
    sample_rows,
    take_declaration,
    without_markdown_rules,
)

_OTHER_COMMAS = ("，", "、", "،")
_COLON = ": "
_SPACE = " "
_OTHER_SPACES = str.maketrans(dict.fromkeys("\t\xa0\u3000", _SPACE))
_RUN = re.compile(r'([^\w\s"]|_)\1{2,19}')

_ONE_LINE = N_("The list is a single line, so it was split at each “%(separator)s”.")
_WHOLE_LINES = Message(
    N_(
        "Each line became one card. To make a card of each word, "
        "choose Space as the separator in the preview."
    )
)

_ANKI_SETTING = re.compile(
    r'\s*+"?#(separator|html|tags|columns|notetype|deck|if matches|'
    r"(?:guid|notetype|deck|tags) column) ?:([^\n]*)",
    re.IGNORECASE,
)
_ANKI_MARKS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# A spreadsheet pads and quotes these lines like any other.
_PADDING = '\t ,;"'


def read_text(text: str, options: ParseOptions) -> ParsedDeck:
    # Before `plain_lines`, since a record takes many lines.
    if options.separator is None and (tree := parse_document(text)) is not None:
        return read_tree(tree, options)
    declared, text = take_declaration(plain_lines(text, TABLE_LIMITS))
    if options.separator is None and declared:
        options = replace(options, separator=declared)
    if _ANKI_SETTING.match(text):
        reading = _read_anki(text, options)
    elif options.separator == _SPACE and not declared:
        reading = _read_words(text, options)
    elif "\n" not in text.strip() and not declared:
        reading = _read_one_line(text, options)
    else:
        reading = _read_lines(text, options)
    if options.separator is None and _may_be_spaced_words(reading):
        reading = with_notes(reading, [_WHOLE_LINES])
    offered = dict.fromkeys(("", *SEPARATORS, DASH, _SPACE, reading.used.separator or ""))
    return replace(reading, alternatives=replace(reading.alternatives, separators=tuple(offered)))


def _read_lines(text: str, options: ParseOptions) -> ParsedDeck:
    separator = _guess(text) if options.separator is None else options.separator
    if options.separator is None and not separator and _is_mostly_runs(text):
        separator = ","
        options = replace(options, column="all" if options.column is None else options.column)
    rows = _rows(text, separator)
    if separator == "|":
        rows = without_markdown_rules(rows)
    return read_table(rows, replace(options, separator=separator))


def _read_words(text: str, options: ParseOptions) -> ParsedDeck:
    """Split at spaces of any kind and number. Quotes keep a phrase whole."""
    lines = map(str.strip, text.translate(_OTHER_SPACES).split("\n"))
    # Before splitting, or a bullet would be a card.
    text = "\n".join(lines if options.drop_bullets is False else map(drop_bullet, lines))
    column = "all" if options.column is None else options.column
    options = replace(options, header=bool(options.header), column=column)
    return read_table(_rows(text, _SPACE), options)


def _may_be_spaced_words(reading: ParsedDeck) -> bool:
    """Whether nearly all lines have spaces. Nothing tells "owl cat" from "fire engine"."""
    lines = [card.text for card in reading.cards] + [each.text for each in reading.skipped]
    is_plain = reading.used.separator == "" and not reading.used.header
    return is_plain and bool(lines) and four_in_five(sum(" " in line for line in lines), len(lines))


def _guess(text: str) -> str:
    usual = guess_separator(text, ALL_HEADINGS)
    runs = Counter(run[0] for run in _RUN.finditer(text[:10_000])).most_common(3)
    if usual == "," and are_uneven_runs(sample_rows(text, usual)) and DASH not in text:
        return usual
    chosen = guess_separator(text, ALL_HEADINGS, [*(run for run, _ in runs), DASH, _COLON])
    if not (usual and chosen):
        return usual or chosen
    if usual == "\t" or find_header(sample_rows(text, usual), WORD_HEADINGS) is not None:
        return usual
    # In "owl - wise, awake at night", the comma belongs to the definition.
    return min(usual, chosen, key=lambda mark: _first_column_length(text, mark))


def _is_mostly_runs(text: str) -> bool:
    """Whether most words stand in lines of four or more, as under headings, with commas between."""
    rows = sample_rows(text, ",")
    in_runs = sum(row.filled for row in rows if row.filled > 3)
    return 3 * in_runs > 2 * sum(row.filled for row in rows)


def _first_column_length(text: str, separator: str) -> int:
    return sum(len(row.cells[0]) for row in sample_rows(text, separator))


def _rows(text: str, separator: str) -> list[Row]:
    rows = read_rows(text, separator, TABLE_LIMITS)
    if separator:
        return rows
    # People end the lines of a list with commas, but no card ends in one.
    trimmed = ((row.line, row.cells[0].rstrip(",;\t ")) for row in rows)
    return [Row(line, (cell,)) for line, cell in trimmed if cell]


def _read_one_line(text: str, options: ParseOptions) -> ParsedDeck:
    if inner := _separator_within_cards(text, options.separator):
        rows = _rows(plain_lines(text.replace(";", "\n"), TABLE_LIMITS), inner)
        rows = [replace(row, line=rows[0].line) for row in rows]
        reading = read_table(rows, replace(options, separator=inner, header=bool(options.header)))
        return with_notes(reading, [Message(_ONE_LINE, {"separator": ";"})])
    separator = _guess_in_line(text) if options.separator is None else options.separator
    rows = _rows(text, separator)
    options = replace(options, separator=separator)
    if not rows or options.column not in (None, "all") or not _is_list(rows[0], options):
        return read_table(rows, options)
    reading = read_table(rows, replace(options, header=False, column="all"))
    return with_notes(reading, [Message(_ONE_LINE, {"separator": separator})])


def _separator_within_cards(line: str, chosen: str | None) -> str | None:
    """What separates term from definition, if Quizlet put semicolons in place of line ends."""
    cards = [cell for row in sample_rows(line, ";") for cell in row.cells if cell]
    for separator in ("\t", ",", DASH) if chosen is None else filter(None, [chosen.strip(";")]):
        if len(cards) > 1 and four_in_five(sum(separator in card for card in cards), len(cards)):
            return separator
    return None


def _guess_in_line(line: str) -> str:
    marks = (*SEPARATORS, *_OTHER_COMMAS, DASH)
    splitting = (mark for mark in marks if any(row.cells[1:] for row in sample_rows(line, mark)))
    return next(splitting, "")


def _is_list(row: Row, options: ParseOptions) -> bool:
    """Whether a lone line is a list of cards, rather than a header or a term and its definition."""
    is_header = are_all_headings(row.cells) if options.header is None else options.header
    is_term = row.filled == 2 and options.separator in ("\t", DASH)
    return len(row.cells) > 1 and not is_header and not is_term


def _read_anki(text: str, options: ParseOptions) -> ParsedDeck:
    """Read Anki's "Notes in Plain Text", which describes itself in leading `#key:value` lines."""
    settings, end = _anki_settings(text)
    notes = text[end:]
    separator = _anki_separator(settings, notes) if options.separator is None else options.separator
    rows = read_rows(notes, separator, TABLE_LIMITS, first_line=text.count("\n", 0, end) + 1)
    column = _first_anki_field(settings) if options.column is None else options.column
    cells = cells_of(rows, column)
    said = settings.get("html", "").strip(_PADDING).lower()
    is_html = said == "true" if said else any(looks_like_html(cell) for _, cell in cells)
    strip = strip_html if is_html else strip_anki_marks
    return replace(
        check_cards(RawCard(row.line, ImportedCard(strip(cell))) for row, cell in cells),
        name=excerpt(settings.get("deck", "").strip(_PADDING)) or None,
        used=ParseOptions(separator=separator, column=column),
        alternatives=ParseChoices(columns=column_labels(rows)),
    )


def _anki_settings(text: str) -> tuple[dict[str, str], int]:
    """The settings, and where they end."""
    settings, end = {}, 0
    while match := _ANKI_SETTING.match(text, end):
        settings[match[1].lower()] = match[2]
        end = match.end()
    return settings, end


def _anki_separator(settings: dict[str, str], notes: str) -> str:
    said = settings.get("separator", "")
    name = said.strip(_PADDING).lower()
    separator = _ANKI_MARKS.get(name) or (said.strip(" ") or said)[:1]
    # A spreadsheet may have saved the file again with its own separator.
    return separator if separator and separator in notes else guess_separator(notes, ())


def _first_anki_field(settings: dict[str, str]) -> int:
    taken = {value.strip(_PADDING) for key, value in settings.items() if key.endswith(" column")}
    return next(column for column in count() if str(column + 1) not in taken)
