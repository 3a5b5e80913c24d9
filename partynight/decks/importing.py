"""Turning uploaded files and photos into a deck's cards, for the web pages and the commands."""

from collections.abc import Iterable, Sequence
from pathlib import PureWindowsPath

import msgspec
from flask_babel import gettext as _
from msgspec.structs import replace
from werkzeug.datastructures import FileStorage

from partynight.common.limits import NAME_LENGTH
from partynight.common.marking import N_
from partynight.common.refusal import Refusal
from partynight.common.text import fold, tidy
from partynight.decks.cards import add_faces, change_picture, faces_in, revive
from partynight.decks.faces import Face, face
from partynight.decks.files.reader import preview_deck, read_deck, read_files, word_from_file_name
from partynight.decks.files.readings import (
    ImportedCard,
    ParsedDeck,
    ParseOptions,
    RawCard,
    check_cards,
)
from partynight.decks.models import Card, Deck
from partynight.files.messages import Message
from partynight.files.pictures import Converted, convert
from partynight.groups.trash import keep_pictures
from partynight.groups.uploads import read_file
from partynight.pictures.bundled import bundled_names
from partynight.pictures.references import bundled_reference

_UNKNOWN_PICTURES = Message(
    N_(
        "Some cards use a built-in picture that this partynight doesn't have, so they show only "
        "their word."
    )
)


class DeckUpload(msgspec.Struct, frozen=True, tag="Brought"):
    """An upload that waits for its preview: pasted text, one file, or cards already parsed.

    Text and single files are parsed again whenever a guess changes. Pictures and batches leave
    nothing to guess, and are too slow to read twice. The tag is stored with the upload.
    """

    file_name: str = ""
    data: bytes = b""
    text: str = ""
    reading: ParsedDeck | None = None

    def read(self, options: ParseOptions) -> ParsedDeck:
        """Parse it, which may give no cards. Raises `Unreadable` if the options don't suit it."""
        reading = self.reading or preview_deck(self.file_name, self.text or self.data, options)
        return _with_known_pictures(reading)


def upload_from_files(files: Sequence[tuple[str, bytes]], options: ParseOptions) -> DeckUpload:
    """Check the chosen files, and raise `Unreadable` unless they give at least one card."""
    if len(files) != 1:
        return DeckUpload(reading=read_files(files, options))
    name, data = files[0]
    reading = read_deck(name, data, options)
    has_guesses = reading.used != ParseOptions()
    return DeckUpload(name, data) if has_guesses else DeckUpload(name, reading=reading)


def suggested_name(file_name: str, reading: ParsedDeck) -> str:
    name = reading.name or tidy(PureWindowsPath(file_name).stem.replace("_", " "))
    return name[:NAME_LENGTH] or _("New deck")


def store_faces(group_id: str, cards: Sequence[ImportedCard]) -> list[Face]:
    """Store the cards' pictures, and return faces to add to a deck in the same `writing`."""
    stored = iter(keep_pictures(group_id, [card.picture for card in cards if card.picture]))
    return [
        face(card.text, next(stored) if card.picture else bundled_picture(card), card.artist)
        for card in cards
    ]


def without_known_words(
    deck: Deck, cards: Sequence[ImportedCard], as_read: Sequence[ImportedCard]
) -> list[ImportedCard]:
    """Leave out the words that came with no picture and that the deck has, with whatever picture.

    `as_read` are the cards before the library illustrated them.
    """
    bare = {fold(card.text) for card in as_read if not (card.picture or card.bundled)}
    known = bare & {fold(each.text) for each in faces_in(deck)}
    return [card for card in cards if card.picture or fold(card.text) not in known]


def bundled_picture(card: ImportedCard) -> str | None:
    return bundled_reference(card.bundled) if card.bundled else None


def _with_known_pictures(reading: ParsedDeck) -> ParsedDeck:
    unknown = {card.bundled for card in reading.cards if card.bundled} - bundled_names()
    if not unknown:
        return reading
    known = check_cards(
        RawCard(line, replace(card, bundled=None) if card.bundled in unknown else card)
        for line, card in zip(reading.lines, reading.cards, strict=True)
    )
    return replace(
        reading,
        cards=known.cards,
        lines=known.lines,
        skipped=reading.skipped + known.skipped,
        notes=(*reading.notes, _UNKNOWN_PICTURES),
    )


class SheetUpload(msgspec.Struct, frozen=True, tag="Sheet"):
    """A photo of several drawings that waits to be cut apart. Its tag is stored with it."""

    # Parts of a converted picture would be blurred.
    original: bytes
    # Converted, since browsers can't show HEIC.
    shown: bytes


def convert_photos(files: Iterable[FileStorage]) -> tuple[list[ImportedCard], list[str]]:
    """Convert the uploads. Returns the good ones, and a sentence that names each bad one."""
    photos, problems = [], []
    for file in files:
        name = file.filename or ""
        try:
            photos.append(ImportedCard(word_from_file_name(name), read_file(convert, file.read())))
        except Refusal as refusal:
            problems.append(_("%(file)s: %(reason)s", file=name[:100], reason=refusal.message))
    return photos, problems


def add_photos(deck: Deck, photos: Sequence[ImportedCard], batch: str) -> int:
    """Add a card for each photo. Returns how many were left out because the deck has them."""
    faces = store_faces(deck.group_id, photos)
    same_picture = Card.picture_id.in_([each.picture for each in faces])
    present = {each.picture for each in faces_in(deck, same_picture)}
    fresh = [each for each in faces if each.picture not in present]
    return len(photos) - len(add_faces(deck, fresh, batch))


def recut_card(card: Card, parts: Sequence[Converted], batch: str, player_id: str) -> int:
    """Give the card the first part as its picture, and add the others with `add_photos`."""
    revive(card)
    change_picture(card, keep_pictures(card.deck.group_id, parts[:1])[0], player_id)
    if len(parts) == 1:
        return 0
    card.batch = batch
    others = [ImportedCard(picture=part, artist=card.artist) for part in parts[1:]]
    return add_photos(card.deck, others, batch)
