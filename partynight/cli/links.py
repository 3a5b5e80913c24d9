"""One-time links made at the terminal, by whoever runs the server."""

from sqlalchemy import select

from partynight.accounts.links import issue_link
from partynight.accounts.models import Account
from partynight.cli.names import groups_named, only_player
from partynight.core.db import db
from partynight.core.refusal import Refusal
from partynight.core.writes import writing
from partynight.groups.models import Group
from partynight.groups.players import create_group


def welcome_path() -> str:
    """Where `serve` opens the browser: the owners' way back in, once there is a group."""
    if db.session.scalar(select(Group.id).limit(1)) is None:
        return "/"
    with writing():
        return f"/welcome/{issue_link(None)}"


def login_path(name: str, group_name: str | None) -> str:
    player = only_player(name, group_name)
    with writing(player.group_id):
        player.account = player.account or Account(name=player.name)
        return f"/link/{issue_link(player.account)}"


def new_group_path(name: str, owner_name: str) -> str:
    with writing():
        if groups_named(name):
            raise Refusal(f"There is already a group called {name}.")
        account = Account(name=owner_name)
        create_group(name, account)
        return f"/link/{issue_link(account)}"
