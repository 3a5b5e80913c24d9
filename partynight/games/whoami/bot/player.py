"""Playing Who Am I?: asking as the owl, answering as a referee, and filling the party pile."""

from partynight.common.spelling import guess_key
from partynight.decks.builtin import DEFAULT_DECK, built_in_decks, ids_by_picture
from partynight.engine.bots import AT_ONCE, BRISK, LONG_WAIT, READING, Act, Line, Sight
from partynight.engine.parts.pile import PileView
from partynight.games.whoami.bot.traits import recognise, traits
from partynight.games.whoami.rules.visibility import RoundView, ShownCard, View

# How much likelier the owl thinks a card of the deck that seems to be in play.
LIKELY = 40
# A question that less of the odds than this could answer either way isn't worth asking.
WORTH_ASKING = 0.2
ANSWERS_BEFORE_A_CLUE = 3


class Question(Line, frozen=True, kw_only=True):
    """The owl asks about a trait, or else guesses a word."""

    # How many answers there had been, so the next one is this question's.
    number: int
    trait: str | None = None
    guess: str = ""


class Verdict(Line, frozen=True, kw_only=True):
    """A computer player has answered the question with this number."""

    number: int
    answer: str


class Clue(Line, frozen=True, kw_only=True):
    """Only the first letter is said, which depends on the listener's language."""

    word: str


def scene_of(view: View) -> str:
    return f"round {view.round.number if view.round else 0}"


def decide(sight: Sight[View]) -> Act | None:
    view = sight.view
    if view.pile:
        return _make_card(sight, view.pile)
    if view.offer("ready"):
        return Act(BRISK, "ready")
    if view.offer("next"):
        return Act(READING + BRISK, "next")
    if view.phase != "asking" or view.round is None:
        return None
    if view.part == "owl":
        return _ask(sight, view.round)
    if view.offer("right") and view.round.card:
        return _answer(sight, view.round, view.round.card)
    return None


def open_question(sight: Sight[View], round: RoundView) -> Question | None:
    asked = sight.lines(Question, scene_of(sight.view))
    return asked[-1] if asked and asked[-1].number == len(round.answers) else None


def _make_card(sight: Sight[View], pile: PileView) -> Act | None:
    counts = {each.seat: each.cards for each in pile.counts if each.seat in sight.bots}
    if sight.me not in counts:
        return None  # It is sitting this game out.
    fewest = min(counts.values())
    if pile.mine and (not pile.needed or len(pile.mine) > fewest):
        return Act(AT_ONCE, "done") if sight.view.offer("done") else None
    words = sight.prefer(ids_by_picture(DEFAULT_DECK).values(), (card.text for card in pile.mine))
    return Act(BRISK, "add_card", typed={"text": sight.rng.choice(words)})


def _ask(sight: Sight[View], round: RoundView) -> Act | None:
    if open_question(sight, round):
        return None
    scene, number = scene_of(sight.view), len(round.answers)
    # After an undo, the later question with a number is the one that was answered.
    asked = {each.number: each for each in sight.lines(Question, scene) if each.number < number}
    odds, words = _odds(sight.view), ids_by_picture()
    for question in asked.values():
        answer = round.answers[question.number]
        if question.trait and answer in ("yes", "no"):
            fits = traits()[question.trait]
            odds = {k: v for k, v in odds.items() if (k in fits) == (answer == "yes")} or odds
        elif not question.trait and answer != "yes":
            odds = {k: v for k, v in odds.items() if words[k] != question.guess} or odds

    total, used = sum(odds.values()), {each.trait for each in asked.values()}
    shares = {
        trait: sum(odds[picture] for picture in fits & odds.keys()) / total
        for trait, fits in traits().items()
        if trait not in used
    }
    useful = [trait for trait, share in shares.items() if min(share, 1 - share) >= WORTH_ASKING]
    if useful and round.dice_left > 1 and round.answers.count("unsure") < 2:
        line = Question(by=sight.me, scene=scene, number=number, trait=sight.rng.choice(useful))
    else:
        likeliest = [picture for picture, weight in odds.items() if weight == max(odds.values())]
        guess = words[sight.rng.choice(likeliest)]
        line = Question(by=sight.me, scene=scene, number=number, guess=guess)
    return Act(BRISK if number else READING, say=(line,))


def _odds(view: View) -> dict[str, int]:
    """No card comes twice, and those that have been turned up hint at the deck."""
    played = {recognise(each.card) for each in view.played if each.card}
    decks = [set(ids_by_picture(deck_id)) for deck_id in built_in_decks()]
    easy = set(ids_by_picture(DEFAULT_DECK))
    likely = easy if played <= easy else set().union(*(deck for deck in decks if deck & played))
    return {
        name: LIKELY if name in likely else 1 for name in ids_by_picture() if name not in played
    }


def _answer(sight: Sight[View], round: RoundView, card: ShownCard) -> Act | None:
    question, picture = open_question(sight, round), recognise(card)
    if question is None:
        return _help_the_owl(sight, round, card)
    if question.trait:
        fits = traits()[question.trait]
        verdict = "unsure" if not picture else "yes" if picture in fits else "no"
    else:
        names = (card.text, ids_by_picture()[picture]) if picture else (card.text,)
        verdict = "right" if guess_key(question.guess) in map(guess_key, names) else "wrong"
    if not sight.view.offer(verdict):
        # A headband has only two buttons, and the other referees have the rest.
        return None
    said = Verdict(by=sight.me, scene=question.scene, number=question.number, answer=verdict)
    if round.owl not in sight.bots or not sight.people:
        return Act(BRISK, verdict, say=(said,))
    # A person who referees gets the first chance, and less of one once they have let it pass.
    answered = {each.number for each in sight.lines(Verdict, question.scene)}
    is_watching = question.number - 1 in answered
    return Act(2 * BRISK if is_watching else 2 * READING, verdict, say=(said,))


def _help_the_owl(sight: Sight[View], round: RoundView, card: ShownCard) -> Act | None:
    if round.owl not in sight.people:
        return None
    scene = scene_of(sight.view)
    if not card.text or any(each.word == card.text for each in sight.lines(Clue, scene)):
        return None
    after = AT_ONCE if len(round.answers) >= ANSWERS_BEFORE_A_CLUE else LONG_WAIT
    return Act(after, say=(Clue(by=sight.me, scene=scene, word=card.text),))
