"""Reading a score history: telling which kind of file it is, and calling that reader."""

import re
from codecs import BOM_UTF8

from msgspec import Raw, Struct
from msgspec.structs import replace

from partynight.common.limits import LIST_BYTES
from partynight.common.marking import N_
from partynight.files.decoding import decode, detect_encoding, encoding_notes
from partynight.files.kinds import FileKind, kind_of
from partynight.files.messages import Message, Unreadable
from partynight.scores.files.bgg import read_bgg, refuse_error_page
from partynight.scores.files.bgstats import read_bgstats
from partynight.scores.files.contents import kept_notes
from partynight.scores.files.exports import FORMAT, read_group_json
from partynight.scores.files.json_files import decode_json
from partynight.scores.files.limits import TOO_LARGE
from partynight.scores.files.readings import OpenQuestion, ReadOptions, ScoreReading, joined
from partynight.scores.files.sheet_files import is_utf8, read_text_sheet, read_workbook

_GUESS = ReadOptions()
_HEAD = 65_536
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')
_JSON_LIST = re.compile(r'\s*\[\s*[\[\]{"]')
# A browser puts a sentence above the XML that it shows, and people copy that too.
_XML = re.compile(r"\s*<[?!]|\s*<\w+[\s>/]|[^<\n]{0,300}\s*(?<=\n)<plays\s")

_WHAT_WORKS = N_(
    "There are no plays in this kind of file. Choose a CSV or .xlsx sheet, or an export from "
    "BG Stats, BoardGameGeek or partynight."
)
_OLD_OFFICE = N_(
    "This is an .xls file, or one with a password. Save it as .xlsx or CSV, without a password."
)
_OTHER_JSON = N_("There are no plays in this JSON: it is not from BG Stats or partynight.")
_EMPTY = N_("There are no plays in this file: it is empty.")
_EMPTY_LIST = N_("There are no plays in this export: its list of plays is empty.")
_ONLY_A_HEADER = N_("There are no plays in this sheet, only a header.")
_ROWS_SKIPPED = N_(
    "There are no plays in this sheet: every row was skipped. Line %(line)s: %(reason)s"
)
_PLAYS_SKIPPED = N_(
    "There are no plays in this export that can be used: all were skipped. "
    "Play %(line)s: %(reason)s"
)
_ADVICE = {
    "columns": N_(
        "There are no plays that can be read. %(question)s "
        "Say what a column holds with --column HEADING=KIND, or in the import's preview."
    ),
    "rows": N_("%(question)s Say what a row is with --rows plays|players|rounds|totals."),
    "date": N_("%(question)s Give one date for the whole file with --date."),
    "game": N_("%(question)s Give one game for the whole file with --game."),
    "date_order": N_("%(question)s Say which comes first with --date-order dmy|mdy."),
}


class _Signature(Struct):
    format: Raw = Raw()
    plays: Raw = Raw()


def read_history(data: bytes, options: ReadOptions = _GUESS) -> ScoreReading:
    """Gives at least one play, or raises `Unreadable`, naming the command's option that helps."""
    reading = preview_history(data, options)
    if reading.questions:
        raise Unreadable(_refusal(reading.questions))
    if not reading.plays:
        raise Unreadable(why_no_plays(reading))
    return reading


def preview_history(data: bytes, options: ReadOptions = _GUESS) -> ScoreReading:
    """Like `read_history`, but may give questions or no plays, so that a preview can ask."""
    if len(data) > LIST_BYTES:
        raise Unreadable(TOO_LARGE)
    match kind_of(data):
        case FileKind.ZIP if reading := read_workbook(data, options):
            return reading
        case FileKind.ZIP | FileKind.PICTURE | FileKind.SVG | FileKind.PDF:
            raise Unreadable(Message(_WHAT_WORKS))
        case FileKind.OLD_OFFICE:
            raise Unreadable(Message(_OLD_OFFICE))
    encoding = options.encoding or detect_encoding(data, options.language)
    reading = _read_text(_as_utf8(data, encoding), options)
    reading = replace(reading, used=replace(reading.used, encoding=encoding))
    return reading.with_notes([*encoding_notes(encoding), *kept_notes(reading.plays)])


def why_no_plays(reading: ScoreReading) -> Message:
    """The refusal for a reading that has neither plays nor questions."""
    is_sheet = reading.source == "sheet"
    if reading.skipped:
        first = reading.skipped[0]
        template = _ROWS_SKIPPED if is_sheet else _PLAYS_SKIPPED
        return Message(template, {"line": first.line, "reason": first.reason})
    if is_sheet:
        return Message(_ONLY_A_HEADER if reading.used.header else _EMPTY)
    return Message(_EMPTY_LIST)


def _as_utf8(data: bytes, encoding: str) -> bytes:
    """The readers take bytes, since one emoji makes a whole string four times as large."""
    return data if encoding == "utf-8" and is_utf8(data) else decode(data, encoding).encode()


def _read_text(text: bytes, options: ReadOptions) -> ScoreReading:
    head = text[:_HEAD].decode(errors="ignore").replace("\ufeff", "")
    if not _JSON_OBJECT.match(head):
        refuse_error_page(head)
    if not any(start.match(head) for start in (_JSON_OBJECT, _JSON_LIST, _XML)):
        return read_text_sheet(text, options)
    # Each pasted page may have brought a byte-order mark of its own.
    text = text.replace(BOM_UTF8, b"")
    if _JSON_OBJECT.match(head):
        return _read_json(text, options)
    if _JSON_LIST.match(head):
        decode_json(text, Raw)  # says more, if the file is damaged or nested too deeply
        raise Unreadable(Message(_OTHER_JSON))
    return read_bgg(text, options)


def _read_json(text: bytes, options: ReadOptions) -> ScoreReading:
    signature = decode_json(text, _Signature)
    if bytes(signature.format) == f'"{FORMAT}"'.encode():
        return read_group_json(text, options)
    if signature.plays:
        return read_bgstats(text, options)
    raise Unreadable(Message(_OTHER_JSON))


def _refusal(questions: tuple[OpenQuestion, ...]) -> Message:
    """All that is missing at once, unless the columns are in doubt, which the rest depends on."""
    asked = questions[:1] if questions[0].option == "columns" else questions
    return joined(" ", (Message(_ADVICE[q.option], {"question": q.message}) for q in asked))
