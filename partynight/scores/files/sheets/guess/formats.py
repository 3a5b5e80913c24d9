"""Guessing how a sheet writes its dates and decimals, from all its rows."""

from collections.abc import Iterator

from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.files.messages import Message, excerpt
from partynight.scores.files.dates import date_of, depends_on_order, is_date, settled_order
from partynight.scores.files.readings import DecimalMark, OpenQuestion
from partynight.scores.files.sheets.model import Sheet
from partynight.scores.files.values import guess_decimal_mark, reads_either_way, score_of

# A real sheet has nowhere near this many different scores.
_SCORES_COMPARED = 100_000

_AMBIGUOUS = N_("The date “%(text)s” on line %(line)s could have the day or the month first.")
_MIXED = N_(
    "Some dates have the day first and others the month, such as “%(text)s” on line %(line)s."
)
_DATES = N_("Dates were read so that “%(text)s” is %(date)s.")
_SCORES = N_("Scores were read so that “%(text)s” is %(score)s.")


class Formats:
    def __init__(self, sheet: Sheet) -> None:
        given, scores = sheet.options, _scores(sheet)
        lines: dict[str, int] = {}  # where each date first stands
        for row in sheet.body:
            lines.setdefault(sheet.cell(row, "date"), row.line)
        self.doubtful_dates = {text: line for text, line in lines.items() if depends_on_order(text)}
        self.doubtful_score = next(filter(reads_either_way, scores), None)
        self.options = replace(
            given,
            date_order=given.date_order or settled_order(self.doubtful_dates),
            decimal_mark=given.decimal_mark or _decimal_mark(sheet, scores),
        )

    def questions(self) -> Iterator[OpenQuestion]:
        if (dates := self.doubtful_dates) and not self.options.date_order:
            demanding = [text for text in dates if settled_order([text])]
            text = demanding[-1] if demanding else next(filter(is_date, dates))
            values: dict[str, str | int | Message] = {"text": excerpt(text), "line": dates[text]}
            yield OpenQuestion("date_order", Message(_MIXED if demanding else _AMBIGUOUS, values))

    def notes(self) -> Iterator[Message]:
        for text in self.doubtful_dates:
            if date := date_of(text, self.options.date_order or "dmy"):
                yield Message(_DATES, {"text": excerpt(text), "date": date.isoformat()})
                break
        if doubtful := self.doubtful_score:
            score = score_of(doubtful, self.options.decimal_mark or ".")
            yield Message(_SCORES, {"text": excerpt(doubtful), "score": f"{score:g}"})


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
    if separator is None or (sheet.is_export and separator == ","):
        return "."
    return guess_decimal_mark(scores, usual="," if separator == ";" else ".")
