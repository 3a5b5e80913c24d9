"""Making groups and players, and renaming them. Call these inside `writing`."""

from zoneinfo import ZoneInfoNotFoundError

from flask_babel import format_decimal
from flask_babel import gettext as _
from sqlalchemy import func, select
from tzlocal import get_localzone_name

from partynight.accounts.models import Account
from partynight.common.limits import GROUP_PLAYERS
from partynight.common.refusal import NotAllowed, Refusal
from partynight.common.text import fold
from partynight.db.base import db
from partynight.db.names import find_named
from partynight.groups.looks import COLOURS, PICTURES
from partynight.groups.models import Group, Player, known_zones
from partynight.groups.naming import default_name
from partynight.settings import settings


class NameTaken(Refusal):
    def __init__(self, player: Player) -> None:
        super().__init__(
            _(
                "This group already has someone called %(name)s. Add an initial or a nickname.",
                name=player.name,
            )
        )


def create_group(name: str, account: Account, time_zone: str | None = None) -> Player:
    """Make a group, and return its owner."""
    group = Group(name=name, time_zone=_zone_or_local(time_zone))
    db.session.add(group)
    db.session.flush()
    owner = add_player(group, account.name, account)
    owner.is_owner = True
    return owner


def get_or_create_group(
    account: Account, name: str | None = None, time_zone: str | None = None
) -> Player:
    """Return the account's player in a group that it owns, which is made if need be.

    So a form that is sent twice makes one group.
    """
    for player in players_of(account):
        if player.is_owner and (name is None or fold(name) == fold(player.group.name)):
            return player
    require_open_signup()
    return create_group(name or default_name(account.name), account, time_zone)


def require_open_signup() -> None:
    if not settings().signup_is_open:
        raise NotAllowed(_("This partynight doesn't allow new groups. Ask a host for a join code."))


def add_player(group: Group, name: str, account: Account | None = None) -> Player:
    """Add a player, with the colour and the picture that the group uses least."""
    if namesake := player_named(group.id, name):
        raise NameTaken(namesake)
    require_room_for_players(group.id, 1)
    looks = select(Player.colour, Player.picture).filter_by(group_id=group.id)
    taken = db.session.execute(looks).all()
    colour = min(COLOURS, key=[other.colour for other in taken].count)
    picture = min(PICTURES, key=[other.picture for other in taken].count)
    player = Player(group=group, name=name, account=account, colour=colour, picture=picture)
    db.session.add(player)
    db.session.flush()
    update_account_name(account)
    return player


def require_room_for_players(group_id: str, how_many: int) -> None:
    """Refuse to add players past the limit. A group that is past it already still works."""
    present = db.session.scalar(select(func.count()).where(Player.group_id == group_id)) or 0
    if how_many and present + how_many > GROUP_PLAYERS:
        raise Refusal(
            _(
                "A group can have %(limit)s players, and this would make %(total)s. "
                "The owner can make room by merging players, or start another group.",
                limit=format_decimal(GROUP_PLAYERS),
                total=format_decimal(present + how_many),
            )
        )


def rename_player(player: Player, name: str) -> None:
    namesake = player_named(player.group_id, name)
    if namesake and namesake is not player:
        raise NameTaken(namesake)
    if player.account and player.account.name == player.name:
        player.account.name = name
    player.name = name


def update_account_name(account: Account | None) -> None:
    """Give the account a name that it has in some group, after it has gained or lost a player."""
    names = [player.name for player in players_of(account)] if account else []
    if account and names and account.name not in names:
        account.name = names[0]


def player_named(group_id: str, name: str) -> Player | None:
    return find_named(Player, Player.name_key, name, Player.group_id == group_id)


def removed_player(group_id: str, account: Account | None) -> Player | None:
    """Who this account was in the group, if the owner has removed it."""
    if account is None:
        return None
    query = select(Player).filter_by(group_id=group_id, removed_account_id=account.id)
    return db.session.scalar(query)


def groups_that_removed(account: Account) -> list[Group]:
    query = select(Group).join(Player).where(Player.removed_account_id == account.id)
    return list(db.session.scalars(query))


def players_of(account: Account) -> list[Player]:
    """Who this account is in each of its groups, oldest group first."""
    query = select(Player).join(Group).where(Player.account_id == account.id)
    return list(db.session.scalars(query.order_by(Group.created_at, Group.id)))


def _zone_or_local(time_zone: str | None) -> str:
    if time_zone and time_zone in known_zones():
        return time_zone
    try:
        local = get_localzone_name()
    except ZoneInfoNotFoundError:
        return "UTC"
    return local if local in known_zones() else "UTC"
