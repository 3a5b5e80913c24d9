"""Role sets as the games see them: the group's own and the shipped ones, alike."""

from flask_babel import gettext as _
from msgspec import Struct

from partynight.games.werewolf.role_sets import CLASSIC, SHIPPED, RoleSet, ShippedSet

CLASSIC_ID = "classic"

_SHIPPED = (ShippedSet(CLASSIC_ID, (7, 15), CLASSIC), *SHIPPED)


class NamedSet(Struct, frozen=True):
    id: str
    name: str
    role_set: RoleSet
    # What Deal only records its results under.
    game_name: str = "Werewolf"
    # The fewest and the most in play. Only shipped sets say.
    best_for: tuple[int, int] | None = None

    @property
    def is_shipped(self) -> bool:
        return self.best_for is not None


def role_sets_for(group_id: str) -> list[NamedSet]:
    """The group's own come first, including those that only Deal only can play."""
    return _shipped_sets()


def role_set_named(group_id: str, set_id: str) -> NamedSet | None:
    return next((each for each in role_sets_for(group_id) if each.id == set_id), None)


def _shipped_sets() -> list[NamedSet]:
    names = {
        CLASSIC_ID: _("Classic"),
        "first_game": _("First game"),
        "house_calls": _("House calls"),
        "love_and_poison": _("Love and poison"),
        "trust_nobody": _("Trust nobody"),
        "full_moon": _("Full moon"),
    }
    return [
        NamedSet(each.key, names[each.key], each.role_set, best_for=each.best_for)
        for each in _SHIPPED
    ]
