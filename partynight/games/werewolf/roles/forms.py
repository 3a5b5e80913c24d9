"""The form for a role set, with a count for each role."""

from typing import Any

from flask import request
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from msgspec.structs import asdict
from wtforms import RadioField, SelectChoice
from wtforms.form import BaseForm

from partynight.common.limits import GAME_NAME_LENGTH, SEATS
from partynight.common.refusal import Refusal
from partynight.common.text import fold
from partynight.games.werewolf.roles.day_form import DayForm
from partynight.games.werewolf.roles.models import cards_of
from partynight.games.werewolf.roles.named_sets import USUAL_IN_PLAY, SetVerdict, verdict_on
from partynight.games.werewolf.roles.role_filter import RoleFilter, by_level
from partynight.games.werewolf.roles.wording import role_name
from partynight.games.werewolf.rules.abilities import Role
from partynight.games.werewolf.rules.role_sets import CLASSIC, RoleSet, suggested
from partynight.games.werewolf.rules.shipped_sets import SHIPPED
from partynight.web.forms import (
    CountField,
    LineField,
    PageForm,
    SwitchField,
    VersionField,
)

COUNT = "count-"


class SetForm(PageForm):
    version = VersionField(name="edition", default=0)
    name = LineField(_l("Name of the set"))
    game_name = LineField(_l("Game name for the scores"), GAME_NAME_LENGTH, required=False)
    in_play = CountField(_l("Players, not counting a Moderator"), 2, SEATS, default=USUAL_IN_PLAY)
    first_night_victim = SwitchField(_l("The pack takes a victim on the first night"))
    open_votes = SwitchField(_l("Everyone sees the votes as they come in"))
    reveal = RadioField(
        _l("What a death reveals"),
        choices=[
            SelectChoice("role", _l("The role")),
            SelectChoice("side", _l("The side")),
            SelectChoice("nothing", _l("Nothing")),
        ],
        default=CLASSIC.reveal,
    )
    night_seconds = CountField(
        _l("Seconds for a night's task"), 10, 300, default=CLASSIC.night_seconds
    )
    day_minutes = CountField(
        _l("Minutes for a day's vote"), 1, 60, default=CLASSIC.day_seconds // 60
    )
    gentle = SwitchField(_l("Gentle words, for children"))

    def __init__(self, roles: list[Role], **options: Any) -> None:
        super().__init__(**options)
        self.roles = roles
        fields: dict[str, Any] = {
            role.key: CountField(role_name(role), 0, SEATS, default=0) for role in roles
        }
        self.counts = BaseForm(fields, prefix=COUNT)
        self.counts.process(request.form)
        self.day = DayForm(request.form)
        self.filter = RoleFilter(request.form)

    def start_from(self, role_set: RoleSet) -> None:
        self.first_night_victim.data = role_set.first_night_victim
        self.open_votes.data = role_set.open_votes
        self.reveal.data = role_set.reveal
        self.night_seconds.data = role_set.night_seconds
        self.day_minutes.data = role_set.day_seconds // 60
        self.gentle.data = role_set.gentle
        self.day.start_from(role_set.day)
        self._set_counts(role_set)

    def adjust(self, button: str) -> None:
        """Follow a button: "suggest", a shipped set's key, or "+" or "-" and a field's name."""
        for shipped in SHIPPED:
            if button == shipped.key:
                self._use(shipped.role_set)
        if button == "suggest":
            self._set_counts(self.suggestion)
        for field in (self.in_play, *self.counts):
            if isinstance(field, CountField) and button in (f"+{field.name}", f"-{field.name}"):
                _set_number(field, (field.data or 0) + (1 if button[0] == "+" else -1))

    def validate_all(self) -> bool:
        return all((self.validate(), self.counts.validate(), self.day.validate()))

    def columns(self) -> dict[str, object]:
        self._check_cards()
        options = asdict(self.role_set)
        counts = {cards.role.key: cards.count for cards in options.pop("cards")}
        options |= asdict(options.pop("day"))
        return options | {
            "name": self.name.data,
            "game_name": self.game_name.data,
            "counts": counts,
        }

    @property
    def role_set(self) -> RoleSet:
        return RoleSet(
            cards_of(self.roles, {role.key: self.counts[role.key].data for role in self.roles}),
            first_night_victim=self.first_night_victim.data,
            reveal=self.reveal.data,
            open_votes=self.open_votes.data,
            night_seconds=self.night_seconds.data or CLASSIC.night_seconds,
            day_seconds=60 * (self.day_minutes.data or 1),
            day=self.day.rules,
            gentle=self.gentle.data,
        )

    @property
    def verdict(self) -> SetVerdict:
        return verdict_on(self.role_set, self.in_play.data or USUAL_IN_PLAY)

    @property
    def suggestion(self) -> RoleSet:
        return suggested(self.in_play.data or USUAL_IN_PLAY)

    @property
    def groups(self) -> dict[str, list[Role]]:
        """The roles under the builder's headings."""
        chosen = self.role_set.roles
        rest = [role for role in self.roles if role not in chosen]
        own = [role for role in rest if role.name]
        return {_("In this set"): list(chosen), _("Your roles"): own} | by_level(rest)

    def _use(self, role_set: RoleSet) -> None:
        """Swap the cards for those of another set. Its balance rests on its first night too."""
        for field in self.counts:
            _set_number(field, 0)
        self._set_counts(role_set)
        self.first_night_victim.data = role_set.first_night_victim
        self.first_night_victim.raw_data = None

    def _set_counts(self, role_set: RoleSet) -> None:
        for cards in role_set.cards:
            _set_number(self.counts[cards.role.key], cards.count)

    def _check_cards(self) -> None:
        wanted = {name for name, count in request.form.items() if count not in ("", "0")}
        unknown = wanted - {field.name for field in self.counts}
        if any(name.startswith(COUNT) for name in unknown):
            raise Refusal(_("Someone deleted one of these roles. Save again to leave it out."))
        if not 1 <= self.role_set.size <= SEATS:
            raise Refusal(_("A set needs from 1 to %(limit)d cards.", limit=SEATS))
        names = [role_name(role) for role in self.role_set.roles]
        folded = [fold(name) for name in names]
        if twice := [name for name in names if folded.count(fold(name)) > 1]:
            raise Refusal(_("Two of these roles are called %(name)s. Take one out.", name=twice[0]))


def _set_number(field: Any, number: int) -> None:
    field.data = min(max(number, field.least), field.most)
    field.raw_data = None  # Or the field would go on showing what was typed.
