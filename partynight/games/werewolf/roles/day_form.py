"""The part of a role set's form that has its rules for the day."""

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import Field, Form, RadioField, SelectChoice, ValidationError

from partynight.games.werewolf.rules.day_rules import DayRules
from partynight.web.forms import CountField, SwitchField

USUAL = DayRules()


class DayForm(Form):
    """Its fields are named for those of `DayRules`, and any that is left out is Classic's."""

    talk_minutes = CountField(_l("Minutes of talk before the vote"), 0, 60, default=0)
    verdict = RadioField(
        _l("How the vote is decided"),
        choices=[
            SelectChoice("majority", _l("More than half")),
            SelectChoice("most_votes", _l("The most votes")),
            SelectChoice("trial", _l("A trial")),
        ],
        default=USUAL.verdict,
    )
    defence_seconds = CountField(
        _l("Seconds for a defence at a trial"), 10, 300, default=USUAL.defence_seconds
    )
    tie = RadioField(
        _l("After a tie"),
        choices=[
            SelectChoice("vote_again", _l("Vote again")),
            SelectChoice("nobody", _l("Nobody is out")),
            SelectChoice("sheriff", _l("The Sheriff decides")),
        ],
        default=USUAL.tie,
    )
    has_sheriff = SwitchField(_l("Elect a Sheriff on the first day"))
    last_words_seconds = CountField(_l("Seconds for last words"), 0, 120, default=0)
    waits_for_shots = SwitchField(_l("Play on while a shot or poison could stop the Werewolves"))

    def validate_tie(self, field: Field) -> None:
        if field.data == "sheriff" and not self.has_sheriff.data:
            raise ValidationError(_("For the Sheriff to decide a tie, one has to be elected."))

    def start_from(self, rules: DayRules) -> None:
        self.process(obj=rules, talk_minutes=rules.talk_seconds // 60)

    @property
    def rules(self) -> DayRules:
        chosen = {name: value for name, value in self.data.items() if value is not None}
        return DayRules(talk_seconds=60 * chosen.pop("talk_minutes", 0), **chosen)

    @property
    def is_usual(self) -> bool:
        return self.rules == USUAL
