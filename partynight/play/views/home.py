"""The first page, and the ways in from it."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from partynight.accounts.login import account_for, current_account, log_in, require_account
from partynight.core.responses import form_page, see
from partynight.core.writes import also_changes, writing
from partynight.evenings.seating import open_evening, open_evenings
from partynight.groups.access import changing_group
from partynight.groups.forms import NameForm
from partynight.groups.players import own_group, players_of

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    account = current_account()
    if account and (players := players_of(account)):
        groups = [(me, open_evenings(me.group_id)) for me in players]
        return render_template("play/home.html", account=account, groups=groups)
    return render_template("play/start.html", form=NameForm(obj=account))


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    form = NameForm(obj=current_account())
    if not form.validate():
        return form_page("play/start.html", form=form)
    with writing():
        account = account_for(form.name.data)
        owner = own_group(account, time_zone=form.time_zone.data)
        also_changes(owner.group_id)
        # Someone who came to make a deck opens no evening.
        evening = None if request.form.get("then") == "deck" else open_evening(owner)
    log_in(account)
    if evening is None:
        return see(url_for("decks.new", group_id=owner.group_id))
    return see(url_for("stage.evening", evening_id=evening.id))


@blueprint.post("/groups/<group_id>/evenings")
def start_evening(group_id: str) -> ResponseReturnValue:
    with changing_group(group_id) as me:
        evening = open_evening(me)
    log_in(require_account())
    return see(url_for("stage.evening", evening_id=evening.id))
