"""A deck of roles with its options, and the reasons for which one can't be played."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from partynight.games.werewolf.rules.abilities import Role, RoleFlaw, What, When
from partynight.games.werewolf.rules.day_rules import DayRules
from partynight.games.werewolf.rules.roles import BUILT_IN, VILLAGER, face_of

Reveal = Literal["role", "side", "nothing"]
SetFlaw = Literal[
    "no_werewolf",
    "no_town",
    "two_cupids",
    "two_thieves",
    "too_few_in_play",
    "too_many_cards",
    "repeated_role",
]


class RoleCount(Struct, frozen=True):
    role: Role
    count: int = 1


class RoleSet(Struct, frozen=True, dict=True, cache_hash=True):
    """The roles to deal, and the options that go with them. Villagers fill any places left."""

    cards: tuple[RoleCount, ...]
    first_night_victim: bool = True
    reveal: Reveal = "role"
    open_votes: bool = True
    night_seconds: int = 30
    day_seconds: int = 300
    day: DayRules = DayRules()
    gentle: bool = False  # death is worded for children

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        return tuple(cards.role for cards in self.cards)

    @cached_property
    def _abilities(self) -> set[tuple[What, When | None]]:
        return {(a.what, when) for r in self.roles for a in r.abilities for when in (a.when, None)}

    @property
    def faces(self) -> tuple[Role, ...]:
        """Every card that a player could come to be shown."""
        retired = (VILLAGER,) if self.has("retire") else ()
        return tuple(dict.fromkeys((*self.roles, *map(face_of, self.roles), *retired)))

    @property
    def spare_cards(self) -> int:
        return 2 if self.has("take") else 0

    @property
    def has_second_victim(self) -> bool:
        return self.has("maul") or self.has("enrage")

    @property
    def changes_players(self) -> bool:
        """Whether something can happen to a player that they have to be told of."""
        changing: tuple[What, ...] = ("convert", "turn", "inherit", "retire", "charm", "recruit")
        return any(map(self.has, changing))

    @property
    def pictures(self) -> set[str]:
        return {cards.role.picture for cards in self.cards if cards.role.picture}

    @property
    def size(self) -> int:
        return sum(cards.count for cards in self.cards)

    @property
    def werewolves(self) -> int:
        return self.count(lambda role: role.hunts)

    @property
    def has_sides(self) -> bool:
        """Whether any role has a side or a power. A murder mystery's cast has none."""
        return any(cards.role.side != "town" or cards.role.abilities for cards in self.cards)

    @property
    def fewest_in_play(self) -> int:
        """The fewest players with whom the town gets a vote before the Werewolves can win."""
        return 2 * self.werewolves + (2 if self.first_night_victim else 1)

    def count(self, which: Callable[[Role], bool]) -> int:
        return sum(cards.count for cards in self.cards if which(cards.role))

    def count_ability(self, what: What) -> int:
        return self.count(lambda role: bool(role.ability(what)))

    def has(self, what: What, when: When | None = None) -> bool:
        return (what, when) in self._abilities

    def printed(self, role: Role) -> Role:
        """A role as it is in the set, before any change of side."""
        return next((each for each in self.roles if each.key == role.key), role)

    def with_count(self, role: Role, count: int) -> "RoleSet":
        counts = {cards.role: cards.count for cards in self.cards} | {role: count}
        return replace(
            self, cards=tuple(RoleCount(*each) for each in counts.items() if each[1] > 0)
        )

    def filled(self, in_play: int, filler: Role = VILLAGER) -> "RoleSet":
        """The set, with enough of the filler for every player to get a card."""
        fillers = self.count(lambda role: role == filler)
        return self.with_count(filler, fillers + max(in_play - self.size, 0))


class Flaw(Struct, frozen=True):
    reason: SetFlaw | RoleFlaw
    needed: int | None = None  # how many in play would mend it
    role: Role | None = None


def flaws(role_set: RoleSet, in_play: int | None = None) -> tuple[Flaw, ...]:
    """Why the set can't be dealt to so many or, with no head count, to any number."""
    roles = [cards.role for cards in role_set.cards]
    found = [Flaw(role.flaw, role=role) for role in roles if role.flaw]
    if len({role.key for role in roles}) < len(roles):
        found.append(Flaw("repeated_role"))
    if not role_set.werewolves:
        found.append(Flaw("no_werewolf"))
    if role_set.count_ability("link") > 1:
        found.append(Flaw("two_cupids"))
    if role_set.count_ability("take") > 1:
        found.append(Flaw("two_thieves"))
    if in_play is not None:
        cards = in_play + role_set.spare_cards
        if not role_set.filled(cards).count(lambda role: role.side == "town"):
            found.append(Flaw("no_town"))
        # Only the greater of the two needs is told, since meeting it meets the other.
        for_cards = role_set.size - role_set.spare_cards
        if for_cards > max(in_play, role_set.fewest_in_play):
            found.append(Flaw("too_many_cards", needed=for_cards))
        elif in_play < role_set.fewest_in_play:
            found.append(Flaw("too_few_in_play", needed=role_set.fewest_in_play))
    return tuple(found)


def set_of(*keys: str) -> RoleSet:
    """A card for each key of a built-in role."""
    return RoleSet(tuple(RoleCount(BUILT_IN[key], count) for key, count in Counter(keys).items()))


def _pack_and(werewolves: int, *others: str) -> RoleSet:
    return set_of(*["werewolf"] * werewolves, *others)


def suggested(in_play: int) -> RoleSet:
    return _pack_and(1 if in_play < 8 else 2 if in_play < 16 else 3, "mystic")


CLASSIC = _pack_and(2, "mystic")
