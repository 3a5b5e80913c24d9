"""Adding to a party pile, and keeping it afterwards. Changes go inside `writing`."""

from flask_babel import gettext as _

from partynight.core.refusal import Refusal
from partynight.decks.catalogue import save_as_deck
from partynight.decks.faces import face
from partynight.decks.models import Deck
from partynight.evenings.models import Evening, Seat
from partynight.formats.pictures import Converted
from partynight.games import whoami
from partynight.games.whoami import Card, State
from partynight.pictures.store import store_picture
from partynight.play.adapters.whoami.adapter import WhoAmI
from partynight.play.matches import latest_match
from partynight.play.models import Match
from partynight.play.saving import log_move, save_state


class NoPile(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The party pile isn't taking cards any more."))


def open_pile(evening: Evening) -> tuple[Match, State]:
    match, state = _latest(evening)
    if match.status != "running" or state.phase != "pile":
        raise NoPile
    return match, state


def add_to_pile(evening: Evening, maker: Seat, text: str, drawing: Converted | None) -> None:
    match, before = open_pile(evening)
    picture = store_picture(evening.group_id, drawing).id if drawing else None
    card = Card(face(text, picture).key, text, picture, artist=maker.player.name)
    try:
        after = whoami.add_card(before, maker.id, card)
    except whoami.TooManyCards as full:
        message = _("That's plenty: the limit is %(limit)d cards each.", limit=full.limit)
        raise Refusal(message) from full
    except whoami.PileClosed as closed:
        raise NoPile from closed
    save_state(match, before, after)
    log_move(match, "add_card", maker.id)


def take_from_pile(evening: Evening, maker: Seat, key: str) -> None:
    match, before = open_pile(evening)
    save_state(match, before, whoami.remove_card(before, maker.id, key))
    log_move(match, "remove_card", maker.id)


def keep_pile(evening: Evening) -> Deck:
    """The deck takes the match's id, so that two people who both save it get one deck."""
    match, state = _latest(evening)
    cards = whoami.party_cards(state) if match.status == "finished" else ()
    if not cards:
        raise Refusal(_("A party pile can be saved from its game's end until the next game."))
    faces = [face(card.text, card.picture, card.artist) for card in cards]
    return save_as_deck(evening.group_id, _("Party pile"), faces, deck_id=match.id)


def _latest(evening: Evening) -> tuple[Match, State]:
    match = latest_match(evening)
    if match is None or match.game != WhoAmI.key:
        raise NoPile
    return match, WhoAmI().decode(match.state)
