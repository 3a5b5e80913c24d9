"""The form in which a play is recorded, and corrected."""

from collections.abc import Mapping, Sequence
from datetime import date

from flask import request
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from msgspec.structs import replace
from wtforms import (
    HiddenField,
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    ValidationError,
)
from wtforms.validators import Optional

from partynight.common.limits import GAME_NAME_LENGTH, LOCATION_LENGTH, NOTE_LENGTH
from partynight.common.refusal import Refusal
from partynight.common.text import fold, tidy
from partynight.db.base import new_id
from partynight.groups.models import Group
from partynight.scores.files.records import Scoring
from partynight.scores.form_grid import (
    FormGrid,
    FormRow,
    ShownAndTyped,
    one_spelling_per_side,
    require_whole_teams,
    share_in_teams,
)
from partynight.scores.forms import DayField, MinutesField, NoteField, shelved_as
from partynight.scores.pickers import short_list
from partynight.scores.points import Play, settle, team_totals, teammates_differ
from partynight.scores.tables import tonight
from partynight.web.forms import LineField, PageForm, SwitchField, VersionField, too_long
from partynight.web.languages import game_title


class PlayForm(PageForm):
    game_id = SelectField(_l("Game"), validate_choice=False)
    # For a game that a long shelf leaves off the list.
    game_name = LineField(_l("Or type another game's name"), GAME_NAME_LENGTH, required=False)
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
    team_scores = RadioField(
        _l("Are the scores per player or per team?"),
        [Optional()],
        choices=[
            SelectChoice("per_player", _l("Per player: add them up")),
            SelectChoice("per_team", _l("Per team")),
        ],
    )
    # The page sends this. A script doesn't, and is never asked a question.
    can_ask = SwitchField()
    just_for_fun = SwitchField(_l("Just for fun"))
    note = NoteField(_l("Note"))
    location = LineField(_l("Location"), LOCATION_LENGTH, required=False)
    minutes = MinutesField(_l("Duration in minutes"))
    # The keys of their rows, with a space between.
    started = SelectField(_l("Who went first?"), validate_choice=False)
    expansions = NoteField(_l("Expansions, one on each line"))
    # Suggested ones, which are added to those typed.
    ticked_expansions = SelectMultipleField(validate_choice=False, coerce=tidy)
    # Tells a resent form from a second play with the same scores.
    token = HiddenField(default=new_id)
    # How many of the play's changes the sender knows of. A script that leaves it out knows of all.
    version = VersionField(default=0)

    def __init__(
        self, group: Group, shown: Play, scoring: Scoring, *, is_new: bool = False
    ) -> None:
        together = None if is_new else _together_choice(shown)
        super().__init__(
            obj=shown, day=shown.date, together=together, team_scores=_team_scores_choice(shown)
        )
        self.group, self.shown, self.scoring = group, shown, scoring
        self.shelf = short_list(group.id, [shown.game_id, self.game_id.data])
        self.game_id.choices = [
            SelectChoice(game.id, game_title(game.name)) for game in self.shelf.games
        ]
        self.grid = FormGrid(group, shown, scoring)
        if request.method == "POST":
            self.grid.fill_in(request.form)
        self._shown_starters = " ".join(sorted(shown.starters))
        if not self.started.raw_data:
            self.started.data = self._shown_starters

    def validate_started(self, field: SelectField) -> None:
        playing = {row.key for row in self.grid.playing}
        if field.data != self._shown_starters and not playing.issuperset(field.data.split()):
            raise ValidationError(_("The player who went first must also be ticked as playing."))

    def validate_expansions(self, field: NoteField) -> None:
        names = self._expansion_names()
        if longer := [name for name in names if len(name) > GAME_NAME_LENGTH]:
            raise ValidationError(too_long(longer[0], GAME_NAME_LENGTH))
        if len(text := "\n".join(names)) > NOTE_LENGTH:
            raise ValidationError(too_long(text, NOTE_LENGTH))

    def validate_game_id(self, field: SelectField) -> None:
        if all(game.id != field.data for game in self.shelf.games):
            raise ValidationError(_("That game is no longer on your shelf. Pick another."))

    def validate_game_name(self, field: LineField) -> None:
        if field.data:
            self.game_id.data = shelved_as(self.group.id, field.data).id

    def validate_day(self, field: DayField) -> None:
        if field.data and field.data > self.latest_day:
            raise ValidationError(_("That day hasn't come yet. Pick today or an earlier date."))

    def validate(self, extra_validators: Mapping[str, Sequence[object]] | None = None) -> bool:
        return all([super().validate(extra_validators), self.grid.validate()])

    @property
    def is_switching(self) -> bool:
        """Whether it was sent only to be shown again for another way of scoring."""
        return "switch" in request.form

    @property
    def ranks_by_best_score(self) -> bool:
        """Whether teammates' scores differ, and were stored without being added up."""
        return not self.shown.scores_per_player and teammates_differ(self.shown.finishes)

    @property
    def has_details(self) -> bool:
        fields = self.location, self.minutes, self.started, self.expansions, self.ticked_expansions
        return any(field.data or field.errors for field in fields)

    def offer_starters(self, others: Sequence[FormRow]) -> None:
        """Fill the list of who could have started. `others` are the unticked rows in sight."""
        rows = (*self.grid.present, *others)
        names = {row.key: row.player.name if row.player else _("Anonymous") for row in rows}
        if len(several := self._shown_starters.split()) > 1:
            names[self._shown_starters] = ", ".join(names[key] for key in several)
        choices = {"": _("Not recorded")} | names
        self.started.choices = [SelectChoice(key, name) for key, name in choices.items()]

    @property
    def latest_day(self) -> date:
        return max(self.group.today(), tonight(self.group), self.shown.date)

    def play(self) -> Play:
        """The play as typed. It adds any new players to the group, so call it inside `writing`."""
        starters = self.started.data.split()
        rows = zip(self.grid.playing, self.grid.shown_and_typed(), strict=True)
        pairs = [(was, replace(now, started=row.key in starters)) for row, (was, now) in rows]
        play = replace(
            self.shown,
            game_id=self.game_id.data,
            date=self.day.data,
            finishes=tuple(typed for _shown, typed in pairs),
            scoring=self.scoring,
            nobody_won=self.nobody_won.data,
            just_for_fun=self.just_for_fun.data,
            note=self.note.data,
            location=self.location.data,
            minutes=self.minutes.data,
            expansions="\n".join(self._expansion_names()),
        )
        if self.scoring == "cooperative":
            return self._ended_together(play)
        return self._in_teams(play, pairs) if any(each.side for each in play.finishes) else play

    def _expansion_names(self) -> list[str]:
        names: dict[str, str] = {}
        for name in (*self.expansions.data.splitlines(), *(self.ticked_expansions.data or ())):
            names.setdefault(fold(name), name)
        return list(filter(None, names.values()))

    def _in_teams(self, play: Play, pairs: list[ShownAndTyped]) -> Play:
        pairs = one_spelling_per_side(pairs)
        per_team, per_player = (
            replace(
                play,
                finishes=share_in_teams(pairs, scores_per_player=adds_up),
                scores_per_player=adds_up,
            )
            for adds_up in (False, True)
        )
        play = per_player if self._adds_up(per_team, per_player) else per_team
        if self.can_ask.data and any(shown.side != typed.side for shown, typed in pairs):
            require_whole_teams(self.shown.finishes, play.finishes)
        return play

    def _adds_up(self, per_team: Play, per_player: Play) -> bool:
        """Whether teammates' scores are added up. Asks if the form doesn't say and it matters."""
        answer = self.team_scores.data if self.team_scores.raw_data else None
        differ = teammates_differ(per_team.finishes)
        if answer == "per_team" and differ:
            raise Refusal(
                _("Teammates have different scores. Give each team one, or have them added up.")
            )
        if answer:
            return bool(answer == "per_player")
        if self.shown.scores_per_player or self.ranks_by_best_score:
            return self.shown.scores_per_player
        if not differ and self.can_ask.data and settle(per_team) != settle(per_player):
            raise Refusal(_("Choose whether the scores are per player or per team."))
        return differ

    def _ended_together(self, play: Play) -> Play:
        ending = self.together.data
        if not ending:
            raise Refusal(_("Say whether you won or lost."))
        finishes = tuple(replace(finish, won=ending == "won") for finish in play.finishes)
        return replace(play, finishes=finishes, nobody_won=ending == "open")


def _team_scores_choice(play: Play) -> str | None:
    if play.scores_per_player:
        return "per_player"
    is_plain = team_totals(play.finishes) and not teammates_differ(play.finishes)
    return "per_team" if is_plain else None


def _together_choice(play: Play) -> str:
    if play.nobody_won:
        return "open"
    return "won" if any(settle(play).won) else "lost"
