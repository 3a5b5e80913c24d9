"""The routes for leaving, removing, retiring, handing over and deleting."""

from flask import Blueprint, Response, flash, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import ValidationError

from partynight.common.text import fold
from partynight.groups.access import changing_group, member, owner, owning, player_in, require_owner
from partynight.groups.models import Group
from partynight.groups.naming import group_title, name_to_type
from partynight.members import membership
from partynight.web.forms import LineField, PageForm
from partynight.web.responses import form_page, redirect_303

blueprint = Blueprint("members", __name__, url_prefix="/groups/<group_id>")


class DeleteGroupForm(PageForm):
    name = LineField(_l("The group's name"))

    def __init__(self, group: Group) -> None:
        super().__init__()
        self.group = group

    def validate_name(self, field: LineField) -> None:
        names = (self.group.name, name_to_type(self.group.name))
        if field.data and fold(field.data) not in map(fold, names):
            raise ValidationError(_("That isn't this group's name, so nothing was deleted."))


@blueprint.post("/players/<player_id>/remove")
def remove(group_id: str, player_id: str) -> Response:
    with owning(group_id):
        player = player_in(group_id, player_id)
        membership.remove_and_block(player)
    flash(_("%(name)s can no longer see this group. Their scores are kept.", name=player.name))
    return redirect_303(url_for("groups.people", group_id=group_id))


@blueprint.post("/players/<player_id>/retire")
def retire(group_id: str, player_id: str) -> Response:
    with owning(group_id):
        player = player_in(group_id, player_id)
        membership.set_retired(player, request.form.get("retired") == "yes")
    if player.retired:
        flash(_("%(name)s has retired. Their scores are kept.", name=player.name))
    else:
        flash(_("%(name)s is back.", name=player.name))
    return redirect_303(url_for("groups.people", group_id=group_id))


@blueprint.route("/players/<player_id>/hand-over", methods=["GET", "POST"])
def make_owner(group_id: str, player_id: str) -> ResponseReturnValue:
    me, new_owner = member(group_id), player_in(group_id, player_id)
    # A resent form finds the group handed over already.
    if not new_owner.is_owner:
        require_owner(me)
        if request.method != "POST":
            return form_page("members/hand_over.html", me=me, new_owner=new_owner)
        with owning(group_id):
            membership.hand_over(player_in(group_id, player_id))
    flash(_("%(name)s owns this group now.", name=new_owner.name))
    return redirect_303(url_for("groups.people", group_id=group_id))


@blueprint.route("/leave", methods=["GET", "POST"])
def leave(group_id: str) -> ResponseReturnValue:
    me = member(group_id)
    membership.require_not_owner(me)
    if request.method != "POST":
        return form_page("members/leave.html", me=me)
    with changing_group(group_id) as me:
        membership.remove_member(me)
    flash(_("You have left %(group)s. Your scores stay with it.", group=group_title(me.group.name)))
    return redirect_303("/")


@blueprint.route("/delete", methods=["GET", "POST"])
def delete(group_id: str) -> ResponseReturnValue:
    me = owner(group_id)
    form = DeleteGroupForm(me.group)
    if not form.validate_on_submit():
        return form_page("members/delete_group.html", me=me, form=form)
    name = group_title(me.group.name)
    with owning(group_id):
        membership.delete_group(group_id)
    flash(_("%(group)s has been deleted.", group=name))
    return redirect_303("/")
