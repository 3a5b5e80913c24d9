"""Plays, and the rest of what a group's export carries."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from partynight.common.limits import CATEGORIES, NAME_LENGTH, TARGET_SCORE

Scoring = Literal["highest", "lowest", "places", "teams", "cooperative", "winner"]
_Category = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=r"^[^\x00-\x1f]+\Z")]
_Count = Annotated[int, Meta(ge=0, le=1_000_000)]


# A history's many records form no cycles, and scanning them took a third of the reading time.
class ImportedPlayer(Struct, frozen=True, omit_defaults=True, gc=False):
    """One player's part in a play. Players with the same `side` are a team."""

    name: str
    anonymous: bool = False
    score: float | None = None
    place: int | None = None
    won: bool = False
    side: str | None = None
    role: str | None = None
    started: bool = False


class ImportedPlay(Struct, frozen=True, omit_defaults=True, kw_only=True, gc=False):
    """`key` is how a play is known again. No two plays of a reading have the same one."""

    key: str = ""
    date: datetime.date
    game: str
    players: tuple[ImportedPlayer, ...]
    note: str = ""
    for_fun: bool = False
    lowest_wins: bool = False
    cooperative: bool = False
    # Teammates' scores are their own, and are added up. Otherwise each is the whole team's.
    scores_per_player: bool = False
    moderator: str = ""
    location: str = ""
    minutes: int | None = None
    expansions: tuple[str, ...] = ()
    # Only partynight's JSON has these. `undecided` tells a co-operative draw from a loss.
    scoring: Scoring | None = None
    undecided: bool = False

    @property
    def is_lost(self) -> bool:
        return self.cooperative and not (self.undecided or any(each.won for each in self.players))


class ImportedProfile(Struct, frozen=True):
    """A player as the group knows them, apart from any play."""

    name: str
    colour: _Count
    picture: Annotated[str, Meta(max_length=200)]
    retired: bool = False


class ImportedGame(Struct, frozen=True):
    name: str
    scoring: Scoring = "highest"
    # The names under which the app records it, whatever the group calls it.
    run_as: tuple[Annotated[str, Meta(max_length=1_000)], ...] = ()
    is_expansion: bool = False
    wants_rating: bool | None = None
    # Its score sheet.
    categories: Annotated[list[_Category], Meta(max_length=CATEGORIES)] | None = None
    target: Annotated[int, Meta(ge=1, le=TARGET_SCORE)] | None = None
    team_count: Annotated[int, Meta(ge=0, le=4)] | None = None


# The fields that a shelved game has a column of the same name for, and that need no matching.
GAME_SETTINGS = ("is_expansion", "wants_rating", "categories", "target", "team_count")


class ImportedSeason(Struct, frozen=True):
    """Both days belong to it. With no `games`, every game counts."""

    name: str
    first_day: datetime.date
    last_day: datetime.date
    games: tuple[str, ...] = ()
    ranking: Literal["points", "average"] = "points"
    least_plays: _Count = 0


class ImportedGroup(Struct, frozen=True):
    players: tuple[ImportedProfile, ...] = ()
    games: tuple[ImportedGame, ...] = ()
    seasons: tuple[ImportedSeason, ...] = ()
