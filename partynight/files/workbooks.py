"""A worksheet of an .xlsx file, as the rows that its CSV would have."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime, time
from io import BytesIO
from typing import Any

import msgspec

from partynight.common.limits import LIST_BYTES, MB
from partynight.common.marking import N_
from partynight.files.messages import Message, Unreadable
from partynight.files.tables import Row, TableLimits
from partynight.files.zips import Zip

_EXCEL_ROWS = 1_048_576
_SHEETS_TRIED = 10
_STYLE_TAGS = 60_000
_COVER = re.compile(r"read ?me|about|info|notes|cover|instructions|export summary", re.IGNORECASE)
_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+<")
_LONGEST_TAG = 200_000
_TEXT_BYTES = 200 * MB

# These are about features that a reader of values has no use for.
warnings.filterwarnings("ignore", module="openpyxl")

_TOO_LARGE = Message(
    N_("This spreadsheet unpacks to more than %(limit)s MB. Save the sheet you need as CSV."),
    {"limit": LIST_BYTES // MB},
)
_TOO_MUCH_TEXT = Message(
    N_(
        "The cells of this spreadsheet hold more than %(limit)s MB of text. "
        "Delete a long text that many rows repeat."
    ),
    {"limit": _TEXT_BYTES // MB},
)
_TOO_STYLED = N_("This spreadsheet has too much formatting. Save the sheet you need as CSV.")
_WORKSHEET = N_("The worksheet “%(name)s” was read. The file has others.")
_DAMAGED = N_("This spreadsheet is damaged. Open it and save it again, as .xlsx or CSV.")
_NO_SUCH_SHEET = N_("There is no worksheet named “%(name)s”. Choose one of these: %(names)s.")


class Worksheet(msgspec.Struct, frozen=True):
    name: str
    rows: list[Row]
    worksheets: tuple[str, ...]

    @property
    def notes(self) -> list[Message]:
        return [Message(_WORKSHEET, {"name": self.name})] if len(self.worksheets) > 1 else []


def is_workbook(package: Zip) -> bool:
    return "xl/workbook.xml" in package.sizes


def read_worksheet(
    data: bytes,
    package: Zip,
    limits: TableLimits,
    name: str | None = None,
    suits: Callable[[list[Row]], bool] = bool,
    keep_errors: bool = False,
) -> Worksheet:
    """The named worksheet, or else the first that suits, or that at least is not empty.

    Hidden worksheets and cover pages come last. A cell such as #REF! is empty unless it is kept.
    """
    # It takes 11 MB, and most servers never meet a workbook.
    from openpyxl import load_workbook

    _check_size(package, limits)
    try:
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        names = tuple(sheet.title for sheet in sorted(book.worksheets, key=_hidden_or_cover))
        if name is not None and name not in names:
            raise Unreadable(Message(_NO_SUCH_SHEET, {"name": name, "names": ", ".join(names)}))
        fallback = Worksheet(name or names[0], [], names)
        for title in names[:_SHEETS_TRIED] if name is None else [name]:
            sheet = Worksheet(title, list(_rows(book[title], limits, keep_errors)), names)
            if suits(sheet.rows):
                return sheet
            if sheet.rows and not fallback.rows:
                fallback = sheet
        return fallback
    except Unreadable:
        raise
    except Exception as error:  # openpyxl meets a broken file with whatever error comes first
        raise Unreadable(Message(_DAMAGED)) from error


def _check_size(package: Zip, limits: TableLimits) -> None:
    """Refuse a workbook that is too large, by its XML tags, which decide openpyxl's time."""
    size, tags = 0, Counter[str]()
    for name in package.sizes:
        if _XML.match(part := package.read(name)):
            size += len(part)
            if size > LIST_BYTES:
                raise Unreadable(_TOO_LARGE)
            if _may_stall_the_parser(part):
                raise Unreadable(Message(_DAMAGED))
            tags[name] = part.count(b"<")
    if tags.total() > limits.cells:
        raise Unreadable(limits.refusal)
    if tags["xl/styles.xml"] + tags["xl/workbook.xml"] > _STYLE_TAGS:
        raise Unreadable(Message(_TOO_STYLED))


def _may_stall_the_parser(xml: bytes) -> bool:
    """Whether it may have a huge tag or comment, over which older expats take quadratic time."""
    blocks = range(0, len(xml) - _LONGEST_TAG, _LONGEST_TAG)
    if any(xml.find(b"<", start, start + _LONGEST_TAG) < 0 for start in blocks):
        return True
    return len(xml) > 2 * MB and (b"<!--" in xml or xml.count(b"<?") > 1)


def _hidden_or_cover(sheet: Any) -> tuple[bool, bool]:
    return sheet.sheet_state != "visible", bool(_COVER.fullmatch(sheet.title))


def _rows(sheet: Any, limits: TableLimits, keep_errors: bool) -> Iterable[Row]:
    # Some programs record the wrong size, and openpyxl would stop there.
    sheet.reset_dimensions()
    rows = cells = size = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells += len(row)
        if cells > limits.cells or rows > limits.rows or line > _EXCEL_ROWS:
            raise Unreadable(limits.refusal)
        if row and any(texts := tuple(_text(cell, keep_errors) for cell in row)):
            rows += 1
            # The file has each text once, however many cells hold it.
            size += sum(len(text.encode(errors="replace")) for text in texts)
            if size > _TEXT_BYTES:
                raise Unreadable(_TOO_MUCH_TEXT)
            yield Row(line, texts)


def _text(cell: Any, keep_errors: bool) -> str:
    match cell.value:
        case None:
            return ""
        case bool(value):
            return str(value).upper()
        case int(value) | float(value):
            # "007" is the number 7 in the format "000".
            digits = len(cell.number_format) if not cell.number_format.strip("0") else 0
            return f"{value:.15g}".zfill(digits)
        case datetime() as moment if moment.time() == time.min:
            return moment.date().isoformat()
        case value:
            return "" if cell.data_type == "e" and not keep_errors else str(value).strip()
