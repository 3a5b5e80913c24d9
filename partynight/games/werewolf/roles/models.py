"""A group's own sets and roles: their tables, and their rows in the group's archive.

They are plain columns, so that the rules can change shape.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, cast

from msgspec import Meta, convert, to_builtins
from sqlalchemy import JSON, ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from partynight.common import limits
from partynight.engine.archive_rows import GameName, GameTableRow, Id, Key, text_of
from partynight.games.werewolf.rules.abilities import EFFECTS, Ability, Role, Side
from partynight.games.werewolf.rules.day_rules import DayRules, Tie, Verdict
from partynight.games.werewolf.rules.role_sets import Reveal, RoleCount, RoleSet
from partynight.games.werewolf.rules.roles import BUILT_IN
from partynight.games.werewolf.rules.upgrade import POWERS, Power
from partynight.groups.trash import GroupOwned

MOST_OF_A_KIND = 200
TEXT_LENGTH = 200
MOST_ABILITIES = 4
MOST_USES = 5

Seconds = Annotated[int, Meta(ge=5, le=3600)]
SecondsOrNone = Annotated[int, Meta(ge=0, le=3600)]


class VersionedRow(GroupOwned):
    __abstract__ = True

    # Raised by every change. A form names the one that it was made from.
    version: Mapped[int] = mapped_column("edition")


class SavedSet(VersionedRow):
    __tablename__ = "role_sets"

    game_name: Mapped[str]
    # By a built-in role's key or a custom role's id.
    counts: Mapped[dict[str, int]] = mapped_column(JSON)
    first_night_victim: Mapped[bool]
    reveal: Mapped[str]
    open_votes: Mapped[bool]
    night_seconds: Mapped[int]
    day_seconds: Mapped[int]
    gentle: Mapped[bool] = mapped_column(server_default=false())
    # The fields of DayRules.
    talk_seconds: Mapped[int] = mapped_column(server_default="0")
    verdict: Mapped[str] = mapped_column(server_default="majority")
    defence_seconds: Mapped[int] = mapped_column(server_default="45")
    tie: Mapped[str] = mapped_column(server_default="vote_again")
    has_sheriff: Mapped[bool] = mapped_column(server_default=false())
    last_words_seconds: Mapped[int] = mapped_column(server_default="0")
    waits_for_shots: Mapped[bool] = mapped_column(server_default=false())

    def as_role_set(self, roles: Iterable[Role]) -> RoleSet:
        return RoleSet(
            cards_of(roles, self.counts),
            first_night_victim=self.first_night_victim,
            reveal=cast(Reveal, self.reveal),
            open_votes=self.open_votes,
            night_seconds=self.night_seconds,
            day_seconds=self.day_seconds,
            day=convert(self, DayRules, from_attributes=True),
            gentle=self.gentle,
        )


class CustomRole(VersionedRow):
    __tablename__ = "custom_roles"

    text: Mapped[str]
    picture_id: Mapped[str | None] = mapped_column(ForeignKey("pictures.id"), index=True)
    side: Mapped[str]
    hunts: Mapped[bool]
    looks_like_werewolf: Mapped[bool]
    abilities: Mapped[list[dict[str, Any]] | None] = mapped_column(JSON(none_as_null=True))
    # A role that was last saved by release 0.1.0 has this instead.
    power: Mapped[str | None]

    def as_role(self) -> Role:
        abilities = convert(self.abilities or (), tuple[Ability, ...])
        return Role(
            key=self.id,
            side=cast(Side, self.side),
            hunts=self.hunts,
            looks_like_werewolf=self.looks_like_werewolf,
            abilities=POWERS[self.power].abilities if self.power else abilities,
            name=self.name,
            text=self.text,
            picture=self.picture_id,
        )


class EditedRow(GameTableRow):
    most_rows = MOST_OF_A_KIND
    other_columns: ClassVar = {"edition": 1}


class CustomRoleRow(EditedRow):
    table = "custom_roles"

    text: Annotated[str, text_of(TEXT_LENGTH)]
    side: Side
    hunts: bool
    looks_like_werewolf: bool
    power: Power | None = None
    picture_id: Id | None = None
    abilities: list[dict[str, Any]] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.abilities is None:
            return
        # One more than the form's limit, for a way to win.
        abilities = convert(
            self.abilities, Annotated[list[Ability], Meta(max_length=MOST_ABILITIES + 1)]
        )
        for each in abilities:
            convert(each.text, Annotated[str, text_of(TEXT_LENGTH)])
            if each.when not in EFFECTS[each.what].whens or not 0 <= (each.uses or 0) <= MOST_USES:
                raise ValueError("A role has an ability that no card can have")
        self.abilities = to_builtins(abilities)


class RoleSetRow(EditedRow):
    table = "role_sets"

    game_name: GameName
    counts: dict[Key, Annotated[int, Meta(ge=0, le=limits.SEATS)]]
    first_night_victim: bool
    reveal: Reveal
    open_votes: bool
    night_seconds: Seconds
    day_seconds: Seconds
    gentle: bool = False
    talk_seconds: SecondsOrNone = 0
    verdict: Verdict = "majority"
    defence_seconds: Seconds = 45
    tie: Tie = "vote_again"
    has_sheriff: bool = False
    last_words_seconds: SecondsOrNone = 0
    waits_for_shots: bool = False

    def replace_ids(self, new_ids: Mapping[str, Mapping[str, str]]) -> None:
        roles = {key: key for key in BUILT_IN} | dict(new_ids[CustomRoleRow.table])
        # A set still counts a role that has since been deleted.
        self.counts = {roles[key]: count for key, count in self.counts.items() if key in roles}


def cards_of(roles: Iterable[Role], counts: Mapping[str, int]) -> tuple[RoleCount, ...]:
    return tuple(RoleCount(role, counts[role.key]) for role in roles if counts.get(role.key))
