"""The form that invents a role: its card, its side, and a small form for each ability."""

from typing import Any, get_args

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import ngettext
from msgspec import to_builtins
from werkzeug.datastructures import MultiDict
from wtforms import (
    Field,
    FileField,
    Form,
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    ValidationError,
)
from wtforms.widgets import TextArea

from partynight.files.pictures import Converted
from partynight.games.werewolf.roles.models import MOST_ABILITIES, MOST_USES, TEXT_LENGTH
from partynight.games.werewolf.roles.phrases import ABILITY_NAMES, WHEN, WHOM
from partynight.games.werewolf.roles.wording import role_flaw_sentence
from partynight.games.werewolf.rules.abilities import (
    EFFECTS,
    QUESTIONS,
    WINS,
    Ability,
    Role,
    Side,
    What,
)
from partynight.games.werewolf.rules.roles import BUILT_IN
from partynight.games.werewolf.rules.upgrade import POWERS
from partynight.groups.uploads import as_carried, posted_picture
from partynight.web.forms import LineField, PageForm, SwitchField, VersionField, refusals_on

# A new ability starts with as many uses as it has on the first built-in card.
USUAL_USES = {a.what: a.uses for role in reversed(BUILT_IN.values()) for a in role.abilities}


class AbilityForm(Form):
    """The parts of one ability. It has only the fields that can change what that one does."""

    when = SelectField(_l("When"))
    whom = SelectField(_l("Who it may pick"))
    uses = SelectField(_l("How often"), coerce=int, filters=[lambda uses: uses or 0])
    not_twice = SwitchField(_l("Never the same player twice in a row"))
    by_chance = SwitchField(_l("The answer is random"))
    text = LineField(_l("What the Moderator reads"), TEXT_LENGTH, required=False, widget=TextArea())

    def __init__(
        self, what: What, posted: "MultiDict[str, str] | None", saved: Ability | None = None
    ) -> None:
        effect = EFFECTS[what]
        self.usual = Ability(what, effect.whens[0], effect.whoms[0], USUAL_USES.get(what))
        super().__init__(posted, obj=saved or self.usual, prefix=what)
        self.what, self.title = what, _(ABILITY_NAMES[what])
        self.when.choices = [SelectChoice(when, _(WHEN[when])) for when in effect.whens]
        self.whom.choices = [SelectChoice(w, _(WHOM[w])) for w in effect.whoms if w in WHOM]
        self.uses.choices = [SelectChoice("0", _("With no limit"))] + [
            SelectChoice(str(uses), ngettext("%(num)d use", "%(num)d uses", uses))
            for uses in range(1, MOST_USES + 1)
        ]
        is_nightly = effect.part in ("picks", "answers")
        applies = {
            "when": len(effect.whens) > 1,
            "whom": len(effect.whoms) > 1,
            "uses": is_nightly or what in ("survive", "shoot"),
            "not_twice": is_nightly and effect.whoms != ("victim",),
            "by_chance": what in QUESTIONS and what != "unmask",
            "text": what == "prompt",
        }
        for name in applies:
            if not applies[name]:
                del self[name]

    @property
    def ability(self) -> Ability:
        """What is chosen. A part that is no choice on offer stays as it usually is."""
        parts: dict[str, Any] = {"when": self.usual.when, "whom": self.usual.whom}
        parts |= {each.short_name: each.data for each in self if each.data and each.validate(self)}
        return Ability(self.what, **parts)


class RoleForm(PageForm):
    version = VersionField(name="edition", default=0)
    name = LineField(_l("Name"))
    text = LineField(_l("What the card says"), TEXT_LENGTH, required=False, widget=TextArea())
    picture = FileField(_l("Choose a picture"))
    no_picture = SwitchField(_l("Remove this picture"))
    side = RadioField(
        _l("Who it wins with"), choices=list(map(SelectChoice, get_args(Side))), default="town"
    )
    goal = SelectField(_l("How it wins alone"), default="")
    hunts = SwitchField(_l("Hunts with the pack"))
    looks_like_werewolf = SwitchField(_l("Looks like a Werewolf to the Mystic"))
    # The abilities that the form has, one to add, and one to take out.
    ability = SelectMultipleField(_l("Abilities"), choices=list(map(SelectChoice, ABILITY_NAMES)))
    add = SelectField(_l("Add an ability"), default="")
    remove = StringField()
    # From release 0.1.0: all the abilities of one built-in role.
    power = SelectField(_l("Its power"), choices=list(map(SelectChoice, ("", *POWERS))), default="")

    new_picture: Converted | None = None

    def __init__(
        self, posted: "MultiDict[str, str] | None", saved: Role | None = None, version: int = 0
    ) -> None:
        shown = ("name", "text", "side", "hunts", "looks_like_werewolf") if saved else ()
        super().__init__(posted, version=version, **{name: getattr(saved, name) for name in shown})
        given = saved or POWERS.get(self.power.data)
        known = {each.what: each for each in (given.abilities if given else ())}
        if wins := known.pop("win", None):
            self.goal.data = wins.when
        self._has_stray_goal = bool(wins) and self.side.data != "alone"
        wanted = dict.fromkeys((*known, *(self.ability.data or ()), self.add.data))
        self.abilities = [
            AbilityForm(what, None if what in known else posted, known.get(what))
            for what in wanted
            if what in ABILITY_NAMES and what != self.remove.data
        ]
        self.goal.choices = [SelectChoice("", _("Choose a way"))] + [
            SelectChoice(when, _(WHEN[when])) for when in WINS
        ]
        self.add.choices = [SelectChoice("", _("Choose one"))] + [
            SelectChoice(what, _(name)) for what, name in ABILITY_NAMES.items()
        ]

    @property
    def role(self) -> Role:
        abilities = [each.ability for each in self.abilities]
        if self.goal.data in WINS and (self.side.data == "alone" or self._has_stray_goal):
            abilities.append(Ability("win", self.goal.data))
        side: Side = self.side.data if self.side.data in get_args(Side) else "town"
        looks = self.looks_like_werewolf.data
        return Role("draft", side, self.hunts.data, looks, tuple(abilities), name=self.name.data)

    @property
    def problems(self) -> list[str]:
        """Why the role makes no sense as it stands."""
        role = self.role
        found = {role.flaw_in(each): each.what for each in role.abilities}
        reasons = [
            _(
                "%(option)s: %(error)s",
                option=_(ABILITY_NAMES[what]),
                error=role_flaw_sentence(flaw),
            )
            if what in ABILITY_NAMES
            else role_flaw_sentence(flaw)
            for flaw, what in found.items()
            if flaw
        ]
        if role.flaw and role.flaw not in found:
            reasons.insert(0, role_flaw_sentence(role.flaw))
        if len(self.abilities) > MOST_ABILITIES:
            reasons.append(_("A card has room for %(limit)d abilities.", limit=MOST_ABILITIES))
        return reasons

    def validate_picture(self, field: Field) -> None:
        with refusals_on(field):
            self.new_picture = posted_picture(with_carried=not self.no_picture.data)

    def validate_ability(self, field: Field) -> None:
        for each in self.abilities:
            if not each.validate():
                raise ValidationError(next(part.errors[0] for part in each if part.errors))
        if problems := self.problems:
            raise ValidationError(" ".join(problems))

    def columns(self) -> dict[str, object]:
        fields = (self.name, self.text, self.side, self.hunts, self.looks_like_werewolf)
        abilities = [to_builtins(each) for each in self.role.abilities]
        return {each.name: each.data for each in fields} | {"abilities": abilities, "power": None}

    @property
    def carried_picture(self) -> str:
        return as_carried(self.new_picture)
