"""Finding a group or a player by the name that was typed."""

from sqlalchemy import select

from partynight.core.db import db
from partynight.core.refusal import Refusal
from partynight.core.text import fold
from partynight.groups.models import Group, Player


def groups_named(name: str) -> list[Group]:
    """A group's id also names it, since two groups can share a name."""
    groups = db.session.scalars(select(Group))
    return [group for group in groups if _plain(name) in (_plain(group.name), group.id)]


def only_group(name: str) -> Group:
    groups = groups_named(name)
    if not groups:
        raise Refusal(f"There is no group called {name}.")
    if len(groups) > 1:
        ids = ", ".join(f"{group.id} (owner {group.owner.name})" for group in groups)
        raise Refusal(f"Several groups are called {name}. Give --group one of these ids: {ids}.")
    return groups[0]


def only_player(name: str, group_name: str | None) -> Player:
    query = select(Player).filter_by(name_key=fold(name))
    if group_name:
        query = query.filter_by(group_id=only_group(group_name).id)
    players = db.session.scalars(query).all()
    if not players:
        raise Refusal(f"There is no player called {name}.")
    if len({player.account_id or player.id for player in players}) > 1:
        groups = ", ".join(f"{each.group.name} ({each.group_id})" for each in players)
        raise Refusal(f"{name} is ambiguous. Add --group with one of these names or ids: {groups}.")
    return players[0]


def _plain(name: str) -> str:
    # A default name has a curly apostrophe, which nobody types in a terminal.
    return fold(name).replace("’", "'")
