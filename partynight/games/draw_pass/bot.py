"""The computer player of Draw and Pass. It traces picture cards, and can't see a drawing."""

from functools import cache

from partynight.common.spelling import guess_key
from partynight.decks.builtin import ids_by_picture, words_in
from partynight.engine.bots import AT_ONCE, READING, Act, Bot, Sight, fill_pile
from partynight.engine.doodles import doodle
from partynight.games.draw_pass.rules import Link, View
from partynight.pictures.references import bundled_reference
from partynight.web.languages import locales


def decide(sight: Sight[View]) -> Act | None:
    view = sight.view
    if view.pile:
        return fill_pile(sight, view.pile)
    if view.task and view.task.prompt and view.offer("draw"):
        return Act(AT_ONCE, "draw", strokes=doodle(_picture_of(view.task.prompt), sight.rng))
    if view.offer("by_picture"):
        return Act(AT_ONCE, "by_picture")
    if view.task and view.offer("pick"):
        pictured = [at for at, card in enumerate(view.task.choices) if card.picture]
        return Act(AT_ONCE, "pick", (str(sight.rng.choice(pictured or [0])),))
    if view.offer("vote") and view.own_vote is None:
        return Act(AT_ONCE, "vote", (sight.rng.choice(sight.choices("vote")[0]),))
    return next((Act(READING, move) for move in ("next", "continue") if view.offer(move)), None)


def _picture_of(phrase: Link) -> str | None:
    """Its own picture, or that of the built-in card with the same word."""
    return phrase.picture or _pictures_by_word().get(guess_key(phrase.text))


@cache
def _pictures_by_word() -> dict[str, str]:
    """A phrase may be in any language. English comes last, and so wins where two share a word."""
    return {
        guess_key(words_in(language)[card_id]): bundled_reference(picture)
        for language in reversed(locales())
        for picture, card_id in ids_by_picture().items()
        if card_id in words_in(language)
    }


BOT = Bot(decide)
