"""The form for a custom role."""

from base64 import b64decode, b64encode
from contextlib import suppress
from typing import get_args

from flask import request
from flask_babel import lazy_gettext as _l
from flask_wtf import FlaskForm
from wtforms import Field, FileField, RadioField, SelectChoice, ValidationError
from wtforms.widgets import TextArea

from partynight.core.forms import LineField, SwitchField, refusals_on
from partynight.decks.role_sets.edition import EditionField
from partynight.decks.role_sets.wording import role_flaw_sentence
from partynight.decks.uploads import picture_from
from partynight.formats.messages import Unreadable
from partynight.formats.pictures import Converted, convert
from partynight.games.werewolf.roles import BUILT_IN, Role, RoleFlaw, Side

TEXT_LENGTH = 200
# Each power is offered with the card that it is known from.
POWERS = {role.power: role for role in BUILT_IN.values() if role.power}


class RoleForm(FlaskForm):
    edition = EditionField()
    name = LineField(_l("Name"))
    text = LineField(_l("What the card says"), TEXT_LENGTH, required=False, widget=TextArea())
    picture = FileField(_l("Choose a picture"))
    no_picture = SwitchField(_l("Remove this picture"))
    side = RadioField(
        _l("Who it wins with"), choices=list(map(SelectChoice, get_args(Side))), default="town"
    )
    hunts = SwitchField(_l("Hunts with the pack"))
    looks_like_werewolf = SwitchField(_l("Looks like a Werewolf to the Mystic"))
    power = RadioField(
        _l("Its power"),
        choices=list(map(SelectChoice, ("", *POWERS))),
        coerce=lambda power: power or None,
    )

    new_picture: Converted | None = None

    def validate_picture(self, field: Field) -> None:
        with refusals_on(field):
            self.new_picture = picture_from(request.files.get(field.name)) or self._carried_over()

    def validate_hunts(self, field: Field) -> None:
        self._refuse("pack_wins_together")

    def validate_power(self, field: Field) -> None:
        self._refuse("pack_has_no_night_power", "only_martyr_wins_alone")

    def columns(self) -> dict[str, object]:
        fields = (self.name, self.text, self.side, self.hunts, self.looks_like_werewolf, self.power)
        return {field.name: field.data for field in fields}

    @property
    def carried_picture(self) -> str:
        """A browser forgets its chosen file, so a refused form carries the picture as text."""
        return b64encode(self.new_picture.webp).decode() if self.new_picture else ""

    def _carried_over(self) -> Converted | None:
        if (carried := request.form.get("carried_picture")) and not self.no_picture.data:
            with suppress(ValueError, Unreadable):
                return convert(b64decode(carried))
        return None

    def _refuse(self, *flaws: RoleFlaw) -> None:
        draft = Role("draft", side=self.side.data, hunts=self.hunts.data, power=self.power.data)
        if draft.flaw and draft.flaw in flaws:
            raise ValidationError(role_flaw_sentence(draft.flaw))
