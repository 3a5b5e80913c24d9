"""The first page, and the ways in from it."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import ColumnElement, select

from partynight.accounts.login import (
    current_account,
    get_or_create_account,
    log_in,
    require_account,
)
from partynight.common.text import fold
from partynight.db.base import db
from partynight.db.writes import also_changes, writing
from partynight.evenings.automatic_copies import copy_after_evening
from partynight.evenings.codes import as_code, unpair_tv
from partynight.evenings.seating import evening_of, open_evening, open_evenings
from partynight.evenings.views.back import evening_url
from partynight.groups.access import changing_group, owning
from partynight.groups.forms import NameForm
from partynight.groups.models import Player
from partynight.groups.naming import group_title
from partynight.groups.players import get_or_create_group, groups_that_removed, players_of
from partynight.groups.trash import sweep
from partynight.settings import settings
from partynight.web.responses import form_page, previous_page, redirect_303

blueprint = Blueprint("home", __name__)
blueprint.before_request(sweep)


@blueprint.before_request
def _notice_idle_evenings() -> None:
    """No request closes an idle evening, but people come home before they start the next."""
    copy_after_evening()


@blueprint.get("/")
def index() -> ResponseReturnValue:
    account = current_account()
    if "left" in request.args:
        flash(_("This phone is no longer part of that evening."))
        for group in groups_that_removed(account) if account else ():
            flash(
                _(
                    "The owner of %(group)s has removed you. Your scores are kept, "
                    "but you can only come back if a host lets you in.",
                    group=group_title(group.name),
                )
            )
        return redirect_303(url_for(".index"))
    if account and (players := players_of(account)):
        groups = [(me, open_evenings(me.group_id)) for me in players]
        return render_template("evenings/home.html", account=account, groups=groups)
    return _start_page(NameForm())


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    form = NameForm(obj=current_account())
    if not form.validate():
        return _start_page(form)
    with writing():
        account = get_or_create_account(form.name.data)
        if not any(player.is_owner for player in players_of(account)):
            account.name = form.name.data
        owner = get_or_create_group(account, time_zone=form.time_zone.data)
        also_changes(owner.group_id)
        # Someone who came to make a deck opens no evening.
        evening = None if request.form.get("then") == "deck" else open_evening(owner)
    log_in(account)
    if _has_neighbour(Player.name_key == fold(owner.name), Player.id != owner.id):
        flash(
            _(
                "This is a new group, and another %(name)s already has one here. If that is "
                "you, start partynight again on your computer, and pick your group.",
                name=owner.name,
            )
        )
    if evening is None:
        return redirect_303(url_for("decks.new", group_id=owner.group_id))
    return redirect_303(evening_url(evening.id))


@blueprint.post("/groups/<group_id>/evenings")
def start_evening(group_id: str) -> ResponseReturnValue:
    with changing_group(group_id) as me:
        # Someone else may have started one since the button was drawn.
        begun = evening_of(me) if request.form.get("second_table") == "no" else None
        evening = begun or open_evening(me)
    if evening.host is not me:
        flash(_("%(name)s has already started an evening, so here it is.", name=evening.host.name))
    log_in(require_account())
    return redirect_303(evening_url(evening.id))


@blueprint.get("/tv")
def tv_code() -> ResponseReturnValue:
    """A television has no camera, so its code is typed."""
    if key := as_code(request.args.get("code", "")):
        return redirect_303(url_for("tv.tv", key=key))
    return render_template("evenings/tv_code.html", is_unpaired=False)


@blueprint.post("/groups/<group_id>/tv/unpair")
def unpair(group_id: str) -> ResponseReturnValue:
    with owning(group_id) as me:
        unpair_tv(me.group)
    flash(_("The TV is disconnected. To connect one again, use the new address on the Table page."))
    return redirect_303(previous_page())


def _start_page(form: NameForm) -> ResponseReturnValue:
    has_groups = _has_neighbour()
    return form_page(
        "evenings/start.html",
        form=form,
        account=current_account(),
        has_groups=has_groups,
        is_first_host=not (has_groups or settings().public_url),
    )


def _has_neighbour(*such_that: ColumnElement[bool]) -> bool:
    """Whether someone owns a group here. On a home network, that is likely the same household."""
    owners = select(Player.id).where(Player.is_owner, *such_that).limit(1)
    return not settings().public_url and db.session.scalar(owners) is not None
