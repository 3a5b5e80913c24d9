"""From a group's decks to a match's cards: the options that choose them, and which were seen."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from secrets import SystemRandom

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import ngettext
from msgspec import Struct
from sqlalchemy import func, select
from wtforms import SelectMultipleField, ValidationError

from partynight.accounts.models import Account
from partynight.common.levels import FROM_FIVE, FROM_NINE
from partynight.common.text import fold
from partynight.db.base import db
from partynight.decks.builtin import DEFAULT_DECK, Use, all_cards, built_in_decks
from partynight.decks.cards import faces_in
from partynight.decks.faces import Face
from partynight.decks.store import (
    DeckSummary,
    built_in_summary,
    decks_of,
    faces_of,
    own_summary,
    playable_decks,
)
from partynight.engine.game import CannotDeal, GameOptionsForm
from partynight.engine.parts.cards import TooFewCards, distinct, known_at
from partynight.engine.protocol import MatchCard, Table
from partynight.evenings.match_models import SeenCard
from partynight.evenings.models import Evening
from partynight.groups.models import Player
from partynight.web.forms import SwitchField


class DeckName(Struct, frozen=True):
    id: str
    # None for a built-in deck, which each screen names in its own language.
    name: str | None


class CardSource(Struct, frozen=True):
    """Where a start would take its cards from. With neither decks nor a pile, it is the mix."""

    decks: tuple[DeckName, ...] = ()
    # How many built-in cards would be added to the decks.
    top_up: int = 0
    party_pile: bool = False


class DeckOptionsForm(GameOptionsForm):
    """The options of a game that deals from decks or a party pile. parts/decks.html shows them.

    A party pile comes before decks, and decks before the mix. With none, it is the first words.
    The lobby makes this form at every arrival, so it looks things up only when asked.
    """

    mix = SwitchField(_l("A mix for everyone here"))
    deck = SelectMultipleField(_l("Decks"), validate_choice=False)
    top_up = SwitchField(_l("Add built-in cards if there are too few"))
    party_pile = SwitchField(_l("Party pile"))

    @property
    def use(self) -> Use:
        """How the game gets a card across, which decides the built-in cards that suit it."""
        raise NotImplementedError

    def cards_needed(self, table: Table) -> int:
        raise NotImplementedError

    @property
    def deck_ids(self) -> list[str]:
        """The chosen decks. The mix has none."""
        return self.deck.data or ([] if self.mix.data else [DEFAULT_DECK])

    @cached_property
    def languages(self) -> set[str]:
        return _languages_at(self.evening)

    @cached_property
    def decks(self) -> list[DeckSummary]:
        """All that there are to choose from."""
        return playable_decks(self.evening.group_id, self.languages, self.use)

    @cached_property
    def chosen(self) -> list[DeckSummary]:
        """The chosen decks that can be dealt from, the group's own first."""
        if self.party_pile.data or not self.deck_ids:
            return []
        own = [deck for deck in decks_of(self.evening.group_id) if deck.id in self.deck_ids]
        built_in = (
            built_in_summary(deck_id, self.languages, self.use)
            for deck_id in built_in_decks()
            if deck_id in self.deck_ids
        )
        return [*map(own_summary, own), *(deck for deck in built_in if deck.size)]

    def validate_deck(self, field: SelectMultipleField) -> None:
        if not self.party_pile.data and set(self.deck_ids) - {deck.id for deck in self.chosen}:
            raise ValidationError(_("One of these decks has been deleted. Choose again."))

    def source(self, table: Table) -> CardSource:
        names = (DeckName(deck.id, None if deck.is_built_in else deck.name) for deck in self.chosen)
        top_up = self._lacking(table) if self.top_up.data else 0
        return CardSource(tuple(names), top_up, self.party_pile.data)

    def require_cards(self, table: Table) -> None:
        """Raise TooFewCards if the decks' sizes alone show that they are too small."""
        if not self.top_up.data and (lacking := self._lacking(table)):
            raise TooFewCards(self.cards_needed(table), self.cards_needed(table) - lacking)

    def cards(self, table: Table) -> list[MatchCard]:
        if self.party_pile.data:
            return []
        if not self.deck_ids:
            return _match_cards(self, _mix(self))
        cards = _match_cards(self, _chosen_faces(self))
        return _topped_up(self, table, cards) if self.top_up.data else cards

    def _lacking(self, table: Table) -> int:
        lacking = self.cards_needed(table) - sum(deck.size for deck in self.chosen)
        return max(lacking, 0) if self.chosen else 0


class CardsShort(CannotDeal):
    """`top_up` is how many built-in cards would make up for it, or 0 if that has been tried."""

    def __init__(self, short: TooFewCards, form: DeckOptionsForm) -> None:
        super().__init__(
            ngettext(
                "This game needs %(needed)d cards, and there is %(num)d.",
                "This game needs %(needed)d cards, and there are %(num)d.",
                short.available,
                needed=short.needed,
            )
        )
        can_top_up = form.chosen and not form.top_up.data
        self.top_up = short.needed - short.available if can_top_up else 0


def mark_seen(group_id: str, cards: Iterable[MatchCard]) -> None:
    """Count one more showing of each card. Call it inside `writing`."""
    for card in cards:
        if seen := db.session.get(SeenCard, (group_id, card.key)):
            seen.times += 1
        else:
            db.session.add(SeenCard(group_id=group_id, card_key=card.key, times=1))


def _languages_at(evening: Evening) -> set[str]:
    """The languages of the phones at the table, as far as they are known."""
    language = func.coalesce(Account.language, Account.browser_language)
    with_phones = [seat.player_id for seat in evening.seats if seat.has_phone]
    query = select(language).join(Player.account).where(Player.id.in_(with_phones))
    return set(filter(None, db.session.scalars(query)))


def _mix(form: DeckOptionsForm) -> list[tuple[Face, str]]:
    """The built-in cards that suit the game, up to the highest level among the players.

    Someone with no level set may be a child, so they bring in no cards for adults.
    """
    levels = (seat.player.level for seat in form.evening.seats if seat.playing)
    highest = max((FROM_NINE if level is None else level for level in levels), default=FROM_FIVE)
    return [
        (face, deck_id)
        for face, deck_id in _built_in_faces(form, built_in_decks())
        if all_cards()[face.built_in_id].level <= max(highest, FROM_FIVE)
    ]


def _chosen_faces(form: DeckOptionsForm) -> list[tuple[Face, str]]:
    """Each face of the chosen decks, with what its `MatchCard.deck` will be."""
    own = (deck for deck in decks_of(form.evening.group_id) if deck.id in form.deck_ids)
    built_in = (deck.id for deck in form.chosen if deck.is_built_in)
    faces = [(face, deck.name) for deck in own for face in faces_in(deck)]
    return faces + _built_in_faces(form, built_in)


def _built_in_faces(form: DeckOptionsForm, deck_ids: Iterable[str]) -> list[tuple[Face, str]]:
    """Each with the id of the deck that has it. A card's own deck comes before one that borrows."""
    decks = {deck_id: built_in_decks()[deck_id] for deck_id in deck_ids}
    homes = {card: deck_id for deck_id, deck in decks.items() for card in deck.borrows}
    homes |= {card: deck_id for deck_id, deck in decks.items() for card in deck.cards}
    faces = faces_of(form.evening.group_id, decks, form.languages, form.use)
    return [(face, homes[face.built_in_id]) for face in faces]


def _match_cards(form: DeckOptionsForm, faces: Sequence[tuple[Face, str]]) -> list[MatchCard]:
    evening = form.evening
    times = _times_seen(evening.group_id, [face for face, _deck in faces])
    seats = {seat.player.name_key: seat.id for seat in evening.seats}
    return distinct(
        MatchCard(
            face.key,
            face.built_in_id or face.text,
            face.picture,
            face.artist,
            seats.get(fold(face.artist)),
            times.get(face.key, 0),
            built_in=bool(face.built_in_id),
            level=all_cards()[face.built_in_id].level if face.built_in_id else FROM_FIVE,
            deck=deck,
        )
        for face, deck in faces
    )


def _topped_up(form: DeckOptionsForm, table: Table, cards: list[MatchCard]) -> list[MatchCard]:
    """Add just enough built-in cards that all know, so that all of the group's own get played."""
    lacking = form.cards_needed(table) - len(cards)
    if lacking <= 0:
        return cards
    have, first_words = {card.key for card in cards}, built_in_decks()[DEFAULT_DECK].borrows
    spare = [card for card in _match_cards(form, _mix(form)) if card.key not in have]
    spare = known_at(spare, table.lowest_level, lacking)
    SystemRandom().shuffle(spare)
    spare.sort(key=lambda card: (card.times_seen, card.text not in first_words))
    return cards + spare[:lacking]


def _times_seen(group_id: str, faces: Sequence[Face]) -> dict[str, int]:
    """Once every card was seen, a new pass begins, and a card added later is not far behind."""
    keys = {face.key for face in faces}
    history = db.session.scalars(select(SeenCard).filter_by(group_id=group_id))
    seen = [each for each in history if each.card_key in keys]
    passes = min(each.times for each in seen) if seen and len(seen) == len(keys) else 0
    for each in seen:
        each.times -= passes
    return {each.card_key: each.times for each in seen}
