"""The form in which a play is recorded, and corrected."""

from collections.abc import Mapping, Sequence
from datetime import date

from flask import request
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from msgspec.structs import replace
from wtforms import HiddenField, RadioField, SelectChoice, SelectField, ValidationError
from wtforms.validators import Optional

from partynight.core.db import new_id
from partynight.core.forms import PageForm, SwitchField
from partynight.core.refusal import Refusal
from partynight.formats.plays.records import Scoring
from partynight.groups.models import Group
from partynight.scores.forms import DayField, NoteField
from partynight.scores.points import Play, settle
from partynight.scores.sheet import Sheet
from partynight.scores.shelf import games_of
from partynight.scores.tables import tonight


class PlayForm(PageForm):
    game_id = SelectField(_l("Game"))
    day = DayField(_l("Date"), name="date")
    nobody_won = SwitchField(_l("It was a draw, or nobody knows who won"))
    together = RadioField(
        _l("How did it end?"),
        [Optional()],
        choices=[
            SelectChoice("won", _l("We won")),
            SelectChoice("lost", _l("We lost")),
            SelectChoice("open", _l("We didn't finish")),
        ],
    )
    just_for_fun = SwitchField(_l("Just for fun"))
    note = NoteField(_l("Note"))
    # Tells a resent form from a second play with the same scores.
    token = HiddenField(default=new_id)

    def __init__(
        self, group: Group, shown: Play, scoring: Scoring, *, is_new: bool = False
    ) -> None:
        super().__init__(obj=shown, day=shown.date, together=None if is_new else _ending(shown))
        self.group, self.shown, self.scoring = group, shown, scoring
        self.game_id.choices = [SelectChoice(game.id, game.name) for game in games_of(group.id)]
        self.sheet = Sheet(group, shown, scoring)
        if request.method == "POST":
            self.sheet.fill_in(request.form)

    def validate_day(self, field: DayField) -> None:
        if field.data and field.data > self.latest_day:
            raise ValidationError(_("That day hasn't come yet. Pick today or an earlier date."))

    def validate(self, extra_validators: Mapping[str, Sequence[object]] | None = None) -> bool:
        return all([super().validate(extra_validators), self.sheet.validate()])

    @property
    def is_switching(self) -> bool:
        """Sent only to be shown again for another way of scoring, with what was typed."""
        return "switch" in request.form

    @property
    def latest_day(self) -> date:
        return max(self.group.today(), tonight(self.group), self.shown.date)

    def play(self) -> Play:
        """Adds any new players to the group, so call it inside `writing`."""
        play = replace(
            self.shown,
            game_id=self.game_id.data,
            date=self.day.data,
            finishes=self.sheet.finishes(),
            scoring=self.scoring,
            nobody_won=self.nobody_won.data,
            just_for_fun=self.just_for_fun.data,
            note=self.note.data,
        )
        return self._ended_together(play) if self.scoring == "cooperative" else play

    def _ended_together(self, play: Play) -> Play:
        ending = self.together.data
        if not ending:
            raise Refusal(_("Say whether you won or lost."))
        finishes = tuple(replace(finish, won=ending == "won") for finish in play.finishes)
        return replace(play, finishes=finishes, nobody_won=ending == "open")


def _ending(play: Play) -> str:
    if play.nobody_won:
        return "open"
    return "won" if any(settle(play).won) else "lost"
