"""Draw and Guess in an evening: its options, its pictures, and the score that two have to beat."""

from collections.abc import Iterator

import msgspec
from flask_babel import lazy_gettext as _l
from flask_babel import lazy_pgettext
from sqlalchemy import select

from partynight.db.base import db
from partynight.decks.faces import Face
from partynight.engine.game import PAD_SCRIPTS, PAD_STYLES
from partynight.engine.moments import Moment, win
from partynight.engine.protocol import Table
from partynight.evenings.card_game import CardGame
from partynight.evenings.dealing import CardSource, DeckOptionsForm
from partynight.evenings.match_models import Match
from partynight.evenings.models import Evening, Seat
from partynight.games.draw_guess import rules
from partynight.games.draw_guess.rules import FEWEST_PLAYERS, Options, State
from partynight.web.forms import CountField

USUAL = Options()
# Without a number of turns, a small table gets enough for about this many drawings.
USUAL_DRAWINGS = 6


class OptionsForm(DeckOptionsForm):
    use = "draw"

    seconds = CountField(_l("Seconds to draw"), 5, 600, default=USUAL.seconds)
    turns = CountField(_l("Turns per player"), 1, 10)

    def turns_each(self, table: Table) -> int:
        return self.turns.data or max(round(USUAL_DRAWINGS / max(len(table.players), 1)), 1)

    def cards_needed(self, table: Table) -> int:
        return len(table.players) * self.turns_each(table)

    def options(self, table: Table) -> Options:
        turns = self.turns_each(table)
        is_pair = len(table.players) == FEWEST_PLAYERS
        return Options(
            seconds=self.seconds.data or USUAL.seconds,
            turns=turns,
            party_pile=self.party_pile.data,
            best=_best_of_pair(self.evening, turns) if is_pair else None,
        )


class Summary(msgspec.Struct, frozen=True):
    cards: CardSource
    seconds: int
    turns: int
    together: bool


class DrawAndGuess(CardGame[State, OptionsForm]):
    key = "draw_guess"
    title = lazy_pgettext("game", "Draw and Guess")
    tagline = _l("One draws, and everyone guesses.")
    picture = "artist-palette"
    from_age = 5
    minutes = (10, 15)
    fewest_players = FEWEST_PLAYERS
    rules = rules
    state_type = State
    form = OptionsForm
    made_deck_name = _l("Drawings")
    in_menu = ("skip", "finish", "give_up")
    style_sheets = (*PAD_STYLES, "css/scenery.css", "css/draw_guess.css")
    scripts = PAD_SCRIPTS

    def summary(self, table: Table, form: OptionsForm) -> Summary:
        seconds, is_pair = form.seconds.data or USUAL.seconds, len(table.players) == FEWEST_PLAYERS
        return Summary(form.source(table), seconds, form.turns_each(table), is_pair)

    def recorded_as(self, state: State) -> str:
        return "Draw and Guess"

    def moments(self, before: rules.View, after: rules.View) -> Iterator[Moment]:
        turn = after.turn if before.phase == "drawing" != after.phase else None
        if turn and turn.card and turn.ending not in ("skipped", "left"):
            yield Moment("turn.guessed" if turn.guesser else "turn.missed", 5, {"turn": turn})
        if after.phase == "finished" != before.phase:
            yield win(each.seat for each in after.scores if each.won)

    def pictures(self, state: State) -> set[str]:
        hands = (card for turn in state.turns for card in turn.hand)
        cards = (*state.stock, *hands, *state.pile.cards)
        return {each.picture for each in cards if each.picture} | self.story_pictures(state)

    def story_pictures(self, state: State) -> set[str]:
        shown = ((turn.picture, turn.card.picture) for turn in state.turns if turn.card)
        return {picture for both in shown for picture in both if picture}

    def made_cards(self, state: State) -> list[Face]:
        drawings = [
            Face(
                card.key,
                card.text,
                turn.picture,
                turn.signature,
                card.text if card.built_in else "",
            )
            for turn in state.turns
            if turn.picture and (card := turn.card)
        ]
        return drawings + super().made_cards(state)


def _best_of_pair(evening: Evening, turns: int) -> int | None:
    """The most that tonight's two players have scored together in a match of this length."""
    pair = {seat.player_id for seat in evening.seats if seat.playing}
    their_seats = set(db.session.scalars(select(Seat.id).where(Seat.player_id.in_(pair))))
    stored = select(Match.state).where(
        Match.game == DrawAndGuess.key,
        Match.result_id.is_not(None),
        Match.evening_id.in_(select(Seat.evening_id).where(Seat.player_id.in_(pair))),
    )
    return max(
        (
            max(state.scores.values())
            for state in map(DrawAndGuess().decode, db.session.scalars(stored))
            if state.together and state.options.turns == turns
            if len(their_seats & state.scores.keys()) == FEWEST_PLAYERS
        ),
        default=None,
    )
