"""What reading a deck gives, and the rules that every source's cards go through."""

from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from partynight.common.limits import CARD_TEXT_LENGTH, DECK_CARDS, NAME_LENGTH
from partynight.common.marking import N_
from partynight.common.text import fold, tidy
from partynight.files.messages import Message, Skipped, Unreadable, excerpt
from partynight.files.pictures import Converted
from partynight.files.tables import TableLimits

Column = int | Literal["all"]

TOO_MANY_CARDS = Message(
    N_("A deck holds at most %(limit)s cards, and this is more. Split it into several decks."),
    {"limit": DECK_CARDS},
)
TABLE_LIMITS = TableLimits(
    rows=10 * DECK_CARDS,
    cells=100 * DECK_CARDS,
    refusal=Message(
        N_(
            "This file has too many lines or cells: a deck holds at most %(limit)s cards. "
            "Copy the words that you want into a file of their own."
        ),
        TOO_MANY_CARDS.values,
    ),
)

_TOO_LONG = Message(
    N_("This is longer than the %(limit)s characters that fit on a card. Shorten it."),
    {"limit": CARD_TEXT_LENGTH},
)
_NO_WORD = Message(N_("There is no word here."))
_REPEAT = Message(N_("This repeats an earlier card."))
_LONG_ARTIST = Message(
    N_("Artists' names of more than %(limit)s characters were left out."), {"limit": NAME_LENGTH}
)


class ImportedCard(msgspec.Struct, frozen=True):
    """A word, a picture, or both. The picture is its own, or one of the bundled set by name."""

    text: str = ""
    picture: Converted | None = None
    bundled: str | None = None
    artist: str = ""


class RawCard(msgspec.Struct, frozen=True):
    """A card as its source gives it, not yet tidied or checked."""

    line: int
    card: ImportedCard
    file: str = ""


class ParseOptions(msgspec.Struct, frozen=True):
    """How to read a list or a table. None leaves it to be guessed."""

    encoding: str | None = None
    separator: str | None = None  # "" keeps each line whole
    header: bool | None = None
    column: Column | None = None  # counts from 0; "all" makes a card of every cell
    worksheet: str | None = None
    drop_bullets: bool | None = None
    language: str = "en"  # the reader's, whose code page a guess may choose


class ParseChoices(msgspec.Struct, frozen=True):
    """What a preview can offer. Each is empty where it does not apply."""

    encodings: tuple[str, ...] = ()
    separators: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()  # each column's heading, or its first value
    worksheets: tuple[str, ...] = ()


class ParsedDeck(msgspec.Struct, frozen=True):
    """The cards that a file gave, with what was skipped and guessed.

    `used` has the options as they were settled, and None for those that do not apply.
    """

    cards: tuple[ImportedCard, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[Message, ...] = ()
    name: str | None = None
    used: ParseOptions = ParseOptions()
    alternatives: ParseChoices = ParseChoices()
    lines: tuple[int, ...] = ()  # where each card was found


def identity(card: ImportedCard) -> tuple[str, bytes | str | None]:
    """What two cards have in common when one repeats the other."""
    return fold(card.text), card.picture.webp if card.picture else card.bundled


def check_cards(found: Iterable[RawCard | Skipped]) -> ParsedDeck:
    """Tidy the cards, and skip those that cannot be used."""
    cards: dict[object, ImportedCard] = {}
    lines, skipped, notes = [], [], []
    for item in found:
        if isinstance(item, Skipped):
            skipped.append(item)
            continue
        card = replace(item.card, text=_tidy(item.card.text), artist=_tidy(item.card.artist))
        if len(card.artist) > NAME_LENGTH:
            card, notes = replace(card, artist=""), [_LONG_ARTIST]
        if reason := _fault(card) or (_REPEAT if (key := identity(card)) in cards else None):
            skipped.append(Skipped(item.line, reason, excerpt(card.text), item.file))
        elif len(cards) == DECK_CARDS:
            raise Unreadable(TOO_MANY_CARDS)
        else:
            cards[key] = card
            lines.append(item.line)
    return ParsedDeck(tuple(cards.values()), tuple(skipped), tuple(notes), lines=tuple(lines))


def merge(readings: Sequence[tuple[str, ParsedDeck]]) -> ParsedDeck:
    """Join several files' cards into one deck. Each comes with its file's name."""
    found: list[RawCard | Skipped] = []
    for file, reading in readings:
        found += [
            RawCard(line, card, file)
            for line, card in zip(reading.lines, reading.cards, strict=True)
        ]
        found += [replace(skipped, file=skipped.file or file) for skipped in reading.skipped]
    notes = {str(note): note for _, reading in readings for note in reading.notes}
    name = next((reading.name for _, reading in readings if reading.name), None)
    return replace(check_cards(found), notes=tuple(notes.values()), name=name)


def with_notes(reading: ParsedDeck, notes: Iterable[Message]) -> ParsedDeck:
    return replace(reading, notes=(*notes, *reading.notes))


def _tidy(text: str) -> str:
    """Tidy a text, but only squeeze a huge one: normalising is slow, and couldn't make it fit."""
    squeezed = " ".join(text.split(None, 4 * CARD_TEXT_LENGTH))
    return tidy(squeezed) if 0 < len(squeezed) <= 4 * CARD_TEXT_LENGTH else squeezed


def _fault(card: ImportedCard) -> Message | None:
    if len(card.text) > CARD_TEXT_LENGTH:
        return _TOO_LONG
    return None if card.text or card.picture or card.bundled else _NO_WORD
