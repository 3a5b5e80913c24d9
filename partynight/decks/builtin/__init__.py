"""The built-in decks, read from the folders here when first needed.

A folder has `deck.toml`, which lists its cards, and a file of words for each language.
docs/reference/built-in-cards.md describes both.
"""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from partynight.web.languages import SOURCE_LANGUAGE, current_language

FOLDER = Path(__file__).parent
DEFAULT_DECK = "easy"

# How a game gets a card across: by yes-or-no questions, mime, other words, or drawing.
Use = Literal["ask", "act", "describe", "draw"]


class BuiltInCard(Struct, frozen=True, forbid_unknown_fields=True):
    level: Literal[1, 2, 3]  # from age five, from nine, and for adults
    picture: str | None = None  # its name in the bundled set
    suits: frozenset[Use] = frozenset()  # the deck's, unless the card has its own


class DeckFile(Struct, frozen=True, forbid_unknown_fields=True):
    position: int
    suits: frozenset[Use] = frozenset()
    cards: dict[str, BuiltInCard] = {}
    borrows: tuple[str, ...] = ()  # the ids of other decks' cards


class LanguageFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    words: dict[str, str] = {}
    left_out: frozenset[str] = frozenset()  # tells a decision from a missing translation


@cache
def built_in_decks() -> dict[str, DeckFile]:
    """Every deck by its id, in the order of the list of decks."""
    decks = {
        path.parent.name: msgspec.toml.decode(path.read_bytes(), type=DeckFile)
        for path in FOLDER.glob("*/deck.toml")
    }
    return dict(sorted(decks.items(), key=lambda item: (item[1].position, item[0])))


@cache
def all_cards() -> dict[str, BuiltInCard]:
    """Every card by its id."""
    return {
        card_id: replace(card, suits=card.suits or deck.suits)
        for deck in built_in_decks().values()
        for card_id, card in deck.cards.items()
    }


def built_in_cards(
    deck_id: str, languages: Collection[str], use: Use | None = None
) -> dict[str, BuiltInCard]:
    """A deck's cards by id that suit `use`, and that all of `languages` have, or the reader's."""
    languages = languages or [current_language()]
    deck, cards = built_in_decks()[deck_id], all_cards()
    return {
        card_id: cards[card_id]
        for card_id in (*deck.cards, *deck.borrows)
        if all(card_id in words_in(language) for language in languages)
        and (use is None or use in cards[card_id].suits)
    }


@cache
def ids_by_picture(deck_id: str | None = None) -> dict[str, str]:
    """The ids of the English cards that have a picture, in one deck or in all."""
    return {
        card.picture: card_id
        for deck in ([deck_id] if deck_id else built_in_decks())
        for card_id, card in built_in_cards(deck, [SOURCE_LANGUAGE]).items()
        if card.picture
    }


def deck_name(deck_id: str) -> str:
    """In the reader's language."""
    return language_file(deck_id, current_language()).name


def card_word(card_id: str) -> str:
    """A card's word in the reader's language, or else in English, or else its id.

    A latecomer, a TV or a reader of the history may lack a card that the table had.
    """
    word = words_in(current_language()).get(card_id)
    return word or words_in(SOURCE_LANGUAGE).get(card_id, card_id)


@cache
def words_in(language: str) -> dict[str, str]:
    """The words of all the cards that a language has, by id."""
    files = (language_file(deck_id, language) for deck_id in built_in_decks())
    return {card_id: word for file in files for card_id, word in file.words.items()}


def language_path(deck_id: str, language: str) -> Path:
    return FOLDER / deck_id / f"{language}.toml"


@cache
def language_file(deck_id: str, language: str) -> LanguageFile:
    """A deck that isn't translated yet is in English, as screen text would be."""
    path = language_path(deck_id, language)
    if not path.exists():
        path = language_path(deck_id, SOURCE_LANGUAGE)
    return msgspec.toml.decode(path.read_bytes(), type=LanguageFile)
