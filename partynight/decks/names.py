"""A group's decks, and keeping their names apart."""

from collections.abc import Sequence
from itertools import chain, count

from flask_babel import gettext as _
from sqlalchemy import select

from partynight.core.db import db
from partynight.core.limits import NAME_LENGTH
from partynight.core.refusal import Refusal
from partynight.core.text import fold, numbered
from partynight.decks.models import Deck


def decks_of(group_id: str) -> Sequence[Deck]:
    """Newest first."""
    query = select(Deck).filter_by(group_id=group_id, deleted_at=None)
    return db.session.scalars(query.order_by(Deck.created_at.desc(), Deck.name)).all()


def free_name(group_id: str, wanted: str) -> str:
    """The wanted name, shortened to fit, with a number after it if it is taken."""
    taken = {fold(deck.name) for deck in decks_of(group_id)}
    names = chain([wanted[:NAME_LENGTH].rstrip()], (numbered(wanted, each) for each in count(2)))
    return next(name for name in names if fold(name) not in taken)


def rename_deck(deck: Deck, name: str) -> None:
    if any(fold(other.name) == fold(name) for other in decks_of(deck.group_id) if other != deck):
        raise Refusal(_("There is already a deck called %(name)s. Pick another name.", name=name))
    deck.name = name
