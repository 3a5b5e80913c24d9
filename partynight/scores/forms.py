from contextlib import suppress
from datetime import date
from typing import Any

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import (
    DateField,
    HiddenField,
    RadioField,
    SelectChoice,
    SelectMultipleField,
    TextAreaField,
    ValidationError,
)
from wtforms.form import BaseForm

from partynight.common.edits import EditConflict, conflicting_part
from partynight.common.limits import GAME_NAME_LENGTH, NOTE_LENGTH, PLAY_MINUTES
from partynight.common.text import tidy_lines
from partynight.scores.models import ShelvedGame
from partynight.scores.pickers import short_list
from partynight.scores.shelf import game_named
from partynight.scores.wording import SCORINGS
from partynight.web.forms import CountField, LineField, PageForm, SwitchField

FIRST_DAY = date(1900, 1, 1)


class DayField(DateField):
    data: date

    def process_formdata(self, valuelist: list[str]) -> None:
        with suppress(ValueError, IndexError):
            if (day := date.fromisoformat(valuelist[0].strip())) >= FIRST_DAY:
                self.data = day
                return
        raise ValueError(_("Pick a date, or type it like 2026-03-14."))


class NoteField(TextAreaField):
    """Tidied line by line."""

    data: str

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, filters=[tidy_lines], **options)

    def pre_validate(self, form: BaseForm) -> None:
        if len(self.data) > NOTE_LENGTH:
            raise ValidationError(
                _("A note can have at most %(limit)d characters.", limit=NOTE_LENGTH)
            )


class MinutesField(CountField):
    """Emptied, it has no value. Left out, it keeps the one that it had."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, 1, PLAY_MINUTES, **options)

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            self.data = None
            super().process_formdata(valuelist)


class RowForm(PageForm):
    """Edits a row as a whole. `seen` has the row's values as the form showed them."""

    seen = HiddenField()

    def check_conflict(self, before: str, after: str) -> None:
        if conflicting_part({"row": after}, {"row": self.seen.data or before}, {"row": before}):
            raise EditConflict(
                _("Someone changed this while you were working. Save again to replace theirs."),
                {"seen": before},
            )


class GameForm(RowForm):
    name = LineField(_l("The game's name"), GAME_NAME_LENGTH)
    scoring = RadioField(
        _l("How is it scored?"),
        choices=[SelectChoice(scoring, label.name) for scoring, label in SCORINGS.items()],
        default="winner",
    )
    is_expansion = SwitchField(_l("It is an expansion"))


class SeasonForm(RowForm):
    name = LineField(_l("The season's name"))
    first_day = DayField(_l("First day"))
    last_day = DayField(_l("Last day"))
    ranking = RadioField(
        _l("Who is champion?"),
        choices=[
            SelectChoice("points", _l("Whoever has the most points")),
            SelectChoice("average", _l("Whoever has the most points per play")),
        ],
        default="points",
    )
    least_plays = CountField(
        _l("Plays needed to be ranked by points per play"), 1, 10_000, default=5
    )
    game_ids = SelectMultipleField(_l("Games that count"))
    # For those that a long shelf leaves off the list.
    game_names = NoteField(_l("Other games that count, one on each line"))

    def __init__(self, group_id: str, **options: Any) -> None:
        super().__init__(**options)
        self.group_id = group_id
        self.shelf = short_list(group_id, self.game_ids.data or ())
        self.game_ids.choices = [SelectChoice(game.id, game.name) for game in self.shelf.games]

    def validate_game_names(self, field: NoteField) -> None:
        named = [shelved_as(self.group_id, name).id for name in field.data.splitlines() if name]
        self.game_ids.data = [*(self.game_ids.data or ()), *named]

    def validate_last_day(self, field: DayField) -> None:
        if self.first_day.data and field.data and field.data < self.first_day.data:
            raise ValidationError(_("The last day can't be before the first."))


def shelved_as(group_id: str, name: str) -> ShelvedGame:
    if game := game_named(group_id, name):
        return game
    raise ValidationError(_("No game on your shelf is called %(name)s.", name=name))
