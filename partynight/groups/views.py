"""A group's own pages, and its stored pictures."""

from flask import Blueprint, Response, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import select

from partynight.accounts.links import get_valid_link, use_link
from partynight.accounts.login import log_in, require_account
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.groups.access import changing_group, member, owner, owning, player_in, require_owner
from partynight.groups.forms import GroupForm, NewGroupForm, NewPlayerForm, PlayerForm
from partynight.groups.listing import list_players
from partynight.groups.models import Group, Player
from partynight.groups.naming import group_title, name_to_type
from partynight.groups.players import (
    add_player,
    get_or_create_group,
    rename_player,
    require_open_signup,
)
from partynight.groups.similar_names import is_similar_name
from partynight.pictures.models import Picture
from partynight.web.assets import FOR_GOOD
from partynight.web.forms import refusals_on
from partynight.web.protection.guessing import LINK, guarded
from partynight.web.responses import form_page, local_path, redirect_303

blueprint = Blueprint("groups", __name__)
blueprint.add_app_template_filter(group_title)
blueprint.add_app_template_test(is_similar_name)


@blueprint.route("/groups/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    account = require_account()
    require_open_signup()
    form = NewGroupForm()
    if form.validate_on_submit():
        with writing():
            get_or_create_group(account, form.name.data, form.time_zone.data)
        return redirect_303("/")
    return form_page("groups/new.html", form=form)


@blueprint.route("/groups/<group_id>", methods=["GET", "POST"])
def people(group_id: str) -> ResponseReturnValue:
    me = member(group_id)
    form = NewPlayerForm()
    if form.validate_on_submit():
        with refusals_on(form.name):
            with owning(group_id) as me:
                for name in form.name.names(group_id):
                    add_player(me.group, name)
            flash(_("Added: %(names)s.", names=form.name.data))
            return redirect_303(url_for(".people", group_id=group_id))
    listing = list_players(group_id, first=~Player.retired)
    return form_page("groups/people.html", me=me, form=form, listing=listing)


@blueprint.route("/groups/<group_id>/settings", methods=["GET", "POST"])
def settings(group_id: str) -> ResponseReturnValue:
    me = owner(group_id)
    shown_name = name_to_type(me.group.name)
    form = GroupForm(name=shown_name, time_zone=me.group.time_zone)
    if form.validate_on_submit():
        with owning(group_id) as me:
            me.group.time_zone = form.time_zone.data
            if form.name.data != shown_name:
                me.group.name = form.name.data
        flash(_("Saved."))
        return redirect_303(url_for(".people", group_id=group_id))
    return form_page("groups/settings.html", me=me, form=form)


@blueprint.route("/groups/<group_id>/players/<player_id>/edit", methods=["GET", "POST"])
def edit_player(group_id: str, player_id: str) -> ResponseReturnValue:
    me = member(group_id)
    player = player_in(group_id, player_id)
    if player is not me:
        require_owner(me)
    back = local_path(request.args.get("next"), url_for(".people", group_id=group_id))
    form = PlayerForm(obj=player)
    if form.validate_on_submit():
        with refusals_on(form.name):
            with changing_group(group_id) if player is me else owning(group_id):
                rename_player(player, form.name.data)
                player.picture, player.colour = form.picture.data, form.colour.data
                player.level = form.level.data
            return redirect_303(back)
    return form_page("groups/player.html", me=me, player=player, form=form, back=back)


@blueprint.route("/welcome/<token>", methods=["GET", "POST"])
@guarded(LINK)
def welcome(token: str) -> ResponseReturnValue:
    """Let whoever started the server log in as any group's owner."""
    if get_valid_link(token).account is not None:
        abort(404)
    if request.method != "POST":
        groups = db.session.scalars(select(Group).order_by(Group.created_at)).all()
        return render_template("groups/welcome.html", groups=groups)
    with writing():
        use_link(token)
        group = db.get_or_404(Group, request.form.get("group", ""))
        account = group.owner.account or abort(404)
    log_in(account)
    return redirect_303("/")


@blueprint.get("/pictures/<picture_id>.webp")
def picture(picture_id: str) -> Response:
    return webp_response(_get_picture(picture_id).image)


@blueprint.get("/pictures/<picture_id>/small.webp")
def thumbnail(picture_id: str) -> Response:
    return webp_response(_get_picture(picture_id).thumbnail)


def webp_response(data: bytes) -> Response:
    headers = {"Cache-Control": f"private, {FOR_GOOD}"}
    return Response(data, mimetype="image/webp", headers=headers)


def _get_picture(picture_id: str) -> Picture:
    """Load a stored picture, for its group's members only."""
    found = db.get_or_404(Picture, picture_id)
    member(found.group_id)
    return found
