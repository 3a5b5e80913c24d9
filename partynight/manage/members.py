"""Who belongs to the group. Call these inside `writing`."""

from flask_babel import gettext as _
from sqlalchemy import delete, select

from partynight.core.db import db
from partynight.core.refusal import Refusal
from partynight.evenings.codes import replace_codes
from partynight.evenings.models import Evening
from partynight.evenings.seating import open_evenings
from partynight.groups.models import Player
from partynight.play.models import Claim
from partynight.play.table import arrive, leave, make_host


def remove_member(player: Player) -> None:
    """Their phone loses the group. The player stays, with their scores."""
    require_not_owner(player)
    for evening in open_evenings(player.group_id):
        if evening.host is player:
            arrive(evening, player.group.owner)
            make_host(evening, player.group.owner)
        if seat := evening.seat_of(player):
            leave(evening, seat)
    player.account = None


def expel(player: Player) -> None:
    """They know the evenings' codes, which would let them straight back in."""
    was_member = player.account is not None
    remove_member(player)
    if was_member:
        # Closed evenings too, since they can be reopened.
        for evening in db.session.scalars(
            select(Evening).filter_by(group_id=player.group_id)
        ).all():
            replace_codes(evening)


def hand_over(heir: Player) -> None:
    """The owner stays, as a member."""
    if heir.account is None:
        raise Refusal(
            _("%(name)s has no phone in this group, and so can't own it.", name=heir.name)
        )
    # Granting or reversing a claim on the heir would now give the group away.
    db.session.execute(delete(Claim).filter_by(player_id=heir.id))
    heir.group.owner.is_owner = False
    heir.is_owner, heir.retired = True, False


def set_retired(player: Player, retired: bool) -> None:
    if player.is_owner:
        raise Refusal(_("The owner can't be retired from their own group."))
    player.retired = retired


def require_not_owner(player: Player) -> None:
    if player.is_owner:
        raise Refusal(_("The owner can't leave their own group. Hand it over first, or delete it."))
