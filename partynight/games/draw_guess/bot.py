"""The computer player of Draw and Guess, and how a person guesses at what it draws."""

from flask_babel import gettext as _

from partynight.common.limits import CARD_TEXT_LENGTH
from partynight.common.refusal import Refusal
from partynight.common.spelling import guess_key
from partynight.common.text import tidy
from partynight.decks.builtin import words_in
from partynight.engine.bots import (
    AT_ONCE,
    BRISK,
    READING,
    Act,
    Bot,
    Line,
    Panel,
    Sight,
    fill_pile,
)
from partynight.engine.doodles import doodle
from partynight.engine.game import Posted
from partynight.engine.parts.cards import ShownCard
from partynight.games.draw_guess.rules import View
from partynight.web.languages import current_language

# How long a finished drawing waits for a person's guess, before a computer player gets it.
PATIENCE = 12.0


class Guess(Line, frozen=True):
    word: str
    language: str


class Planned(Line, frozen=True):
    """An artist's note to itself: the strokes that it has still to draw."""

    strokes: bytes


class GuessPanel(Panel, frozen=True):
    # The number of this person's next guess, while a computer player is drawing.
    guess: int | None = None


def decide(sight: Sight[View]) -> Act | None:
    view = sight.view
    if view.pile:
        return fill_pile(sight, view.pile)
    if view.offer("ready"):
        return Act(AT_ONCE, "ready")
    if view.offer("pick"):
        with_picture = [at for at, card in enumerate(view.hand) if card.picture]
        return Act(BRISK, "pick", (str(sight.rng.choice(with_picture or [0])),))
    if view.offer("got") and view.turn and view.turn.card:
        return _draw(sight, view.turn.card)
    return Act(2 * READING, "next") if view.offer("next") else None


def _draw(sight: Sight[View], card: ShownCard) -> Act:
    scene, [guessers] = _scene(sight.view), sight.choices("got")
    for guess in sight.lines(Guess, scene):
        if guess.by in guessers and _is_right(guess, card):
            return Act(AT_ONCE, "got", (guess.by,))
    plans = sight.lines(Planned, scene)
    if strokes := plans[-1].strokes if plans else doodle(card.picture, sight.rng):
        line, end, rest = strokes.partition(b"\n")
        note = Planned(by=sight.me, scene=scene, to=(), strokes=rest)
        return Act(AT_ONCE, strokes=line + end, say=(note,))
    wait = PATIENCE if sight.people else BRISK
    others = [seat for seat in guessers if seat in sight.bots]
    return Act(wait, "got", (sight.rng.choice(others),)) if others else Act(wait, "give_up")


def _is_right(guess: Guess, card: ShownCard) -> bool:
    word = words_in(guess.language).get(card.text, card.text) if card.built_in else card.text
    return guess_key(guess.word) == guess_key(word)


def _scene(view: View) -> str:
    return str(view.number)


def panel(sight: Sight[View]) -> GuessPanel:
    view = sight.view
    if view.phase != "drawing" or view.turn is None or view.turn.phone not in sight.bots:
        return GuessPanel()
    guesses = sight.lines(Guess, _scene(view))
    hint = _("The computer players can't hear you, so guess here.")
    return GuessPanel(tuple(guesses[-1:]), hint, len(guesses))


def read_line(sight: Sight[View], posted: Posted) -> Line | None:
    if panel(sight).guess is None:
        return None
    if word := tidy(posted.get("guess", ""))[:CARD_TEXT_LENGTH]:
        return Guess(by=sight.me, scene=_scene(sight.view), word=word, language=current_language())
    raise Refusal(_("Type a guess first."))


BOT = Bot(decide, panel=panel, read_line=read_line)
