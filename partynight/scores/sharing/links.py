"""Read-only links, each to one table. Call those that make or revoke inside `writing`."""

import secrets
from collections.abc import Mapping

from msgspec import Struct
from sqlalchemy import delete, select

from partynight.db.base import db
from partynight.groups.models import Group
from partynight.scores.access import row_in
from partynight.scores.models import ShelvedGame, TableLink
from partynight.scores.ratings.ladders import Ladder, ladder_of, ladder_title
from partynight.scores.tables import StandingsTable, filter_for, table_for

# The column of a link that holds each of a table's query arguments.
COLUMNS = {
    "when": "period",
    "season": "season_id",
    "evening": "evening_id",
    "game": "game_id",
    "ratings": "rated_game_id",
}


class Link(Struct, frozen=True):
    group: Group
    key: str
    arguments: dict[str, str]

    @property
    def title(self) -> str:
        if game_id := self.arguments.get("ratings"):
            return ladder_title(row_in(ShelvedGame, self.group.id, game_id))
        return filter_for(self.group, self.arguments).title


def shared_table(group: Group, arguments: Mapping[str, str]) -> StandingsTable | Ladder:
    """The standings that the arguments ask for, or with `ratings`, that game's ladder."""
    if game_id := arguments.get("ratings"):
        return ladder_of(row_in(ShelvedGame, group.id, game_id))
    return table_for(group, arguments)


def fixed_arguments(group: Group, arguments: Mapping[str, str]) -> dict[str, str]:
    """One spelling for each table. Tonight becomes its date, so a link never shows later nights."""
    if game_id := arguments.get("ratings"):
        return {"ratings": row_in(ShelvedGame, group.id, game_id).id}
    asked = filter_for(group, arguments)
    first, last = asked.scope.first_day, asked.scope.last_day
    fixed = {
        "when": first and not asked.season and first.isoformat()[: None if first == last else 4],
        "season": asked.season and asked.season.id,
        "evening": asked.scope.evening_id,
        "game": asked.game and asked.game.id,
    }
    return {name: value for name, value in fixed.items() if value}


def links_of(group: Group) -> list[Link]:
    rows = db.session.scalars(select(TableLink).filter_by(group_id=group.id).order_by("made_at"))
    all_time = [Link(group, group.share_key, {})] if group.share_key else []
    return all_time + [_link(row) for row in rows]


def links_to(group: Group, arguments: Mapping[str, str]) -> list[Link]:
    """A table has one link at most, until two games that each had one are merged."""
    fixed = fixed_arguments(group, arguments)
    return [link for link in links_of(group) if link.arguments == fixed]


def link_with(key: str) -> Link | None:
    if group := db.session.scalar(select(Group).filter_by(share_key=key)):
        return Link(group, key, {})
    row = db.session.get(TableLink, key)
    return _link(row) if row else None


def make_link(group: Group, arguments: Mapping[str, str]) -> None:
    if links_to(group, arguments):
        return
    key = secrets.token_urlsafe(16)
    if fixed := fixed_arguments(group, arguments):
        columns = {COLUMNS[name]: value for name, value in fixed.items()}
        db.session.add(TableLink(key=key, group_id=group.id, **columns))
    else:
        group.share_key = key


def revoke_link(group: Group, key: str) -> None:
    if group.share_key == key:
        group.share_key = None
    db.session.execute(delete(TableLink).filter_by(group_id=group.id, key=key))


def _link(row: TableLink) -> Link:
    arguments = {name: value for name, each in COLUMNS.items() if (value := getattr(row, each))}
    return Link(row.group, row.key, arguments)
