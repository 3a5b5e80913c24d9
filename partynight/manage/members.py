"""The owner's say over who belongs to the group."""

from flask_babel import gettext as _

from partynight.core.refusal import Refusal
from partynight.evenings.seating import open_evenings
from partynight.groups.models import Player
from partynight.play.table import arrive, leave, make_host


def remove_member(player: Player) -> None:
    """Their phone loses the group. The player stays, with their scores. Call inside `writing`."""
    if player.is_owner:
        raise Refusal(_("The owner can't be removed from their own group."))
    for evening in open_evenings(player.group_id):
        if evening.host is player:
            arrive(evening, player.group.owner)
            make_host(evening, player.group.owner)
        if seat := evening.seat_of(player):
            leave(evening, seat)
    player.account = None
