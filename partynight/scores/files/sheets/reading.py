"""Plays from a home-made sheet, or the questions that it raises."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from partynight.files.csv_writer import unguard
from partynight.files.messages import N_, Message, Unreadable, excerpt
from partynight.files.tables import Row, column_labels, text_of, title_note
from partynight.scores.files.dates import ORDERS, date_of, depends_on_order, is_date, settled_order
from partynight.scores.files.gathering import gather
from partynight.scores.files.names import folded
from partynight.scores.files.readings import (
    DecimalMark,
    OpenQuestion,
    ReadOptions,
    ScoreReading,
    listed,
)
from partynight.scores.files.sheets import layouts
from partynight.scores.files.sheets.entries import entries
from partynight.scores.files.sheets.grouping import plays_in
from partynight.scores.files.sheets.guessing import guess
from partynight.scores.files.sheets.model import Sheet
from partynight.scores.files.sheets.notes import notes_on
from partynight.scores.files.sheets.questions import questions
from partynight.scores.files.values import guess_decimal_mark, reads_either_way, score_of

# A real sheet has nowhere near this many different scores.
_SCORES_COMPARED = 100_000

_AMBIGUOUS = N_("The date “%(text)s” on line %(line)s could have the day or the month first.")
_MIXED = N_(
    "Some dates have the day first and others the month, such as “%(text)s” on line %(line)s."
)
_NO_COLUMN = N_("This sheet has no column “%(name)s”. Its headings are: %(names)s.")
_DATES = N_("Dates were read so that “%(text)s” is %(date)s.")
_SCORES = N_("Scores were read so that “%(text)s” is %(score)s.")


def read_sheet_rows(rows: list[Row], given: ReadOptions) -> ScoreReading:
    """Read a sheet's plays, or ask what it leaves open. A worksheet has no `given.separator`."""
    sideways = layouts.lies_sideways(rows) if given.sideways is None else given.sideways
    rows = layouts.turned(rows) if sideways else rows
    line = given.header if given.header is not None else sideways or layouts.find_header(rows)
    start = next((index for index, row in enumerate(rows) if row.line >= line), len(rows))
    header = rows[start] if line and start < len(rows) else None
    body = rows[start + bool(header) :]
    headings = _headings(header, body)
    given = _with_pointed_columns(given, headings)
    options = replace(given, sideways=sideways, header=header.line if header else 0)
    options, columns = guess(headings, body, options)
    sheet = Sheet.of(header, body, options)
    dates, scores = _dates_in_doubt(sheet), _scores(sheet)
    score_in_doubt = next(filter(reads_either_way, scores), None)
    used = replace(
        options,
        date_order=given.date_order or settled_order(dates),
        decimal_mark=given.decimal_mark or _decimal_mark(sheet, scores),
    )
    asked = (*questions(sheet, columns, given), *_date_question(dates, used)) if body else ()
    reading = ScoreReading("sheet", questions=asked, used=used)
    if body and not asked:
        sheet, inheriting = replace(sheet, options=used), list[int]()
        found = plays_in(sheet, entries(sheet, inheriting))
        reading = gather("sheet", found, used, exact=sheet.has("key"))
        reading = reading.with_notes(notes_on(sheet, reading, inheriting))
        reading = reading.with_notes(_notes_on_values(used, dates, score_in_doubt))
        reading = reading.with_notes(map(title_note, rows[:start][:5]))
    return reading.with_alternatives(
        headers=tuple((row.line, text_of(row)) for row in rows[: layouts.HEADER_ROWS]),
        columns=column_labels(rows[start:], len(columns)),
        examples=tuple(excerpt(" · ".join(map(excerpt, each.values[:3]))) for each in columns),
        date_orders=ORDERS if dates else (),
        decimal_marks=get_args(DecimalMark) if score_in_doubt else (),
    )


def _headings(header: Row | None, body: list[Row]) -> list[str]:
    cells = header.cells if header else ()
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


def _dates_in_doubt(sheet: Sheet) -> dict[str, int]:
    """Each date that depends on the order of day and month, with its first line."""
    lines: dict[str, int] = {}
    for row in sheet.body:
        lines.setdefault(sheet.cell(row, "date"), row.line)
    return {text: line for text, line in lines.items() if depends_on_order(text)}


def _date_question(dates: dict[str, int], used: ReadOptions) -> Iterator[OpenQuestion]:
    if dates and not used.date_order:
        demanding = [text for text in dates if settled_order([text])]
        text = demanding[-1] if demanding else next(filter(is_date, dates))
        values: dict[str, str | int | Message] = {"text": excerpt(text), "line": dates[text]}
        yield OpenQuestion("date_order", Message(_MIXED if demanding else _AMBIGUOUS, values))


def _scores(sheet: Sheet) -> list[str]:
    columns = [column for seat in sheet.seats for column in seat.facts.get("score", ())]
    scores: dict[str, None] = {}
    for row in sheet.body:
        scores |= dict.fromkeys(map(row.cell, columns))
        if len(scores) > _SCORES_COMPARED:
            break
    return list(scores)


def _decimal_mark(sheet: Sheet, scores: list[str]) -> DecimalMark:
    separator = sheet.options.separator
    # A worksheet's numbers and partynight's own are always written with a point.
    if separator is None or (sheet.has("key") and separator == ","):
        return "."
    return guess_decimal_mark(scores, usual="," if separator == ";" else ".")


def _notes_on_values(
    used: ReadOptions, dates_in_doubt: dict[str, int], score_in_doubt: str | None
) -> Iterator[Message]:
    for text in dates_in_doubt:
        if date := date_of(text, used.date_order or "dmy"):
            yield Message(_DATES, {"text": excerpt(text), "date": date.isoformat()})
            break
    if score_in_doubt:
        score = score_of(score_in_doubt, used.decimal_mark or ".")
        yield Message(_SCORES, {"text": excerpt(score_in_doubt), "score": f"{score:g}"})
