"""The base of a game that deals from decks or a party pile."""

from collections.abc import Sequence
from typing import ClassVar, Protocol, TypeVar

from flask_babel import gettext as _

from partynight.common.limits import CARD_TEXT_LENGTH
from partynight.decks.faces import Face, face
from partynight.engine.game import CannotDeal, Fields, Game, as_posted
from partynight.engine.parts.cards import TooFewCards
from partynight.engine.parts.pile import NotACard, OwnWord, Pile, TooManyCards
from partynight.engine.protocol import DealImpossible, IllegalMove, MatchCard, Table
from partynight.evenings.dealing import CardsShort, DeckOptionsForm, mark_seen
from partynight.evenings.models import Evening


class CardState(Protocol):
    @property
    def pile(self) -> Pile:
        """The party pile. It is `Pile()` in a match that deals from decks."""

    @property
    def drawn(self) -> Sequence[MatchCard]:
        """Every card dealt so far, in order. A move may only add to it."""


State = TypeVar("State", bound=CardState)
OptionsForm = TypeVar("OptionsForm", bound=DeckOptionsForm)


class CardGame(Game[State, OptionsForm]):
    plays_decks = True
    first_options: ClassVar[Fields] = {"mix": ["y"]}
    belongs_to: ClassVar = {
        "deck": ("mix", "party_pile", "top_up"),
        "mix": ("deck", "party_pile", "top_up"),
    }

    def takes_deck(self, evening: Evening, deck_id: str) -> bool:
        """False for a built-in deck with no card that suits this game."""
        return bool(self.form(evening, as_posted({"deck": [deck_id]})).chosen)

    def check_table(self, table: Table, form: OptionsForm) -> None:
        super().check_table(table, form)
        form.require_cards(table)

    def other_ways(self, table: Table) -> Sequence[Fields]:
        return [{"top_up": ["y"]}]

    def explain_deal(self, table: Table, form: OptionsForm, why: DealImpossible) -> CannotDeal:
        if isinstance(why, TooFewCards):
            return CardsShort(why, form)
        return super().explain_deal(table, form, why)

    def explain_move(self, evening: Evening, error: IllegalMove) -> str | None:
        """Why the pile refused a card."""
        match error:
            case TooManyCards(limit):
                return _("That's plenty! Each player can add up to %(limit)d cards.", limit=limit)
            case OwnWord():
                return _(
                    "You have already added this word. Change it, or take that card back first."
                )
            case NotACard():
                return _(
                    "A card needs a word, a drawing or both. The limit is %(limit)d characters.",
                    limit=CARD_TEXT_LENGTH,
                )
        return None

    def changed(self, evening: Evening, before: State | None, after: State) -> None:
        known = len(before.drawn) if before else 0
        mark_seen(evening.group_id, after.drawn[known:])

    def made_cards(self, state: State) -> list[Face]:
        return [face(card.text, card.picture, card.artist) for card in state.pile.as_deck()]
