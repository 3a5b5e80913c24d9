from flask_babel import lazy_gettext as _l
from wtforms import HiddenField, RadioField, SelectChoice, SelectField

from partynight.core.forms import LineField, PageForm
from partynight.groups.looks import COLOURS, PICTURES
from partynight.groups.zones import known_zones


class NameForm(PageForm):
    name = LineField(_l("Your name"))
    # Filled in by the browser, for the group that a newcomer gets.
    time_zone = HiddenField()


class NewGroupForm(PageForm):
    name = LineField(_l("The group's name"))
    time_zone = HiddenField()


class GroupForm(PageForm):
    name = LineField(_l("The group's name"))
    time_zone = SelectField(_l("Time zone"), choices=lambda: list(map(SelectChoice, known_zones())))


class NewPlayerForm(PageForm):
    name = LineField(_l("Their name"))


class PlayerForm(PageForm):
    name = LineField(_l("Name"))
    picture = RadioField(_l("Picture"), choices=[SelectChoice(*each) for each in PICTURES.items()])
    colour = RadioField(
        _l("Colour"),
        choices=[SelectChoice(str(n), name) for n, name in COLOURS.items()],
        coerce=int,
    )


class SeatPeopleForm(PageForm):
    name = LineField(_l("Someone new"), required=False)
