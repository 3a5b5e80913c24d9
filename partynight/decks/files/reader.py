"""Reading a deck from any kind of file, or from pasted text, and writing one as CSV."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import PureWindowsPath

from msgspec.structs import replace

from partynight.common.limits import CARD_TEXT_LENGTH, DECK_CARDS, LIST_BYTES, MB
from partynight.common.marking import N_
from partynight.common.text import tidy
from partynight.decks.files.archive import MANIFEST, read_archive
from partynight.decks.files.readings import (
    TABLE_LIMITS,
    TOO_MANY_CARDS,
    ImportedCard,
    ParsedDeck,
    ParseOptions,
    RawCard,
    check_cards,
    merge,
    with_notes,
)
from partynight.decks.files.word_lists import read_text
from partynight.decks.files.word_tables import read_table
from partynight.files.csv_writer import write_csv
from partynight.files.decoding import ENCODINGS, decode, detect_encoding, encoding_notes
from partynight.files.kinds import FileKind, kind_of
from partynight.files.messages import Message, Skipped, Unreadable
from partynight.files.pictures import ENDINGS, convert, convert_files
from partynight.files.workbooks import is_workbook, read_worksheet
from partynight.files.zips import Zip, is_clutter

_GUESS = ParseOptions()
_TOO_LARGE = Message(
    N_("This list is larger than %(limit)s MB. Copy the words that you want into a smaller file."),
    {"limit": LIST_BYTES // MB},
)
_DOCUMENT = N_(
    "partynight cannot read this kind of document. Copy the words and paste them, "
    "or save it as plain text, CSV or .xlsx."
)
_ANKI_PACKAGE = N_("This is an Anki package. Export it from Anki as “Notes in Plain Text”.")
_REFUSED_KINDS = {
    FileKind.PDF: N_("This is a PDF, which partynight cannot read. Copy the words and paste them."),
    FileKind.OLD_OFFICE: N_(
        "This is an .xls or .doc file, or one with a password. "
        "Save it as .xlsx, CSV or plain text, without a password."
    ),
    FileKind.MARKUP: _DOCUMENT,
}
# Documents that are zips inside, each known by a file that it always has.
_REFUSED_ZIPS = {
    "[Content_Types].xml": _DOCUMENT,
    "mimetype": _DOCUMENT,
    "Index/Document.iwa": _DOCUMENT,
    "collection.anki2": _ANKI_PACKAGE,
}
_EMPTY = N_("There are no cards in this: it has no words or pictures. Put one word on each line.")
_ALL_SKIPPED = N_("There are no cards in this: everything was skipped. %(where)s: %(reason)s")
_ALL_LINES_SKIPPED = N_(
    "There are no cards in this: everything was skipped. Line %(line)s: %(reason)s"
)
_ONLY_A_HEADER = N_(
    "There are no cards in this, only a header. Put one word on each line below it."
)

_CAMERA_NAME = re.compile(
    r"""
    (?:img|mvimg|dsc[a-z]?|pxl|pict|gopr|dji|[cr]img|imgp|imag|sam|mg|fb\ img|win)[ -]?e?\d{3}.*
    | (?:image|img|photo|foto|picture|pic|scan|untitled|unnamed|download|blob|fullsizerender)
      [\d\ ().-]*
    | (?:screen\ ?shot|bildschirmfoto|whatsapp\ image|signal|photo|scan)[ -]\d{4}.*
    | p\d{7} | \d{3}\ \d{4} | \d{8}.* | \d{4}-\d\d-\d\d[\d\ .at-]*
    | [\da-f]{8}-?[\da-f]{4}[\da-f-]{12}.*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COPY_NUMBER = re.compile(r" \(\d{1,2}\)$")


def read_deck(file_name: str, data: bytes | str, options: ParseOptions = _GUESS) -> ParsedDeck:
    """Read a file, or pasted text. Gives at least one card, or raises `Unreadable`."""
    return require_cards(preview_deck(file_name, data, options))


def preview_deck(file_name: str, data: bytes | str, options: ParseOptions = _GUESS) -> ParsedDeck:
    """Like `read_deck`, but may give no cards, so that a preview can offer other options."""
    if isinstance(data, str):
        _check_size(data)
        return read_text(data, replace(options, encoding=None, worksheet=None))
    kind = kind_of(data)
    if kind is FileKind.ZIP:
        return _read_zip(data, options)
    # Whatever a broken `cat.jpg` holds, it is not a list of words.
    if kind in (FileKind.PICTURE, FileKind.SVG) or file_name.lower().endswith(ENDINGS):
        return _read_picture(file_name, data)
    if kind in _REFUSED_KINDS:
        raise Unreadable(Message(_REFUSED_KINDS[kind]))
    return _read_text_file(data, options)


def read_files(files: Iterable[tuple[str, bytes]], options: ParseOptions = _GUESS) -> ParsedDeck:
    """Read a batch as one deck. A bad file is named, and the rest are kept."""
    return _read_each(files, partial(read_deck, options=options))


def read_folder(files: Iterable[tuple[str, bytes]]) -> ParsedDeck:
    """Read a folder's pictures as a deck. As in a zip, a stray read-me is not a list of cards."""
    return _read_each(files, _read_picture)


def _read_each(
    files: Iterable[tuple[str, bytes]], read: Callable[[str, bytes], ParsedDeck]
) -> ParsedDeck:
    readings = []
    for position, (name, data) in enumerate(files, 1):
        if is_clutter(name):
            continue
        try:
            readings.append((name, read(name, data)))
        except Unreadable as refusal:
            readings.append((name, ParsedDeck(skipped=(Skipped(position, refusal.message),))))
    return require_cards(merge(readings))


def why_no_cards(reading: ParsedDeck) -> Message:
    """The refusal for a reading that has no cards."""
    if not reading.skipped:
        return Message(_ONLY_A_HEADER if reading.used.header else _EMPTY)
    first = reading.skipped[0]
    if first.file:
        return Message(_ALL_SKIPPED, {"where": first.file, "reason": first.reason})
    return Message(_ALL_LINES_SKIPPED, {"line": first.line, "reason": first.reason})


def write_deck_csv(cards: Iterable[ImportedCard]) -> bytes:
    """Write the words and their artists as CSV. A card with only a picture has no row."""
    return write_csv(
        [("word", "artist"), *((card.text, card.artist) for card in cards if card.text)]
    )


def _check_size(data: bytes | str) -> None:
    if len(data) > LIST_BYTES:
        raise Unreadable(_TOO_LARGE)


def _read_text_file(data: bytes, options: ParseOptions) -> ParsedDeck:
    _check_size(data)
    encoding = options.encoding or detect_encoding(data, options.language)
    reading = read_text(decode(data, encoding), options)
    return replace(
        with_notes(reading, encoding_notes(encoding)),
        used=replace(reading.used, encoding=encoding, worksheet=None),
        alternatives=replace(reading.alternatives, encodings=tuple(ENCODINGS)),
    )


def _read_zip(data: bytes, options: ParseOptions) -> ParsedDeck:
    package = Zip(data)
    if is_workbook(package):
        _check_size(data)
        sheet = read_worksheet(data, package, TABLE_LIMITS, options.worksheet)
        reading = read_table(sheet.rows, options)
        return replace(
            with_notes(reading, sheet.notes),
            used=replace(reading.used, encoding=None, separator=None, worksheet=sheet.name),
            alternatives=replace(reading.alternatives, worksheets=sheet.worksheets),
        )
    for name, refusal in _REFUSED_ZIPS.items():
        if name in package.sizes:
            raise Unreadable(Message(refusal))
    manifest = package.find(MANIFEST)
    return read_archive(package, manifest) if manifest else _read_pictures(package)


def require_cards(reading: ParsedDeck) -> ParsedDeck:
    if not reading.cards:
        raise Unreadable(why_no_cards(reading))
    return reading


def word_from_file_name(file_name: str) -> str:
    """The word in `fire_engine.jpg`. Empty for a camera's name, or one too long for a card."""
    path = PureWindowsPath(file_name)
    stem = path.stem if path.suffix[1:].isalnum() else path.name
    word = _COPY_NUMBER.sub("", tidy(stem[:255].replace("_", " ")))
    return "" if _CAMERA_NAME.fullmatch(word) or len(word) > CARD_TEXT_LENGTH else word


def _read_picture(file_name: str, data: bytes) -> ParsedDeck:
    return check_cards([RawCard(1, ImportedCard(word_from_file_name(file_name), convert(data)))])


def _read_pictures(package: Zip) -> ParsedDeck:
    names = [name for name in package.sizes if not is_clutter(name)]
    if len(names) > DECK_CARDS:
        raise Unreadable(TOO_MANY_CARDS)
    return check_cards(
        Skipped(position, picture, file=name)
        if isinstance(picture, Message)
        else RawCard(position, ImportedCard(word_from_file_name(name), picture), name)
        for position, (name, picture) in enumerate(convert_files(package, names).items(), 1)
    )
