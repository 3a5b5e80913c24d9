"""Charades in an evening: its options, and its words in the lobby and on the scoreboard."""

from collections.abc import Iterator

from flask_babel import lazy_gettext as _l
from flask_babel import lazy_pgettext
from msgspec import Struct
from wtforms import RadioField, SelectChoice

from partynight.decks.builtin import Use
from partynight.engine.moments import Moment, win
from partynight.engine.protocol import Table
from partynight.engine.team_names import TEAM_NAMES
from partynight.evenings.card_game import CardGame
from partynight.evenings.dealing import CardSource, DeckOptionsForm
from partynight.games.charades import rules as charades
from partynight.games.charades.rules import Options, State, dealing
from partynight.games.charades.rules.state import Style
from partynight.web.forms import CountField

USUAL = Options()
# Up to this many players, one turn each would be over too soon.
SMALL_TABLE = 6


class OptionsForm(DeckOptionsForm):
    style = RadioField(
        _l("How to give clues"),
        choices=[
            SelectChoice("act", _l("Act it out")),
            SelectChoice("describe", _l("Describe it")),
            SelectChoice("fishbowl", _l("Fishbowl")),
        ],
        default=USUAL.style,
    )
    seconds = CountField(_l("Seconds per turn"), 5, 600, default=USUAL.seconds)
    turns = CountField(_l("Turns per player"), 1, 10)

    @property
    def use(self) -> Use:
        """A fishbowl's cards are acted in its last round."""
        return "describe" if self.style.data == "describe" else "act"

    def cards_needed(self, table: Table) -> int:
        return dealing.cards_needed(table, self.options(table))

    def options(self, table: Table) -> Options:
        return Options(
            style=self.style.data,
            seconds=self.seconds.data or USUAL.seconds,
            turns=self.turns.data or (2 if len(table.players) <= SMALL_TABLE else 1),
            party_pile=self.party_pile.data,
        )


class Summary(Struct, frozen=True):
    cards: CardSource
    style: Style
    seconds: int
    turns: int


class Charades(CardGame[State, OptionsForm]):
    key = "charades"
    title = lazy_pgettext("game", "Charades")
    tagline = _l("Act out cards against the clock.")
    picture = "person-cartwheeling"
    from_age = 5
    minutes = (10, 20)
    fewest_players = charades.FEWEST_PLAYERS
    instead = "whoami"
    rules = charades
    state_type = State
    form = OptionsForm
    sides = TEAM_NAMES
    in_menu = ("skip", "finish")
    style_sheets = ("css/teams.css", "css/scenery.css", "css/charades.css")
    scripts = ("js/charades-clock.js",)

    def summary(self, table: Table, form: OptionsForm) -> Summary:
        options = form.options(table)
        return Summary(form.source(table), options.style, options.seconds, options.turns)

    def recorded_as(self, state: State) -> str:
        return "Charades"

    def moments(self, before: charades.View, after: charades.View) -> Iterator[Moment]:
        turn = after.turn if before.phase == "performing" != after.phase else None
        if turn and turn.ending in ("out_of_time", "out_of_cards"):
            yield Moment("time.cards" if turn.points else "time.none", 4.5, {"turn": turn})
        if after.phase == "finished" != before.phase:
            yield win(each.side or each.seat for each in after.placings if each.won)

    def pictures(self, state: State) -> set[str]:
        return {card.picture for card in (*state.cards, *state.pile.cards) if card.picture}

    def story_pictures(self, state: State) -> set[str]:
        guessed = (state.cards[each.card] for turn in state.turns for each in turn.guesses)
        return {card.picture for card in guessed if card.picture}
