"""Doing something to many cards at once, inside `writing`."""

from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import aliased

from partynight.core.db import db
from partynight.decks.browsing import faces_matching, matching
from partynight.decks.cards import faces_in, in_deck, make_room, missing_from
from partynight.decks.catalogue import faces_of
from partynight.decks.faces import Face, face, face_of, key_of
from partynight.decks.illustrations import picture_for
from partynight.decks.models import Card, Deck


class Selection(Struct, frozen=True):
    """Ticked cards, or all that a search found, from the newest one that the page knew of.

    So "all" never takes in a card that someone else added afterwards.
    """

    ids: Sequence[str]
    all_from: str | None
    search: str

    def condition(self) -> ColumnElement[bool]:
        if not self.all_from:
            return Card.id.in_(self.ids)
        newest = aliased(Card)
        top = select(newest.position).where(
            newest.id == self.all_from, newest.deck_id == Card.deck_id
        )
        return (Card.position >= top.scalar_subquery()) & matching(self.search)

    def built_in_faces(self, group_id: str, theme_id: str) -> list[Face]:
        """A built-in card's id is its key."""
        found = faces_matching(faces_of(group_id, [theme_id]), self.search)
        chosen = (each for each in found if self.all_from or each.key in self.ids)
        return [face(each.text, each.picture) for each in chosen]


def move_cards(source: Deck, selection: Selection, target: Deck) -> int:
    """Cards that the target has already stay where they are. Returns how many moved."""
    cards = _cards(source, selection.condition())
    missing = {each.key for each in missing_from(target, map(face_of, cards))}
    moving = [card for card in cards if face_of(card).key in missing]
    for position, card in enumerate(moving, make_room(target, len(moving))):
        card.deck, card.position = target, position
    return len(moving)


def illustrate_cards(deck: Deck, selection: Selection) -> int:
    """Give each bare word its picture, where the match is sure. Returns how many got one."""
    present = {each.key for each in faces_in(deck)}
    count = 0
    for card in _cards(deck, selection.condition()):
        picture = None if card.picture else picture_for(card.text)
        if picture and key_of(card.text, picture) not in present:
            card.picture = picture
            count += 1
    return count


def _cards(deck: Deck, chosen: ColumnElement[bool]) -> Sequence[Card]:
    query = select(Card).where(in_deck(deck), chosen).order_by(Card.position)
    return db.session.scalars(query).all()
