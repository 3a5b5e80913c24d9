"""Where the QR code leads: getting a guest from the join page to a seat."""

from flask import Blueprint, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import select

from partynight.accounts.login import current_account, get_or_create_account, log_in
from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.access import require_open
from partynight.evenings.claims import claim_player, has_password, latest_claim, withdraw_claim
from partynight.evenings.codes import as_code, evening_with_code
from partynight.evenings.match_models import Claim
from partynight.evenings.models import Evening
from partynight.evenings.seating import has_had_a_seat
from partynight.evenings.table import arrive
from partynight.evenings.views.back import evening_url
from partynight.groups.access import my_player, player_in
from partynight.groups.forms import NameForm
from partynight.groups.listing import list_players
from partynight.groups.models import Player
from partynight.groups.players import add_player, player_named, players_of, removed_player
from partynight.web.forms import refusals_on
from partynight.web.protection.guessing import JOIN_CODE, guarded
from partynight.web.responses import form_page, redirect_303

blueprint = Blueprint("join", __name__)
blueprint.add_app_template_test(has_password, "protected")


@blueprint.get("/join")
@guarded(JOIN_CODE)
def by_code() -> ResponseReturnValue:
    typed = request.args.get("code")
    if typed is None:
        return render_template("evenings/code.html", typed="", error=None)
    if evening_with_code(typed) is None:
        return _wrong_code(typed)
    return redirect_303(url_for(".join", code=as_code(typed)))


@blueprint.route("/join/<code>", methods=["GET", "POST"])
@guarded(JOIN_CODE)
def join(code: str) -> ResponseReturnValue:
    evening = evening_with_code(code)
    if evening is None:
        return _wrong_code(code)
    if request.method == "POST":
        return _post_join(evening)
    me = my_player(evening.group_id)
    if me and (seat := evening.seat_of(me)) and seat.has_phone:
        return _after_joining(evening)
    claim = None if me else _my_claim(evening)
    if claim and claim.status == "waiting" and claim.evening.is_open:
        page = render_template("evenings/waiting.html", evening=evening, claim=claim)
        return page, {"Refresh": "2"}
    if not me and (player_id := request.args.get("player")):
        return _is_this_you(evening, player_in(evening.group_id, player_id), NameForm())
    # An account in no group may have got its name from a tap on the wrong one.
    account = current_account()
    form = NameForm(obj=account if account and players_of(account) else None)
    return _join_page(evening, form, claim)


@blueprint.post("/join/<code>/withdraw")
def withdraw(code: str) -> ResponseReturnValue:
    evening = evening_with_code(code)
    if evening and (claim := _my_claim(evening)):
        with writing(evening.group_id):
            withdraw_claim(claim)
    return redirect_303(url_for(".join", code=code))


def _post_join(evening: Evening) -> ResponseReturnValue:
    form = NameForm()
    form.name.errors = []
    me = my_player(evening.group_id)
    claimed = me or ((id_ := request.form.get("player")) and player_in(evening.group_id, id_))
    with refusals_on(form.name):
        if claimed:
            _join_evening(evening, claimed.name, claimed, forgot_password="forgot" in request.form)
            return _after_joining(evening)
        if form.validate():
            if namesake := player_named(evening.group_id, form.name.data):
                return _is_this_you(evening, namesake, form)
            _join_evening(evening, form.name.data)
            return _after_joining(evening)
    return _join_page(evening, form)


def _join_evening(
    evening: Evening, name: str, claimed: Player | None = None, *, forgot_password: bool = False
) -> None:
    """Seat the visitor as the player they already are, else the one they claim, else a new one."""
    with writing(evening.group_id):
        require_open(evening)
        account = get_or_create_account(name)
        mine = select(Player).filter_by(group_id=evening.group_id, account_id=account.id)
        if me := db.session.scalar(mine):
            arrive(evening, me)
        elif claimed:
            claim_player(evening, claimed, account, forgot_password)
        elif removed_player(evening.group_id, account):
            raise Refusal(_("You can't join under a new name. Ask to come back instead."))
        else:
            arrive(evening, add_player(evening.group, name, account))
    log_in(account)
    session["join_code"] = evening.code


def _join_page(evening: Evening, form: NameForm, claim: Claim | None = None) -> ResponseReturnValue:
    group_id = evening.group_id
    return form_page(
        "evenings/join.html",
        evening=evening,
        form=form,
        claim=claim,
        me=my_player(group_id),
        removed=removed_player(group_id, current_account()),
        known=list_players(group_id, ~Player.retired, ~Player.is_owner, first=has_had_a_seat()),
    )


def _is_this_you(evening: Evening, namesake: Player, form: NameForm) -> str:
    return render_template(
        "evenings/is_this_you.html", evening=evening, namesake=namesake, form=form
    )


def _after_joining(evening: Evening) -> ResponseReturnValue:
    if my_player(evening.group_id):
        return redirect_303(evening_url(evening.id))
    return redirect_303(url_for(".join", code=evening.code))


def _my_claim(evening: Evening) -> Claim | None:
    account = current_account()
    return latest_claim(account, evening.group_id) if account else None


def _wrong_code(typed: str) -> ResponseReturnValue:
    error = _("That code doesn't match a game night. Check it on the host's screen and try again.")
    return render_template("evenings/code.html", typed=typed, error=error), 404
