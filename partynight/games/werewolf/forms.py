from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from sqlalchemy import select
from wtforms import SelectChoice, SelectField, SelectMultipleField, StringField, ValidationError
from wtforms.form import BaseForm

from partynight.common.limits import SEATS
from partynight.db.base import db
from partynight.engine.game import GameOptionsForm, Posted
from partynight.engine.protocol import SeatId, Table
from partynight.engine.registry import games_by_key
from partynight.evenings.match_models import Match
from partynight.evenings.models import Evening
from partynight.games.werewolf.roles import named_sets
from partynight.games.werewolf.rules import DEALT, NARRATOR, Options, deal
from partynight.games.werewolf.rules.role_sets import RoleSet, set_of
from partynight.games.werewolf.rules.roles import BUILT_IN
from partynight.web.forms import CountField, SwitchField

IN_TURNS = "turns"


class RoleListField(StringField):
    """Built-in roles by key, with commas between, in place of a saved set."""

    @property
    def keys(self) -> list[str]:
        return [key for each in (self.data or "").lower().split(",") if (key := each.strip())]

    @property
    def role_set(self) -> RoleSet | None:
        known = [key for key in self.keys if key in BUILT_IN]
        return set_of(*known) if known else None

    def pre_validate(self, form: BaseForm) -> None:
        if unknown := [key for key in self.keys if key not in BUILT_IN]:
            raise ValidationError(_("There is no role called %(key)s.", key=unknown[0][:40]))
        if len(self.keys) > SEATS:
            raise ValidationError(_("A set needs from 1 to %(limit)d cards.", limit=SEATS))


class OptionsForm(GameOptionsForm):
    """A number that is left empty is the role set's to decide."""

    # Someone who has left since the last match is refused at the deal, with a way out.
    moderator = SelectField(_l("Who runs the game?"), validate_choice=False, default=DEALT)
    role_set = StringField(_l("Roles"), default="")
    roles = RoleListField(_l("Roles"))
    werewolves = CountField(_l("Werewolves"), 0, 29)
    safe_first_night = SwitchField(_l("No victim on the first night"))
    gentle = SwitchField(_l("Gentle words, for children"))
    # The lobby's offers for when one wrong vote loses. They lapse at a table where it doesn't.
    remedy = SelectMultipleField(
        _l("Werewolves"),
        choices=[
            SelectChoice(deal.FEWER_WEREWOLVES, _l("Deal one Werewolf fewer")),
            SelectChoice(deal.SAFE_FIRST_NIGHT, _l("Deal a safe first night")),
        ],
    )
    night_seconds = CountField(_l("Seconds per night"), 5, 600)
    day_seconds = CountField(_l("Seconds per day"), 10, 3600)

    def __init__(self, evening: Evening, posted: Posted) -> None:
        super().__init__(evening, posted)
        set_id = None if self.roles.keys else self.role_set.data
        self.chosen_set = named_sets.role_set_named(evening.group_id, set_id) if set_id else None
        self.moderator.choices = [
            (DEALT, _("Whoever is dealt the Moderator card")),
            (NARRATOR, _("The app, as the Narrator")),
            (IN_TURNS, _("Each of us in turn")),
            *((seat.player_id, seat.player.name) for seat in evening.seats if seat.has_phone),
        ]

    @property
    def role_sets(self) -> list[named_sets.NamedSet]:
        return named_sets.role_sets_for(self.evening.group_id)

    @property
    def in_play(self) -> int:
        """How many would get a role, with the moderator that is chosen."""
        playing = sum(seat.playing for seat in self.evening.seats)
        sits_out = {seat.player_id for seat in self.evening.seats if not seat.playing}
        return playing if self.moderator.data in (NARRATOR, *sits_out) else playing - 1

    def validate_role_set(self, field: StringField) -> None:
        if field.data and self.chosen_set is None and not self.roles.keys:
            raise ValidationError(_("That role set has been deleted. Choose again."))

    def options(self, table: Table, moderator: str | None = None) -> Options:
        moderator = moderator or self._moderator(table)
        options = Options(
            moderator=moderator,
            role_set=self._role_set(moderator),
            werewolves=self.werewolves.data,
            first_night_victim=False if self.safe_first_night.data else None,
            gentle=self.gentle.data,
            night_seconds=self.night_seconds.data,
            day_seconds=self.day_seconds.data,
        )
        return deal.with_second_chance(table, options, self.remedy.data or ())

    def _moderator(self, table: Table) -> str:
        choice: str = self.moderator.data or DEALT
        if choice == IN_TURNS:
            return _next_moderator(self.evening, table) or DEALT
        return next((seat.id for seat in self.evening.seats if seat.player_id == choice), choice)

    def _role_set(self, moderator: str) -> RoleSet | None:
        if self.roles.role_set:
            return self.roles.role_set
        chosen = self.chosen_set
        # Chosen by name, Classic still needs its eight people.
        if chosen is None or (chosen.id == named_sets.CLASSIC_ID and moderator != NARRATOR):
            return None
        return chosen.role_set


def _next_moderator(evening: Evening, table: Table) -> SeatId | None:
    """The first player round the table, with a phone, who has moderated least tonight."""
    played = select(Match.state).where(
        Match.evening_id == evening.id, Match.game == "werewolf", Match.status != "abandoned"
    )
    game = games_by_key()["werewolf"]
    past = [game.decode(stored).moderator for stored in db.session.scalars(played)]
    able = (seat for seat in table.players if seat in table.phones)
    return min(able, key=past.count, default=None)
