"""Plays from a home-made sheet, or the questions that it raises."""

from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.files.csv_writer import unguard
from partynight.files.messages import Message, Unreadable, excerpt
from partynight.files.tables import Row, column_labels, text_of, title_note
from partynight.scores.files.gathering import gather
from partynight.scores.files.names import folded
from partynight.scores.files.readings import ReadOptions, ScoreReading, listed
from partynight.scores.files.sheets.guess import guess, layouts
from partynight.scores.files.sheets.guess.formats import Formats
from partynight.scores.files.sheets.guess.questions import questions
from partynight.scores.files.sheets.model import Sheet
from partynight.scores.files.sheets.read.entries import entries
from partynight.scores.files.sheets.read.grouping import plays_in
from partynight.scores.files.sheets.read.notes import notes_on

_NO_COLUMN = N_("This sheet has no column “%(name)s”. Its headings are: %(names)s.")


def read_sheet_rows(rows: list[Row], given: ReadOptions) -> ScoreReading:
    """Read a sheet's plays, or ask what it leaves open. A worksheet has no `given.separator`."""
    sideways = layouts.lies_sideways(rows) if given.sideways is None else given.sideways
    rows = layouts.turned(rows) if sideways else rows
    line = given.header
    if line is None:
        line = 1 if sideways else layouts.find_header(rows)
    start = next((index for index, row in enumerate(rows) if row.line >= line), len(rows))
    header, *body = rows[start:] if line and start < len(rows) else [Row(0, ()), *rows[start:]]
    headings = _headings(header.cells, body)
    given = _with_pointed_columns(given, headings)

    options, columns = guess(headings, body, given)
    sheet = Sheet(header, body, replace(options, sideways=sideways, header=header.line))
    formats = Formats(sheet)
    sheet.options = formats.options
    asked = (*questions(sheet, columns, given), *formats.questions()) if body else ()

    reading = ScoreReading("sheet", questions=asked, used=sheet.options)
    if body and not asked:
        inheriting: list[int] = []
        found = plays_in(sheet, entries(sheet, inheriting))
        reading = gather("sheet", found, sheet.options, exact=sheet.is_export)
        titles = map(title_note, rows[:start][:5])
        notes = (*titles, *formats.notes(), *notes_on(sheet, reading, inheriting))
        reading = reading.with_notes(notes)
    return reading.with_alternatives(
        headers=tuple((row.line, text_of(row)) for row in rows[: layouts.HEADER_ROWS]),
        columns=column_labels(rows[start:], len(columns)),
        examples=tuple(excerpt(" · ".join(map(excerpt, each.values[:3]))) for each in columns),
        doubtful_dates=bool(formats.doubtful_dates),
        doubtful_score=bool(formats.doubtful_score),
    )


def _headings(cells: tuple[str, ...], body: list[Row]) -> list[str]:
    if any(cells[layouts.WIDEST :]):
        raise Unreadable(layouts.TOO_WIDE)
    missing = max((len(row.cells) for row in body), default=0) - len(cells)
    return [*map(unguard, cells), *[""] * min(missing, layouts.WIDEST)][: layouts.WIDEST]


def _with_pointed_columns(given: ReadOptions, headings: list[str]) -> ReadOptions:
    indexes = {str(index + 1): index for index in range(len(headings))}
    indexes |= {folded(text): index for index, text in reversed([*enumerate(headings)])}

    def find(name: str) -> int:
        if folded(name) not in indexes:
            raise Unreadable(Message(_NO_COLUMN, {"name": name, "names": listed(headings)}))
        return indexes[folded(name)]

    columns = {find(name): field for name, field, _owner in given.pointed}
    owners = {find(name): find(owner) for name, _field, owner in given.pointed if owner}
    return replace(given, columns=given.columns | columns, owners=given.owners | owners)
