"""Who Am I? in an evening: its options, and its words in the lobby."""

from collections.abc import Iterator
from typing import ClassVar

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import lazy_pgettext
from msgspec import Struct
from wtforms import SelectChoice, SelectField, SelectMultipleField

from partynight.engine.game import Posted
from partynight.engine.moments import Moment, win
from partynight.engine.protocol import SeatId, Table, View
from partynight.evenings.card_game import CardGame
from partynight.evenings.dealing import CardSource, DeckOptionsForm
from partynight.evenings.models import Evening
from partynight.games.whoami import rules as whoami
from partynight.games.whoami.rules import Options, State, headband
from partynight.web.forms import CountField, SwitchField

PRINTED = Options()


class OptionsForm(DeckOptionsForm):
    """People are named by player id. One who has left since the last match is passed over."""

    use = "ask"

    first_owl = SelectField(_l("Who guesses first (the wise owl)"), validate_choice=False)
    dice = CountField(_l("Dice"), 1, 30, default=PRINTED.dice)
    turns = CountField(_l("Turns per player"), 1, 10, default=PRINTED.turns)
    seconds = CountField(_l("Seconds per round"), 5, 3600)
    child = SelectMultipleField(_l("Small children"), validate_choice=False)
    extra_dice = CountField(_l("Extra dice for each small child"), 0, 10, default=3)
    headband = SwitchField(_l("Headband mode"))
    headband_phone = SelectField(_l("Whose phone is the headband?"), validate_choice=False)
    back_to_tv = SwitchField(_l("The owl sits with their back to the TV"))

    def __init__(self, evening: Evening, posted: Posted) -> None:
        super().__init__(evening, posted)
        self.seats = {seat.player_id: seat.id for seat in evening.seats}
        players = [SelectChoice(s.player_id, s.player.name) for s in evening.seats if s.playing]
        phones = [SelectChoice(s.player_id, s.player.name) for s in evening.seats if s.has_phone]
        self.first_owl.choices = [SelectChoice("", _("Pick at random")), *players]
        self.headband_phone.choices = [SelectChoice("", _("The host's phone")), *phones]

    def cards_needed(self, table: Table) -> int:
        return len(table.players) * self.options(table).turns

    def options(self, table: Table) -> Options:
        children = [self.seats[each] for each in self.child.data or () if each in self.seats]
        return Options(
            dice=self.dice.data or PRINTED.dice,
            extra_dice=dict.fromkeys(children, self.extra_dice.data or 0),
            turns=self.turns.data or PRINTED.turns,
            seconds=self.seconds.data,
            first_owl=self.seats.get(self.first_owl.data),
            headband=self.headband.data,
            headband_seat=self.seats.get(self.headband_phone.data),
            back_to_tv=self.back_to_tv.data,
            party_pile=self.party_pile.data,
        )


class Summary(Struct, frozen=True, kw_only=True):
    cards: CardSource
    headband: bool
    back_to_tv: bool
    dice: int
    turns: int
    seconds: int | None


class WhoAmI(CardGame[State, OptionsForm]):
    key = "whoami"
    title = lazy_pgettext("game", "Who Am I?")
    tagline = _l("Guess the card that only you can't see.")
    picture = "owl"
    from_age = 5
    minutes = (10, 30)
    on_leaving = _l(
        "Anyone who leaves before the end of their last turn gets no result, unless they come "
        "back. The same is true if the host says that a player with a phone has gone home."
    )
    fewest_players = whoami.FEWEST_PLAYERS
    rules = whoami
    state_type = State
    upgrades: ClassVar = {1: whoami.upgrade_from_1, 2: whoami.upgrade_from_2}
    form = OptionsForm
    averages: ClassVar = {"Who Am I?": _l("Average score in Who Am I?")}
    in_menu = ("skip", "headband_on", "headband_off", "headband_phone")
    style_sheets = (
        "css/scenery.css",
        "css/whoami.css",
    )

    def summary(self, table: Table, form: OptionsForm) -> Summary:
        options = form.options(table)
        return Summary(
            cards=form.source(table),
            headband=options.headband or headband.is_forced(table),
            back_to_tv=options.back_to_tv,
            dice=options.dice,
            turns=options.turns,
            seconds=options.seconds,
        )

    def recorded_as(self, state: State) -> str:
        return "Who Am I?"

    def moments(self, before: whoami.View, after: whoami.View) -> Iterator[Moment]:
        if len(after.played) > len(before.played):
            ended = after.played[-1]
            if ended.ending == "guessed":
                yield Moment("round.guessed", 5, {"round": ended})
            elif ended.ending in ("out_of_dice", "out_of_time"):
                yield Moment("round.missed", 5.5, {"round": ended})
        if after.phase == "finished" != before.phase:
            yield win(each.seat for each in after.scores if each.won)

    def back_to_tv(self, state: State) -> SeatId | None:
        return state.round.owl if state.options.back_to_tv and state.in_round else None

    def pictures(self, state: State) -> set[str]:
        return whoami.pictures(state)

    def story_pictures(self, state: State) -> set[str]:
        played = (each.card for each in whoami.view(state, None).played)
        return {card.picture for card in played if card and card.picture}

    def adds_to_menu(self, view: View) -> bool:
        return super().adds_to_menu(view) or (isinstance(view, whoami.View) and view.is_headband)

    def refresh_seconds(self, view: View) -> int | None:
        """Slower on a headband, where every reload counts down again and hides the card."""
        on_forehead = isinstance(view, whoami.View) and view.is_headband and view.phase == "asking"
        return 30 if on_forehead else super().refresh_seconds(view)
