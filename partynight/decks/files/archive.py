"""partynight's own zip: `deck.json`, and a folder of pictures."""

from collections.abc import Iterable, Mapping
from typing import Annotated

import msgspec
from msgspec.structs import replace

from partynight.common.limits import ARCHIVE_BYTES, DECK_CARDS, MB
from partynight.common.marking import N_
from partynight.common.text import tidy
from partynight.decks.files.readings import (
    TOO_MANY_CARDS,
    ImportedCard,
    ParsedDeck,
    RawCard,
    check_cards,
)
from partynight.files.messages import Message, Skipped, Unreadable, excerpt
from partynight.files.pictures import Converted, convert_files
from partynight.files.zips import Zip, decode_manifest, write_zip

VERSION = 1
MANIFEST = "deck.json"

# Room for a full deck with every letter escaped.
_MANIFEST_BYTES = 20 * MB
_MANIFEST_BRACES = 200 * DECK_CARDS

_TOO_LARGE = Message(
    N_("This deck is larger than the %(limit)s MB that an archive holds. Split it into two decks."),
    {"limit": ARCHIVE_BYTES // MB},
)
_NEWER = N_(
    "This deck comes from a newer partynight (format %(version)s). Update partynight to read it."
)
_DAMAGED = N_("The deck.json in this zip is not valid (%(detail)s). Export the deck again.")
_MISSING = N_("The picture “%(name)s” is missing from the zip. Export the deck again.")


class _Versioned(msgspec.Struct, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str = ""
    artist: str = ""
    picture: str | None = None
    bundled: Annotated[str, msgspec.Meta(min_length=1, max_length=200)] | None = None


class _Manifest(_Versioned, frozen=True):
    name: Annotated[str, msgspec.Meta(max_length=1000)]
    cards: list[_Entry]


def within_size_limit(cards: Iterable[ImportedCard]) -> list[ImportedCard]:
    """List the cards with one copy of each picture, refusing as soon as they are too large."""
    pictures: dict[bytes, Converted] = {}
    taken = []
    size = 0
    for card in cards:
        if card.picture and card.picture.webp not in pictures:
            pictures[card.picture.webp] = card.picture
            size += len(card.picture.webp)
        if size > ARCHIVE_BYTES:
            raise Unreadable(_TOO_LARGE)
        taken.append(replace(card, picture=pictures[card.picture.webp]) if card.picture else card)
    return taken


def write_archive(name: str, cards: Iterable[ImportedCard]) -> bytes:
    """Pack a deck as a zip. The same deck always gives the same bytes.

    Pictures' thumbnails and sizes are not used.
    """
    paths: dict[bytes, str] = {}
    entries = []
    for card in within_size_limit(cards):
        if card.picture and card.picture.webp not in paths:
            paths[card.picture.webp] = f"pictures/{len(paths) + 1:05}.webp"
        path = paths[card.picture.webp] if card.picture else None
        entries.append(_Entry(card.text, card.artist, path, None if path else card.bundled))
    if len(entries) > DECK_CARDS:
        raise Unreadable(TOO_MANY_CARDS)
    manifest = msgspec.json.format(msgspec.json.encode(_Manifest(VERSION, name, entries)))
    data = write_zip(MANIFEST, manifest, {path: webp for webp, path in paths.items()})
    if max(len(data), sum(map(len, paths)) + len(manifest)) > ARCHIVE_BYTES:
        raise Unreadable(_TOO_LARGE)
    return data


def read_archive(package: Zip, manifest_name: str) -> ParsedDeck:
    manifest = _read_manifest(package, manifest_name)
    folder = manifest_name.removesuffix(MANIFEST)
    wanted = {folder + entry.picture for entry in manifest.cards if entry.picture}
    pictures = convert_files(package, wanted & package.sizes.keys())
    reading = check_cards(
        _card(position, entry, folder, pictures) for position, entry in enumerate(manifest.cards, 1)
    )
    return replace(reading, name=tidy(manifest.name) or None)


def _read_manifest(package: Zip, name: str) -> _Manifest:
    if package.sizes[name] > _MANIFEST_BYTES:
        raise Unreadable(TOO_MANY_CARDS)
    data = package.read(name)
    # The version comes first, since a newer one may have changed all the rest.
    if (version := decode_manifest(data, _Versioned, _DAMAGED).version) > VERSION:
        raise Unreadable(Message(_NEWER, {"version": version}))
    # Each card has a brace, so this bounds what is built before the cards can be counted.
    if data.count(b"{") > _MANIFEST_BRACES:
        raise Unreadable(TOO_MANY_CARDS)
    manifest = decode_manifest(data, _Manifest, _DAMAGED)
    if len(manifest.cards) > DECK_CARDS:
        raise Unreadable(TOO_MANY_CARDS)
    return manifest


def _card(
    position: int, entry: _Entry, folder: str, pictures: Mapping[str, Converted | Message]
) -> RawCard | Skipped:
    if not entry.picture:
        return RawCard(position, ImportedCard(entry.text, None, entry.bundled, entry.artist))
    name = excerpt(entry.picture)
    picture = pictures.get(folder + entry.picture, Message(_MISSING, {"name": name}))
    if isinstance(picture, Message):
        return Skipped(position, picture, excerpt(entry.text), name)
    return RawCard(position, ImportedCard(entry.text, picture, None, entry.artist))
