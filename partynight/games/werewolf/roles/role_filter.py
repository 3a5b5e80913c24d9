"""Finding a role among many: by its words, its side, when it acts and how hard it is."""

import unicodedata
from collections.abc import Iterable

from flask_babel import lazy_gettext as _l
from wtforms import Form, SearchField, SelectChoice, SelectField

from partynight.games.werewolf.roles.wording import (
    LEVEL_NAMES,
    SIDE_NAMES,
    role_name,
    role_rule,
)
from partynight.games.werewolf.rules.abilities import ANY_NIGHT, Role
from partynight.games.werewolf.rules.roles import LEVELS, PRINTED

ANY = SelectChoice("", _l("Any"))
BY_DAY = ("dawn", "day", "day_ends", "voted_out", "voted_out_first", "tie")
HEADINGS = {"easy": _l("Easy roles"), "medium": _l("Medium roles"), "hard": _l("Hard roles")}
TIMES = {
    "first_night": _l("First night"),
    "night": _l("At night"),
    "day": _l("By day"),
    "death": _l("At a death"),
    "never": _l("Never"),
}


class RoleFilter(Form):
    """role-filter.js does the same in the browser, with each role's `tags`."""

    q = SearchField(_l("Search the roles"), default="")
    side = SelectField(
        _l("Side"),
        choices=[ANY, *(SelectChoice(k, name) for k, name in SIDE_NAMES.items() if k != "lovers")],
    )
    acts = SelectField(
        _l("When it acts"), choices=[ANY, *(SelectChoice(*each) for each in TIMES.items())]
    )
    level = SelectField(
        _l("Difficulty"), choices=[ANY, *(SelectChoice(*each) for each in LEVEL_NAMES.items())]
    )

    @property
    def is_set(self) -> bool:
        return any(field.data for field in self)

    def matches(self, role: Role) -> bool:
        words = _plain(f"{role_name(role)} {role_rule(role)}")
        wanted = {field.data for field in (self.side, self.acts, self.level) if field.data}
        is_found = all(word in words for word in _plain(self.q.data or "").split())
        return is_found and wanted <= {*self.tags(role)}

    @staticmethod
    def tags(role: Role) -> list[str]:
        level = [] if role.name else [PRINTED[role.key].level]
        return [role.side, *times_of(role), *level]


def times_of(role: Role) -> list[str]:
    """When a role acts, as keys of TIMES."""
    found = {"night"} if role.hunts else set()
    for ability in role.abilities:
        if ability.when in ANY_NIGHT:
            found.add("first_night" if ability.when == "first_night" else "night")
        elif ability.when in BY_DAY:
            found.add("day")
        elif ability.what != "win":
            found.add("death")
    return [time for time in TIMES if time in found] or ["never"]


def by_level(roles: Iterable[Role]) -> dict[str, list[Role]]:
    """The built-in ones among these, under the names of their levels."""
    built_in = [role for role in roles if not role.name]
    return {
        str(HEADINGS[level]): [role for role in built_in if PRINTED[role.key].level == level]
        for level in LEVELS
    }


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
