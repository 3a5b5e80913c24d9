"""Impostor in an evening: its options, and its words in the lobby."""

from collections.abc import Iterator

from flask_babel import lazy_gettext as _l
from flask_babel import lazy_pgettext
from msgspec import Struct
from msgspec.structs import replace

from partynight.decks.builtin import Use
from partynight.engine.moments import Moment
from partynight.engine.protocol import MatchCard, Table, View
from partynight.evenings.card_game import CardGame
from partynight.evenings.dealing import CardSource, DeckOptionsForm
from partynight.games.impostor import moments
from partynight.games.impostor import rules as impostor
from partynight.games.impostor.rules import Options, State
from partynight.web.forms import CountField, SwitchField

USUAL = Options()
READING_SECONDS = 20


class OptionsForm(DeckOptionsForm):
    rounds = CountField(_l("Rounds"), 1, 20, default=USUAL.rounds)
    seconds = CountField(_l("Seconds for a clue"), 5, 600)
    unaware = SwitchField(_l("Don't tell the Impostor who they are"))
    two_impostors = SwitchField(_l("Two Impostors"))

    @property
    def use(self) -> Use:
        return "ask"

    def cards_needed(self, table: Table) -> int:
        return self.options(table).cards_needed

    def cards(self, table: Table) -> list[MatchCard]:
        """Topped-up decks become one without a name, or a lone card would be its own lineup."""
        cards = super().cards(table)
        return [replace(card, deck="") for card in cards] if self.source(table).top_up else cards

    def options(self, table: Table) -> Options:
        return Options(
            rounds=self.rounds.data or USUAL.rounds,
            unaware=self.unaware.data,
            two_impostors=self.two_impostors.data,
            seconds=self.seconds.data,
            party_pile=self.party_pile.data,
        )


class Summary(Struct, frozen=True):
    cards: CardSource
    options: Options
    impostors: int


class Impostor(CardGame[State, OptionsForm]):
    key = "impostor"
    title = lazy_pgettext("game", "Impostor")
    tagline = _l("Find the one who hasn't seen the card.")
    picture = "disguised-face"
    from_age = 6
    is_rated = False
    minutes = (15, 25)
    on_leaving = _l(
        "If an Impostor leaves, the round is dealt again. Whoever leaves before the last round "
        "is over gets no result, unless they come back."
    )
    fewest_players = impostor.FEWEST_PLAYERS
    instead = "whoami"
    rules = impostor
    state_type = State
    form = OptionsForm
    in_menu = ("skip", "finish")
    style_sheets = ("css/ballot.css", "css/scenery.css", "css/impostor.css")

    def summary(self, table: Table, form: OptionsForm) -> Summary:
        options = form.options(table)
        return Summary(form.source(table), options, options.impostors_among(len(table.players)))

    def recorded_as(self, state: State) -> str:
        return "Impostor"

    def moments(self, before: impostor.View, after: impostor.View) -> Iterator[Moment]:
        return moments.between(before, after)

    def pictures(self, state: State) -> set[str]:
        return {card.picture for card in (*state.pool, *state.pile.cards) if card.picture}

    def story_pictures(self, state: State) -> set[str]:
        return {each.card.picture for each in state.played if each.card.picture}

    def refresh_seconds(self, view: View) -> int | None:
        """Slower where a reload would shut the cover or the card that was picked."""
        is_reading = any(map(view.offer, ("seen", "take_back", "guess")))
        return READING_SECONDS if is_reading else super().refresh_seconds(view)
