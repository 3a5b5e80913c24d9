"""Searching a deck, and acting on many cards at once. Call the writers inside `writing`."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, select, true
from sqlalchemy.orm import aliased

from partynight.common.spelling import unaccented
from partynight.common.text import card_key
from partynight.db.base import db
from partynight.decks.access import deck_in
from partynight.decks.builtin import built_in_decks
from partynight.decks.cards import (
    count_cards,
    faces_in,
    in_deck,
    make_room,
    missing_from,
    select_cards,
)
from partynight.decks.faces import Face, face, face_of
from partynight.decks.illustrations import picture_for
from partynight.decks.models import Card, Deck
from partynight.decks.store import faces_of
from partynight.groups.listing import name_contains


class SearchResult(Struct, frozen=True):
    """How many cards a search found, and the newest one's id and position, where "all" starts."""

    total: int
    newest: str | None
    top: int


def matching(search: str) -> ColumnElement[bool]:
    if not search:
        return true()
    in_word = name_contains(Card.text_key, search)
    return in_word | Card.artist.icontains(search, autoescape=True)


def find_cards(deck: Deck, search: str = "") -> SearchResult:
    found = select(Card.id, Card.position).where(in_deck(deck), matching(search))
    newest, top = db.session.execute(found.order_by(Card.position).limit(1)).first() or (None, 0)
    return SearchResult(count_cards(deck, matching(search)), newest, top)


def faces_matching(faces: Sequence[Face], search: str) -> list[Face]:
    return [each for each in faces if unaccented(search) in unaccented(each.text)]


class CardSelection(Struct, frozen=True):
    """Ticked cards, and with `all_from` all that a search found, but for those `unticked`.

    "All" starts at the newest card that the page knew of, so it never takes in a later one.
    """

    ids: Sequence[str]
    all_from: str | None
    unticked: Sequence[str]
    search: str

    def condition(self) -> ColumnElement[bool]:
        ticked = Card.id.in_(self.ids)
        if not self.all_from:
            return ticked
        newest = aliased(Card)
        top = select(newest.position).where(
            newest.id == self.all_from, newest.deck_id == Card.deck_id
        )
        found = (Card.position >= top.scalar_subquery()) & matching(self.search)
        return ticked | (found & Card.id.not_in(self.unticked))

    def faces(self, group_id: str, deck_id: str) -> list[Face]:
        """The selected cards' faces. In a built-in deck, cards are selected by their keys."""
        if deck_id not in built_in_decks():
            return faces_in(deck_in(group_id, deck_id), self.condition())
        found = faces_matching(faces_of(group_id, [deck_id]), self.search)
        return [
            face(each.text, each.picture)
            for each in found
            if each.key in self.ids or (self.all_from and each.key not in self.unticked)
        ]

    def as_query(self) -> dict[str, Any]:
        """The arguments of an address that names the same cards."""
        if not self.all_from:
            return {"card": self.ids}
        fields = {"card": self.ids, "all_from": self.all_from, "except": self.unticked}
        return fields | {"q": self.search or None}


def move_cards(source: Deck, selection: CardSelection, target: Deck) -> int:
    """Move the selected cards that the target lacks. Returns how many moved."""
    cards = db.session.scalars(select_cards(source, selection.condition())).all()
    missing = {each.key for each in missing_from(target, map(face_of, cards))}
    moving = [card for card in cards if face_of(card).key in missing]
    for position, card in enumerate(moving, make_room(target, len(moving))):
        card.deck, card.position = target, position
    return len(moving)


def illustrate_cards(deck: Deck, selection: CardSelection) -> int:
    """Give each bare word its picture, where the match is sure. Returns how many got one."""
    present = {each.key for each in faces_in(deck)}
    count = 0
    for card in db.session.scalars(select_cards(deck, selection.condition())).all():
        picture = None if card.picture else picture_for(card.text)
        if picture and card_key(card.text, picture) not in present:
            card.picture = picture
            count += 1
    return count
