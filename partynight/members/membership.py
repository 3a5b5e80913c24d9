"""Changing who belongs to a group, and deleting it. Call these inside `writing`."""

from flask_babel import gettext as _
from sqlalchemy import ColumnElement, Table, delete, select

from partynight.common.refusal import Refusal
from partynight.db.base import Base, db
from partynight.evenings.codes import replace_codes
from partynight.evenings.match_models import Claim
from partynight.evenings.models import Evening
from partynight.evenings.seating import open_evenings
from partynight.evenings.table import arrive, leave, make_host
from partynight.groups.models import Group, Player
from partynight.groups.players import update_account_name


def remove_member(player: Player) -> None:
    """Take a player's account out of the group. The player stays, with their scores."""
    require_not_owner(player)
    for evening in open_evenings(player.group_id):
        if evening.host is player:
            arrive(evening, player.group.owner)
            make_host(evening, player.group.owner)
        if seat := evening.seat_of(player):
            leave(evening, seat)
    account = player.account
    player.account = player.removed_account_id = None
    update_account_name(account)


def remove_and_block(player: Player) -> None:
    """Remove a member, who can then come back only if a host agrees."""
    account_id, removed_before = player.account_id, player.removed_account_id
    remove_member(player)
    player.removed_account_id = account_id or removed_before
    if account_id:
        # With a code that they know, they could come back as a new guest.
        # Closed evenings too, since they can be reopened.
        evenings = select(Evening).filter_by(group_id=player.group_id)
        for evening in db.session.scalars(evenings).all():
            replace_codes(evening)


def hand_over(new_owner: Player) -> None:
    """Make a member the group's owner. The old owner stays as a member."""
    if new_owner.account is None:
        raise Refusal(
            _("%(name)s has no phone in this group, and so can't own it.", name=new_owner.name)
        )
    # Granting or reversing a claim on the new owner would now give the group away.
    db.session.execute(delete(Claim).filter_by(player_id=new_owner.id))
    new_owner.group.owner.is_owner = False
    new_owner.is_owner, new_owner.retired = True, False


def set_retired(player: Player, retired: bool) -> None:
    if player.is_owner:
        raise Refusal(_("The group's owner can't be retired. Make someone else the owner first."))
    player.retired = retired


def require_not_owner(player: Player) -> None:
    if player.is_owner:
        raise Refusal(
            _(
                "The owner can't leave their own group. Make someone else the owner first, or "
                "delete the group."
            )
        )


def delete_group(group_id: str) -> None:
    """Delete every row of a group, but no account.

    The schema says what belongs to a group, so a new table needs no change here. Children go first,
    because PostgreSQL checks each step of a cascade, in an order of its own.
    """
    db.session.flush()
    for table in reversed(Base.metadata.sorted_tables):
        if (belongs := _in_group(table, group_id)) is not None:
            db.session.execute(delete(table).where(belongs))
    db.session.expunge_all()


def _in_group(table: Table, group_id: str) -> ColumnElement[bool] | None:
    """The condition for a table's rows that name the group, or whose parent is the group's."""
    if table is Group.__table__:
        return table.c.id == group_id
    if "group_id" in table.c:
        return table.c.group_id == group_id
    for key in table.foreign_keys:
        parent = key.column.table
        if key.ondelete != "CASCADE" or parent is table:
            continue
        if (belongs := _in_group(parent, group_id)) is not None:
            return key.parent.in_(parent.select().with_only_columns(key.column).where(belongs))
    return None
