"""A group's name until someone gives it one, which each reader gets in their own language."""

import re
from functools import cache

from flask_babel import force_locale
from flask_babel import gettext as _

from partynight.common.limits import NAME_LENGTH
from partynight.common.text import tidy
from partynight.web.direction import isolated
from partynight.web.languages import current_language, locales


def default_name(owner: str) -> str:
    own_name = _own_name(owner)
    return own_name if len(own_name) <= NAME_LENGTH else _("Our game night")


def group_title(name: str) -> str:
    """A default name, stored in any language, in the reader's. Any other stays as typed."""
    for language in (current_language(), *locales()):
        if found := _default_names(language).fullmatch(name):
            if not found[1]:
                return _("Our game night")
            title = _("%(name)s's game night", name=isolated(found[1]))
            # An Arabic name at its start would turn a whole English heading round.
            return f"\u200e{title}" if title.startswith("\u2068") else title
    return name


def name_to_type(name: str) -> str:
    """The title as a form's field holds it, or else the stored name, if that alone fits."""
    plain = tidy(group_title(name)).lstrip("\u200e\u200f")
    return plain if len(plain) <= NAME_LENGTH else name


def _own_name(owner: str) -> str:
    """As it is stored, with no marks of direction."""
    return tidy(_("%(name)s's game night", name=owner)).lstrip("\u200f")


@cache
def _default_names(language: str) -> re.Pattern[str]:
    with force_locale(language):
        own, shared = _own_name("NAME"), _("Our game night")
    return re.compile(f"{re.escape(shared)}|{re.escape(own).replace('NAME', '(.+)')}")
