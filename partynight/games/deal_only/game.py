"""Deal only in an evening: which set to deal, and what the result is called."""

from collections.abc import Iterator
from typing import ClassVar

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from msgspec import Struct
from wtforms import SelectChoice, SelectField, StringField, ValidationError

from partynight.engine.game import Game, GameOptionsForm, Posted
from partynight.engine.moments import Moment, win
from partynight.engine.protocol import Table, View
from partynight.evenings.models import Evening
from partynight.games.deal_only import rules as deal_only
from partynight.games.deal_only.rules import Options, State
from partynight.games.werewolf.gentle import GENTLE, rewording_for
from partynight.games.werewolf.roles.named_sets import (
    NamedSet,
    SetName,
    custom_roles,
    role_sets_for,
)
from partynight.games.werewolf.roles.wording import role_name
from partynight.games.werewolf.rules.role_sets import RoleSet, suggested
from partynight.games.werewolf.rules.roles import VILLAGER
from partynight.games.werewolf.rules.upgrade import with_abilities
from partynight.web.rewording import Rewording

SUGGESTED = ""
READING_SECONDS = 20


class OptionsForm(GameOptionsForm):
    role_set = StringField(_l("Role set"), filters=[lambda chosen: chosen or SUGGESTED])
    filler = SelectField(_l("Role for any extra players"), validate_choice=False)

    def __init__(self, evening: Evening, posted: Posted) -> None:
        super().__init__(evening, posted)
        playing = sum(seat.playing for seat in evening.seats)
        suggestion = NamedSet(
            SUGGESTED, _("Werewolf roles for this many players"), suggested(playing)
        )
        self.sets = [suggestion, *role_sets_for(evening.group_id)]
        self.fillers = {role.key: role for role in (VILLAGER, *custom_roles(evening.group_id))}
        self.filler.choices = [
            SelectChoice(key, role_name(role)) for key, role in self.fillers.items()
        ]

    def validate_role_set(self, field: StringField) -> None:
        if all(named.id != field.data for named in self.sets):
            raise ValidationError(_("That role set has been deleted. Choose another."))

    def validate_filler(self, field: SelectField) -> None:
        if field.data and field.data not in self.fillers:
            raise ValidationError(_("That role has been deleted. Choose another."))

    @property
    def chosen_set(self) -> NamedSet:
        return next(named for named in self.sets if named.id == self.role_set.data)

    def options(self, table: Table) -> Options:
        filler = self.fillers[self.filler.data or VILLAGER.key]
        return Options(self.chosen_set.role_set, self.chosen_set.game_name, filler)


class Summary(Struct, frozen=True):
    set_name: SetName | None
    role_set: RoleSet
    spare_cards: int


class DealOnly(Game[State, OptionsForm]):
    key = "deal_only"
    title = _l("Deal only")
    tagline = _l("Get secret roles, and play by your own rules.")
    on_leaving = _l(
        "Anyone who leaves before the cards are revealed gets a result only if the host marks "
        "them as a winner. Their card stays hidden until then."
    )
    picture = "performing-arts"
    from_age = 8
    is_rated = False
    minutes = (10, 60)
    fewest_players = deal_only.FEWEST_PLAYERS
    belongs_to: ClassVar = {"role_set": ("filler",)}
    rules = deal_only
    state_type = State
    upgrades: ClassVar = {1: with_abilities}
    form = OptionsForm
    rewordings = (GENTLE,)
    style_sheets = ("css/roles.css", "css/scenery.css", "css/deal_only.css")

    def summary(self, table: Table, form: OptionsForm) -> Summary:
        players, named = len(table.players), form.chosen_set
        deck = named.role_set.filled(players, form.options(table).filler)
        name = None if named.id == SUGGESTED else named.untranslated_name
        return Summary(name, deck, spare_cards=deck.size - players)

    def recorded_as(self, state: State) -> str:
        return state.game_name

    def moments(self, before: deal_only.View, after: deal_only.View) -> Iterator[Moment]:
        if before.phase == "deal" and after.phase == "reveal":
            yield Moment("showdown", 3, {"seats": [each.seat for each in after.players]})
        if after.phase == "finished" != before.phase:
            yield win(each.seat for each in after.players if each.won)

    def rewording(self, view: deal_only.View) -> Rewording | None:
        return rewording_for(view.role_set)

    def pictures(self, state: State) -> set[str]:
        return state.role_set.pictures

    def refresh_seconds(self, view: View) -> int | None:
        """Slower while the phone goes round: a reload shuts the cover, and nothing changes."""
        return READING_SECONDS if view.offer("take_back") else super().refresh_seconds(view)
