"""Quick Werewolf in an evening: its options, and its words in the lobby."""

from collections.abc import Iterator
from typing import ClassVar

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import lazy_pgettext
from msgspec import Struct
from wtforms import Field, ValidationError

from partynight.engine.game import CannotDeal, Fields, Game, GameOptionsForm
from partynight.engine.moments import Moment, win
from partynight.engine.protocol import DealImpossible, Table, View
from partynight.games.quick_werewolf import rules as quick_werewolf
from partynight.games.quick_werewolf.rules import Options, State, play
from partynight.games.quick_werewolf.rules.roles import (
    FEWEST_PLAYERS,
    ROLES,
    SIDES,
    Role,
    TooManyCards,
    role_set,
    suggested,
)
from partynight.games.quick_werewolf.wording import PRINTED
from partynight.web.forms import CountField

USUAL = Options()
READING_SECONDS = 20


class RolesField(Field):
    """Role keys, as ticked boxes or with commas between."""

    data: tuple[Role, ...]

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = tuple(",".join(valuelist).replace(",", " ").split())

    def pre_validate(self, form: object) -> None:
        if unknown := [key for key in self.data if key not in ROLES]:
            raise ValidationError(_("This game has no role called “%(name)s”.", name=unknown[0]))


class OptionsForm(GameOptionsForm):
    roles = RolesField(_l("Roles"), default=())
    night_seconds = CountField(_l("Seconds for the night"), 5, 600, default=USUAL.night_seconds)
    day_seconds = CountField(_l("Seconds to talk"), 5, 3600, default=USUAL.day_seconds)

    @property
    def players(self) -> int:
        return sum(seat.playing for seat in self.evening.seats)

    @property
    def ticked(self) -> tuple[Role, ...]:
        return self.roles.data or suggested(self.players)

    def options(self, table: Table) -> Options:
        return Options(
            roles=self.roles.data,
            night_seconds=self.night_seconds.data or USUAL.night_seconds,
            day_seconds=self.day_seconds.data or USUAL.day_seconds,
        )

    def remembered(self) -> Fields:
        """The suggested set is not a choice to keep, since it follows the table's size."""
        fields = super().remembered()
        if sorted(self.ticked) == sorted(suggested(self.players)):
            fields.pop("roles", None)
        return fields


class Summary(Struct, frozen=True):
    roles: tuple[Role, ...]
    cards_too_many: int


class QuickWerewolf(Game[State, OptionsForm]):
    key = "quick_werewolf"
    title = lazy_pgettext("game", "Quick Werewolf")
    tagline = _l("One night, one vote: find the Werewolves.")
    picture = "full-moon-face"
    from_age = 7
    minutes = (5, 10)
    on_leaving = _l(
        "Whoever leaves gets no result, and their card is out of play. With fewer than three "
        "players left, the game ends in a draw."
    )
    fewest_players = FEWEST_PLAYERS
    rules = quick_werewolf
    state_type = State
    form = OptionsForm
    style_sheets = ("css/roles.css", "css/ballot.css", "css/quick_werewolf.css")
    sides: ClassVar = {
        "town": _l("The town"),
        "werewolves": _l("The Werewolves"),
        "alone": _l("Alone"),
    }
    roles: ClassVar = {key: printed.name for key, printed in PRINTED.items()}
    is_rated = False
    in_menu = ("skip", "hand_over")
    # For its templates.
    printed, side_of = PRINTED, SIDES

    def check_table(self, table: Table, form: OptionsForm) -> None:
        play.check_table(table, form.options(table))

    def explain_deal(self, table: Table, form: OptionsForm, why: DealImpossible) -> CannotDeal:
        if not isinstance(why, TooManyCards):
            return super().explain_deal(table, form, why)
        return CannotDeal(
            _(
                "You chose %(chosen)d cards, but the most you can use is %(most)d: one for each "
                "player, and three for the middle.",
                chosen=why.chosen,
                most=why.most,
            )
        )

    def summary(self, table: Table, form: OptionsForm) -> Summary:
        players = max(len(table.players), FEWEST_PLAYERS)
        roles = role_set(form.roles.data, players)
        return Summary(roles, len(roles) - len(role_set((), players)))

    def recorded_as(self, state: State) -> str:
        return "Quick Werewolf"

    def moments(self, before: quick_werewolf.View, after: quick_werewolf.View) -> Iterator[Moment]:
        if after.ending is None:
            if before.phase == "night" != after.phase:
                yield Moment("dawn", 3.5)
        elif before.ending is None and after.ending.verdict.reason != "called_off":
            yield Moment("verdict", 5.5, {"ending": after.ending})
            yield win(after.ending.verdict.winners)

    def refresh_seconds(self, view: View) -> int | None:
        """Slower where a reload would shut the cover."""
        is_reading = any(map(view.offer, ("pick", "seen")))
        return READING_SECONDS if is_reading else super().refresh_seconds(view)
