"""The computer player of Charades. It can't act, so it spells out its card a letter at a time."""

from unicodedata import combining

from flask_babel import gettext as _

from partynight.common.limits import CARD_TEXT_LENGTH
from partynight.common.refusal import Refusal
from partynight.common.spelling import guess_key
from partynight.common.text import tidy
from partynight.decks.builtin import card_word, words_in
from partynight.engine.bots import BRISK, READING, Act, Bot, Line, Panel, Sight, fill_pile
from partynight.engine.game import Posted
from partynight.engine.parts.cards import ShownCard
from partynight.games.charades.rules import View
from partynight.web.languages import locales

# How many clues a person gets before a computer player guesses, and the seconds between them.
CLUES, THINKING = 3, 4.0
KNOWS_THE_CARD = 0.8


class Clue(Line, frozen=True, kw_only=True):
    card: ShownCard
    letters: int

    @property
    def spelling(self) -> str:
        """In the reader's language, with a dot for each letter that is still hidden."""
        word = card_word(self.card.text) if self.card.built_in else self.card.text
        # Arabic vowel marks are no letters, and would show through the dots.
        word = "".join(each for each in word if not combining(each))
        # A word of one Chinese character has no part to give away, so the last clue is all of it.
        shown = min(self.letters, len(word) - 1) or self.letters // CLUES
        return word[:shown] + "".join("•" if each.isalnum() else each for each in word[shown:])


class Guess(Line, frozen=True, kw_only=True):
    word: str


class GuessPanel(Panel, frozen=True):
    may_guess: bool = False


def decide(sight: Sight[View]) -> Act | None:
    view = sight.view
    if view.pile:
        return fill_pile(sight, view.pile)
    if view.card:
        return _perform(sight, view.card)
    if view.offer("keep_teams"):
        return Act(READING, "keep_teams")
    if view.offer("start") and view.turn and view.turn.performer == sight.me:
        return Act(READING, "start")
    if view.offer("next") and view.turn and view.turn.performer not in sight.people:
        return Act(2 * READING, "next")
    return None


def _perform(sight: Sight[View], card: ShownCard) -> Act:
    # Each card has a step of its own.
    view, scene = sight.view, sight.view.step
    for guess in sight.lines(Guess, scene):
        if guess.by in view.guessers and guess_key(guess.word) in _names_of(card):
            return Act(BRISK, "got_it", () if view.teams else (guess.by,))
    given = len(sight.lines(Clue, scene))
    person_guesses = not sight.people.isdisjoint(view.guessers)
    if given < (CLUES if person_guesses else 1):
        clue = Clue(by=sight.me, scene=scene, card=card, letters=given + 1)
        return Act(THINKING if given else BRISK, say=(clue,))
    bots = [seat for seat in view.guessers if seat in sight.bots]
    if view.offer("skip_card") and (not bots or sight.rng.random() > KNOWS_THE_CARD):
        return Act(THINKING, "skip_card")
    return Act(THINKING, "got_it", () if view.teams else (sight.rng.choice(bots or view.guessers),))


def _names_of(card: ShownCard) -> set[str]:
    if not card.built_in:
        return {guess_key(card.text)}
    return {guess_key(words_in(language).get(card.text, "")) for language in locales()}


def panel(sight: Sight[View]) -> GuessPanel:
    view = sight.view
    if view.card:
        return GuessPanel(
            hint=_("The computer players can't see you, so pretend that they are guessing.")
        )
    if view.phase != "performing":
        return GuessPanel()
    lines = (*sight.lines(Clue, view.step)[-1:], *sight.lines(Guess, view.step)[-1:])
    return GuessPanel(lines, may_guess=sight.me in view.guessers and view.phone in sight.bots)


def read_line(sight: Sight[View], posted: Posted) -> Line | None:
    if not panel(sight).may_guess:
        return None
    word = tidy(posted.get("guess", ""))[:CARD_TEXT_LENGTH]
    if not word:
        raise Refusal(_("Type a guess."))
    return Guess(by=sight.me, scene=sight.view.step, word=word)


BOT = Bot(decide, panel=panel, read_line=read_line)
