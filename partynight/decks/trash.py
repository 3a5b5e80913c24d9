"""Deleting with undo. What is deleted waits a while, and then goes with its pictures."""

from collections.abc import Sequence
from datetime import timedelta

from flask_babel import gettext as _
from msgspec import Struct
from sqlalchemy import ColumnElement, delete, func, select, union, update

from partynight.core.clock import now
from partynight.core.db import db, new_id
from partynight.core.refusal import Refusal
from partynight.core.writes import writing
from partynight.decks.cards import check_room, in_deck, missing_from
from partynight.decks.faces import face_of
from partynight.decks.models import Card, Deck
from partynight.decks.names import free_deck_name
from partynight.formats.pictures import Converted
from partynight.groups.uploads.waiting import Upload
from partynight.pictures.store import free_unused_pictures, store_pictures

UNDO_TIME = timedelta(minutes=30)


class Deletion(Struct, frozen=True):
    example: Card
    count: int


def delete_cards(deck: Deck, chosen: ColumnElement[bool]) -> None:
    gone = {"deleted_at": now(), "batch": new_id()}
    db.session.execute(update(Card).where(in_deck(deck), chosen).values(gone))


def keep_old_picture(card: Card) -> None:
    """Call before a card loses a stored picture, which may be the only copy of a drawing."""
    if card.picture_id:
        copy = Card(deck=card.deck, position=card.position, text=card.text, artist=card.artist)
        copy.picture, copy.successor_id = card.picture, card.id
        copy.deleted_at, copy.batch = now(), new_id()
        db.session.add(copy)


def last_deletion(deck: Deck) -> Deletion | None:
    deleted = select(Card).where(Card.deck_id == deck.id, Card.deleted_at.is_not(None))
    card = db.session.scalar(deleted.order_by(Card.deleted_at.desc()).limit(1))
    if card is None:
        return None
    count = select(func.count()).where(Card.batch == card.batch, Card.deleted_at.is_not(None))
    return Deletion(card, db.session.scalar(count) or 0)


def undo_deletion(deck: Deck, batch: str) -> None:
    query = select(Card).filter_by(deck_id=deck.id, batch=batch)
    cards = db.session.scalars(query).all()
    if not cards:
        raise Refusal(_("There is nothing left to undo."))
    if successor := cards[0].successor_id and db.session.get(Card, cards[0].successor_id):
        successor.picture = cards[0].picture
        db.session.delete(cards[0])
    else:
        _restore_cards(deck, [card for card in cards if card.deleted_at])
    free_unused_pictures(deck.group_id)


def _restore_cards(deck: Deck, cards: Sequence[Card]) -> None:
    """A card that was made again in the meantime is not doubled."""
    missing = {each.key for each in missing_from(deck, map(face_of, cards))}
    check_room(deck, len(missing))
    for card in cards:
        if face_of(card).key in missing:
            card.deleted_at = None
        else:
            db.session.delete(card)


def delete_deck(deck: Deck) -> None:
    deck.deleted_at = deck.deleted_at or now()


def deleted_decks(group_id: str) -> Sequence[Deck]:
    query = select(Deck).where(Deck.group_id == group_id, Deck.deleted_at.is_not(None))
    return db.session.scalars(query.order_by(Deck.deleted_at.desc())).all()


def restore_deck(deck: Deck) -> None:
    if deck.deleted_at:
        deck.name, deck.deleted_at = free_deck_name(deck.group_id, deck.name), None


def keep_pictures(group_id: str, batch: Sequence[Converted]) -> list[str]:
    """Store pictures and give their references. A group at its quota gives up undo for room."""
    try:
        stored = store_pictures(group_id, batch)
    except Refusal:
        _empty_trash(group_id, older_than=timedelta(0))
        stored = store_pictures(group_id, batch)
    return [picture.id for picture in stored]


def sweep() -> None:
    """Remove what has expired, in every group. With nothing to remove, it is one query."""
    limit = now() - UNDO_TIME
    untidy = union(
        select(Deck.group_id).where(Deck.deleted_at <= limit),
        select(Deck.group_id).join(Card).where(Card.deleted_at <= limit),
        select(Upload.group_id).where(Upload.expires_at <= now()),
    )
    for group_id in db.session.scalars(untidy).all():
        with writing(group_id):
            _empty_trash(group_id, older_than=UNDO_TIME)
            expired = delete(Upload).filter_by(group_id=group_id).where(Upload.expires_at <= now())
            db.session.execute(expired)


def _empty_trash(group_id: str, older_than: timedelta) -> None:
    limit = now() - older_than
    decks = select(Deck.id).filter_by(group_id=group_id)
    db.session.execute(delete(Card).where(Card.deck_id.in_(decks), Card.deleted_at <= limit))
    db.session.execute(delete(Deck).where(Deck.group_id == group_id, Deck.deleted_at <= limit))
    free_unused_pictures(group_id)
