"""Cards that players made in a match, such as a party pile, which outlast it as a deck."""

from flask_babel import gettext as _
from sqlalchemy import select

from partynight.common.limits import CARD_TEXT_LENGTH, NAME_LENGTH
from partynight.common.refusal import Refusal
from partynight.common.text import tidy
from partynight.db.base import db
from partynight.decks.builtin import card_word
from partynight.decks.faces import Face, face
from partynight.decks.models import Deck
from partynight.decks.store import save_as_deck
from partynight.engine.registry import games_by_key
from partynight.evenings.match_models import Match
from partynight.evenings.matches import abandon_match
from partynight.evenings.models import Evening
from partynight.evenings.saving import end_undo


def made_cards(match: Match) -> list[Face]:
    """Empty while the match is being played, since they are its secrets."""
    if match.status == "running" and match.evening.is_open:
        return []
    game = games_by_key()[match.game]
    faces = []
    # A state may come from an archive, and may name a drawing that is no longer there.
    for each in game.made_cards(game.decode(match.state)):
        word = card_word(each.built_in_id) if each.built_in_id else each.text
        text, artist = tidy(word)[:CARD_TEXT_LENGTH], tidy(each.artist)[:NAME_LENGTH]
        is_held = any(hold.picture_id == each.picture for hold in match.pictures)
        if text or is_held:
            faces.append(face(text, each.picture if is_held else None, artist))
    return faces


def matches_with_made_cards(evening: Evening) -> list[tuple[Match, list[Face]]]:
    matches = db.session.scalars(select(Match).filter_by(evening=evening).order_by(Match.number))
    return [(match, faces) for match in matches if (faces := made_cards(match))]


def saved_deck(match: Match) -> Deck | None:
    deck = db.session.get(Deck, match.id)
    return deck if deck and not deck.deleted_at else None


def save_made_cards(evening: Evening, number: int | None) -> None:
    """Save those of the match with this number, or else the latest. Call inside `writing`.

    The deck takes the match's id, so that two people who both save it get one deck.
    A match left running in a closed evening is abandoned, and a finish can no longer be undone,
    since the cards are no longer secret.
    """
    found = [each for each in matches_with_made_cards(evening) if number in (None, each[0].number)]
    if not found:
        raise Refusal(_("You can save the cards that you made once their game is over."))
    match, faces = found[-1]
    if match.status == "running":
        abandon_match(evening, match.number)
    elif match.status == "finished":
        end_undo(match)
    name = str(games_by_key()[match.game].made_deck_name)
    save_as_deck(evening.group_id, name, faces, deck_id=match.id)


def undoable_card_games(group_id: str) -> list[Match]:
    """The finished matches that an undo would reopen with cards that are still secret."""
    query = select(Match).join(Match.evening).filter_by(group_id=group_id)
    finished = db.session.scalars(query.where(Match.status == "finished"))
    return [match for match in finished if games_by_key()[match.game].plays_decks]
