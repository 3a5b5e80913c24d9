"""Inventing, changing and deleting a custom role."""

from babel.lists import format_list
from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale
from flask_babel import gettext as _

from partynight.common.limits import PICTURE_BYTES
from partynight.common.refusal import Refusal
from partynight.db.base import new_id
from partynight.games.werewolf.roles import store
from partynight.games.werewolf.roles.models import CustomRole, SavedSet
from partynight.games.werewolf.roles.role_form import RoleForm
from partynight.games.werewolf.roles.wording import RESERVED_NAMES
from partynight.groups.access import changing_group, member
from partynight.groups.trash import keep_pictures, sweep
from partynight.groups.uploads import PICTURE_TYPES
from partynight.web.forms import conflicts_on
from partynight.web.protection.sizes import accepts
from partynight.web.responses import form_page, local_path, redirect_303

blueprint = Blueprint("custom_roles", __name__, url_prefix="/groups/<group_id>/roles")
blueprint.before_request(sweep)


@blueprint.get("/new")
def new(group_id: str) -> Response:
    member(group_id)
    return redirect_303(
        url_for(".edit", group_id=group_id, role_id=new_id(), next=request.args.get("next"))
    )


@blueprint.get("/preview")
def preview(group_id: str) -> str:
    """The abilities of a draft, and what it does in words."""
    me, form = member(group_id), RoleForm(request.args)
    return render_template("games/werewolf/roles/_abilities.html", me=me, form=form)


@blueprint.route("/<role_id>", methods=["GET", "POST"])
@accepts(PICTURE_BYTES)
def edit(group_id: str, role_id: str) -> ResponseReturnValue:
    me = member(group_id)
    saved = store.find(CustomRole, group_id, role_id)
    back = local_path(request.args.get("next"), _roles_tab(group_id))
    if request.method == "POST":
        form = RoleForm(request.form)
    else:
        form = RoleForm(None, saved.as_role(), saved.version) if saved else RoleForm(None)
    # Without a script, the abilities' buttons send the whole draft, and get it back changed.
    is_draft = "adjust" in request.form or "remove" in request.form
    if is_draft:
        form.validate_picture(form.picture)
    elif form.validate_on_submit():
        with conflicts_on(form, form.version):
            with changing_group(group_id):
                _save_role(group_id, role_id, form)
            return redirect_303(back)
    return (render_template if is_draft else form_page)(
        "games/werewolf/roles/role.html",
        me=me,
        saved=saved,
        form=form,
        back=back,
        picture_types=PICTURE_TYPES,
    )


@blueprint.post("/<role_id>/delete")
def delete(group_id: str, role_id: str) -> Response:
    with changing_group(group_id):
        saved = store.find(CustomRole, group_id, role_id) or abort(404)
        _discard_role(saved, request.form.get("edition", type=int))
    return redirect_303(_roles_tab(group_id))


@blueprint.post("/<role_id>/restore")
def undo_delete(group_id: str, role_id: str) -> Response:
    with changing_group(group_id):
        saved = store.find(CustomRole, group_id, role_id) or abort(404)
        store.restore(saved, request.form.get("edition", type=int))
    return redirect_303(_roles_tab(group_id))


def _roles_tab(group_id: str) -> str:
    return url_for("role_sets.index", group_id=group_id, _anchor="our-roles")


def _save_role(group_id: str, role_id: str, form: RoleForm) -> None:
    store.require_free_name(form.name.data, map(str, RESERVED_NAMES))
    columns = form.columns()
    if form.new_picture:
        columns["picture_id"] = keep_pictures(group_id, [form.new_picture])[0]
    elif form.no_picture.data:
        columns["picture_id"] = None
    store.save(CustomRole, group_id, role_id, form.version.data, columns)


def _discard_role(role: CustomRole, version: int | None) -> None:
    """Delete a role, unless a set uses it."""
    saved_sets = store.all_of(SavedSet, role.group_id)
    if names := [each.name for each in saved_sets if role.id in each.counts]:
        sets = format_list(names, locale=get_locale())
        raise Refusal(_("Take %(role)s out of %(sets)s first.", role=role.name, sets=sets))
    store.discard(role, version)
