from flask import Blueprint, Response, flash, url_for
from flask_babel import gettext as _

from partynight.core.responses import see
from partynight.groups.access import changing_group, player_in, require_owner
from partynight.manage.members import remove_member

blueprint = Blueprint("manage", __name__)


@blueprint.post("/groups/<group_id>/players/<player_id>/remove")
def remove(group_id: str, player_id: str) -> Response:
    with changing_group(group_id) as me:
        require_owner(me)
        player = player_in(group_id, player_id)
        remove_member(player)
    flash(_("%(name)s can no longer see this group. Their scores are kept.", name=player.name))
    return see(url_for("groups.people", group_id=group_id))
