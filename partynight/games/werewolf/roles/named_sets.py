"""The role sets and roles that a group can deal, its own and the app's, and how a set plays."""

from flask_babel import gettext as _
from msgspec import Struct

from partynight.common.limits import SEATS
from partynight.evenings.seating import evening_of
from partynight.games.werewolf.roles.models import CustomRole, SavedSet
from partynight.games.werewolf.roles.store import all_of
from partynight.games.werewolf.rules.abilities import Role
from partynight.games.werewolf.rules.balance import Balance, balance, wrong_votes_allowed
from partynight.games.werewolf.rules.deal import PEOPLE_FOR_NARRATOR
from partynight.games.werewolf.rules.role_sets import CLASSIC, Flaw, RoleSet, flaws
from partynight.games.werewolf.rules.roles import BUILT_IN, VILLAGER, Level
from partynight.games.werewolf.rules.shipped_sets import SHIPPED, ShippedSet, suggestions
from partynight.groups.models import Player

CLASSIC_ID = "classic"


class SetName(Struct, frozen=True):
    """A set's name in no particular language: a shipped set's id, or a group's own words."""

    id: str
    own: str | None


class NamedSet(Struct, frozen=True):
    id: str
    name: str
    role_set: RoleSet
    # What Deal only records its results under.
    game_name: str = "Werewolf"
    # The fewest and the most in play. Only shipped sets say.
    best_for: tuple[int, int] | None = None
    level: Level | None = None  # Classic has none, since it is always on offer

    @property
    def is_shipped(self) -> bool:
        return self.best_for is not None

    @property
    def untranslated_name(self) -> SetName:
        return SetName(self.id, None if self.is_shipped else self.name)


def set_title(name: SetName) -> str:
    return name.own or next(each.name for each in shipped_sets() if each.id == name.id)


def role_sets_for(group_id: str) -> list[NamedSet]:
    """Every set, the group's own first, including those that only Deal only can play."""
    roles = roles_for(group_id)
    own = [
        NamedSet(saved.id, saved.name, saved.as_role_set(roles), saved.game_name or saved.name)
        for saved in all_of(SavedSet, group_id)
    ]
    return own + shipped_sets()


def role_set_named(group_id: str, set_id: str) -> NamedSet | None:
    return next((each for each in role_sets_for(group_id) if each.id == set_id), None)


def custom_roles(group_id: str) -> list[Role]:
    return [custom.as_role() for custom in all_of(CustomRole, group_id)]


def roles_for(group_id: str) -> list[Role]:
    """The roles that a set can count. Villagers need no count, since they fill the rest."""
    return [role for role in BUILT_IN.values() if role != VILLAGER] + custom_roles(group_id)


def shipped_sets() -> list[NamedSet]:
    return [NamedSet(CLASSIC_ID, _("Classic"), CLASSIC, best_for=(7, 15)), *map(_named, SHIPPED)]


def suggested_sets(in_play: int) -> list[NamedSet]:
    return [_named(shipped) for shipped in suggestions(in_play)]


def _named(shipped: ShippedSet) -> NamedSet:
    key, name, best_for, role_set = shipped
    return NamedSet(key, _(name), role_set, best_for=best_for, level=shipped.level)


USUAL_IN_PLAY = 8


class SetVerdict(Struct, frozen=True):
    in_play: int
    villagers: int
    flaws: tuple[Flaw, ...]
    deal_only: bool
    balance: Balance
    one_wrong_vote_loses: bool


def verdict_on(role_set: RoleSet, in_play: int) -> SetVerdict:
    return SetVerdict(
        in_play=in_play,
        villagers=max(in_play + role_set.spare_cards - role_set.size, 0),
        flaws=flaws(role_set) or flaws(role_set, in_play),
        deal_only=is_deal_only(role_set),
        balance=balance(role_set, in_play),
        one_wrong_vote_loses=wrong_votes_allowed(role_set, in_play) == 0,
    )


def is_deal_only(role_set: RoleSet) -> bool:
    """Whether no number of players would make it a game of Werewolf."""
    return bool(flaws(role_set))


def likely_in_play(me: Player, named: NamedSet | None) -> int:
    """How many will play: tonight's number if it is enough, or else one that suits the set."""
    evening = evening_of(me)
    playing = sum(seat.playing for seat in evening.seats) if evening else 0
    if playing >= PEOPLE_FOR_NARRATOR:
        return playing
    if named is None:
        return USUAL_IN_PLAY
    if named.best_for:
        return sum(named.best_for) // 2
    cards_dealt = named.role_set.size - named.role_set.spare_cards
    return min(max(USUAL_IN_PLAY, cards_dealt + 1, named.role_set.fewest_in_play), SEATS)
