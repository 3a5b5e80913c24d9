import re
from functools import partial
from typing import Any

from babel.dates import get_timezone_location
from flask_babel import get_locale
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import HiddenField, RadioField, SelectChoice, SelectField

from partynight.common.levels import ADULT, CANNOT_READ, FROM_FIVE, FROM_NINE
from partynight.common.limits import NAME_LENGTH, SEATS
from partynight.common.refusal import Refusal
from partynight.common.text import fold, tidy
from partynight.groups.looks import COLOURS, PICTURES
from partynight.groups.models import known_zones
from partynight.groups.players import player_named
from partynight.web.forms import LineField, PageForm, too_long
from partynight.web.languages import by_name

LEVELS = {
    CANNOT_READ: _l("Can't read yet"),
    FROM_FIVE: _l("Age 5 to 8"),
    FROM_NINE: _l("Age 9 to 15"),
    ADULT: _l("Adult"),
    None: _l("Not set"),
}

_COMMA = re.compile("[,;，、،]")
# The rest are old names for these, or offsets such as Etc/GMT+3, whose sign is the wrong way round.
_CITY_ZONE = re.compile(
    "UTC|(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/"
)


class NamesField(LineField):
    """One name, or several with commas between them."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, longest=SEATS * NAME_LENGTH, **options)

    def names(self, group_id: str) -> list[str]:
        """Split the text into names. One that the group has is taken whole, commas and all."""
        if player_named(group_id, self.data):
            return [self.data]
        names: dict[str, str] = {}
        for name in filter(None, map(tidy, _COMMA.split(self.data))):
            names.setdefault(fold(name), name)
        if self.data and not names:
            raise Refusal(_("This can't be empty. Type a name."))
        for name in names.values():
            if len(name) > NAME_LENGTH:
                raise Refusal(too_long(name, NAME_LENGTH))
        return list(names.values())


class NameForm(PageForm):
    name = LineField(_l("Your name"))
    # Filled in by the browser, for the group that a newcomer gets.
    time_zone = HiddenField()


class NewGroupForm(PageForm):
    name = LineField(_l("The group's name"))
    time_zone = HiddenField()


class GroupForm(PageForm):
    name = LineField(_l("The group's name"))
    time_zone = SelectField(_l("Time zone"))

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.time_zone.choices = _zone_choices(self.time_zone.data)


def _zone_choices(chosen: str | None) -> list[SelectChoice]:
    """Each city once, in the reader's language. The chosen zone is kept, whatever it is called."""
    city = partial(get_timezone_location, locale=get_locale(), return_city=True)
    zones = {city(zone): zone for zone in known_zones() if _CITY_ZONE.match(zone)}
    if chosen in known_zones():
        zones[city(chosen)] = chosen
    return [SelectChoice(zones[name], name) for name in by_name(zones, str)]


class NewPlayerForm(PageForm):
    name = NamesField(_l("Their name"))


def _level(value: int | str | None) -> int | None:
    return None if value in (None, "") else int(value)


class LevelForm(PageForm):
    level = RadioField(
        _l("Card level"),
        choices=[SelectChoice("" if n is None else str(n), name) for n, name in LEVELS.items()],
        coerce=_level,
    )


class PlayerForm(LevelForm):
    name = LineField(_l("Name"))
    picture = RadioField(_l("Picture"), choices=[SelectChoice(*each) for each in PICTURES.items()])
    colour = RadioField(
        _l("Colour"),
        choices=[SelectChoice(str(n), name) for n, name in COLOURS.items()],
        coerce=int,
    )


class SeatPeopleForm(PageForm):
    name = NamesField(_l("Someone new"), required=False)
