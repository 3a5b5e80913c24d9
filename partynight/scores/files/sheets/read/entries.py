"""The rows of a sheet that are about plays, each with the date and game that it belongs to."""

import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from math import isclose

from msgspec import Struct

from partynight.common.marking import N_
from partynight.files.messages import Message, Skipped
from partynight.files.tables import Row, headings_of, text_of
from partynight.scores.files.dates import date_of
from partynight.scores.files.gathering import NO_PLAYERS
from partynight.scores.files.names import folded
from partynight.scores.files.sheets.headings import heading_of, is_summary
from partynight.scores.files.sheets.model import Sheet
from partynight.scores.files.values import score_of

_DITTOS = ('"', "''", "〃", "”", "“", "ditto")
_UNITS = re.compile(r"([(\[].*[)\]]|[-–—=]+)?")

_SUMMARY = Message(N_("This looks like a row of totals, not a play."))
_ABOUT_COLUMNS = Message(N_("This looks like a remark on the columns, not a play."))
_OTHER_TABLE = Message(
    N_(
        "Another table starts here, with other headings, so the rest of the sheet was not read. "
        "Put that table in a file of its own."
    )
)


class Entry(Struct, frozen=True, gc=False):
    """A row with its play's number, date and game, which may be written only in a row above."""

    row: Row
    number: str
    date_text: str
    date: datetime.date | None
    game: str


def entries(sheet: Sheet, inheriting: list[int]) -> Iterator[Entry | Skipped]:
    """Adds to `inheriting` the lines that took their date or game from above."""
    options, totals = sheet.options, _Totals(sheet)
    has_date, has_game = sheet.has("date"), sheet.has("game")
    results = [at for seat in sheet.seats for at in seat.columns] + sheet.winner_columns
    # On a new day, a missing game was forgotten, unless leaving it out is the sheet's habit.
    games = sum(bool(sheet.cell(row, "game")) for row in sheet.body)
    games_run_on = games <= 1 or (2 * games <= len(sheet.body) and options.rows != "players")
    above = Entry(Row(0, ()), "", "", None if has_date else options.date, "")
    for row in sheet.body:
        number, date_text, game = _labels_in(row, sheet)
        date = date_of(date_text, options.date_order or "dmy")
        if not date and sheet.header.cells and _is_header(row, sheet.header):
            if _headings(row) != _headings(sheet.header):
                yield skip(row, _OTHER_TABLE)
                return
        elif not date and all(map(_UNITS.fullmatch, row.cells)):
            yield skip(row, _ABOUT_COLUMNS)
        elif totals.are_in(row, bool(date), is_bare=not (number or date_text or game)):
            yield skip(row, _SUMMARY)
        else:
            date = date if date_text else above.date
            kept = above.game if games_run_on or date == above.date else ""
            name = game or (kept if has_game else options.game or "")
            above = Entry(row, number or above.number, date_text or above.date_text, date, name)
            # A date or a game on a row of its own still heads the rows below it.
            has_results = any(map(row.cell, results))
            if has_results and ((has_date and not date_text) or (has_game and not game)):
                inheriting.append(row.line)
            yield above if has_results else skip(row, Message(NO_PLAYERS))


def skip(row: Row, reason: Message) -> Skipped:
    return Skipped(row.line, reason, text_of(row))


class _Totals:
    """Tells rows of totals from plays: by a label, or by adding up the rows above."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._mark = sheet, sheet.options.decimal_mark or "."
        self._columns = sheet.columns.get("player_score", [])
        self._sums: dict[int, float] = defaultdict(float)
        self._rows, self._follows_totals, self._seen_bare = 0, False, False
        self._labelled = sheet.has("date", "game")

    def are_in(self, row: Row, dated: bool, is_bare: bool) -> bool:
        cells = ((at, score_of(row.cell(at), self._mark)) for at in self._columns)
        scores = {column: score for column, score in cells if score is not None}
        is_bare = is_bare and not self._sheet.cell(row, "round")
        found = self._has_label(row, dated) or (is_bare and self._sums_up(row, scores))
        self._follows_totals = found and self._labelled
        self._seen_bare |= is_bare and not found
        self._rows = 0 if found else self._rows + 1
        for column, score in scores.items():
            self._sums[column] = 0 if found else self._sums[column] + score
        return found

    def _has_label(self, row: Row, dated: bool) -> bool:
        sheet = self._sheet
        labels = sheet.cell(row, "player"), sheet.cell(row, "game"), sheet.cell(row, "round")
        is_first = not dated and is_summary(next(filter(None, row.cells)))
        return (is_first or any(map(is_summary, labels))) and not sheet.is_export

    def _sums_up(self, row: Row, scores: dict[int, float]) -> bool:
        is_last = row is self._sheet.body[-1] and bool(scores)
        if self._follows_totals or (is_last and self._labelled and not self._seen_bare):
            return True
        matches = [isclose(score, self._sums[column]) for column, score in scores.items()]
        return self._rows > 1 and len(matches) > 1 and all(matches)


def _labels_in(row: Row, sheet: Sheet) -> tuple[str, str, str]:
    number, date, game = sheet.cell(row, "play"), sheet.cell(row, "date"), sheet.cell(row, "game")
    # A full-width digit must not split a play in two.
    number = unicodedata.normalize("NFKC", number) if number.isdecimal() else number
    return (
        "" if number in _DITTOS else folded(number),
        "" if date in _DITTOS else date,
        "" if game in _DITTOS and not sheet.is_export else game,
    )


def _is_header(row: Row, header: Row) -> bool:
    headings = (heading_of(cell) for cell in row.cells if not cell[-1:].isdecimal())
    kinds = {each.kind for each in headings if each.is_exact} & {"date", "game", "player", "score"}
    first = folded(row.cells[0])
    return len(kinds) > 1 or (bool(kinds and first) and first == folded(header.cells[0]))


def _headings(row: Row) -> list[tuple[int, str]]:
    return [(column, heading) for column, heading in enumerate(headings_of(row)) if heading]
