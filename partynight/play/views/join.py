"""Where the QR code leads."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from partynight.accounts.login import current_account
from partynight.core.forms import refusals_on
from partynight.core.responses import form_page, see
from partynight.core.writes import writing
from partynight.evenings.codes import as_code, evening_with_code
from partynight.evenings.models import Evening
from partynight.groups.access import my_player, player_in
from partynight.groups.forms import NameForm
from partynight.groups.players import player_named
from partynight.play.claims import has_password, latest_claim, withdraw_claim
from partynight.play.joining import join_evening
from partynight.play.models import Claim
from partynight.play.views.back import evening_url

blueprint = Blueprint("join", __name__)
blueprint.add_app_template_test(has_password, "protected")


@blueprint.get("/join")
def by_code() -> ResponseReturnValue:
    typed = request.args.get("code")
    if typed is None:
        return render_template("play/code.html", typed="", error=None)
    if evening_with_code(typed) is None:
        return _wrong_code(typed)
    return see(url_for(".join", code=as_code(typed)))


@blueprint.route("/join/<code>", methods=["GET", "POST"])
def join(code: str) -> ResponseReturnValue:
    evening = evening_with_code(code)
    if evening is None:
        return _wrong_code(code)
    if request.method == "POST":
        return _knock(evening)
    me = my_player(evening.group_id)
    if me and (seat := evening.seat_of(me)) and seat.has_phone:
        return _onward(evening)
    claim = None if me else _my_claim(evening)
    if claim and claim.status == "waiting" and claim.evening.is_open:
        return render_template("play/waiting.html", evening=evening, claim=claim), {"Refresh": "2"}
    form = NameForm(data={"name": account.name} if (account := current_account()) else None)
    return render_template("play/join.html", evening=evening, me=me, form=form, claim=claim)


@blueprint.post("/join/<code>/withdraw")
def withdraw(code: str) -> ResponseReturnValue:
    evening = evening_with_code(code)
    if evening and (claim := _my_claim(evening)):
        with writing(evening.group_id):
            withdraw_claim(claim)
    return see(url_for(".join", code=code))


def _knock(evening: Evening) -> ResponseReturnValue:
    form = NameForm()
    form.name.errors = []
    me = my_player(evening.group_id)
    claimed = me or ((id_ := request.form.get("player")) and player_in(evening.group_id, id_))
    with refusals_on(form.name):
        if claimed:
            join_evening(evening, claimed.name, claimed)
            return _onward(evening)
        if form.validate():
            if namesake := player_named(evening.group_id, form.name.data):
                context = {"evening": evening, "namesake": namesake, "form": form}
                return render_template("play/is_this_you.html", **context)
            join_evening(evening, form.name.data)
            return _onward(evening)
    return form_page("play/join.html", evening=evening, me=me, form=form, claim=None)


def _onward(evening: Evening) -> ResponseReturnValue:
    if my_player(evening.group_id):
        return see(evening_url(evening.id))
    return see(url_for(".join", code=evening.code))


def _my_claim(evening: Evening) -> Claim | None:
    account = current_account()
    return latest_claim(account, evening.group_id) if account else None


def _wrong_code(typed: str) -> ResponseReturnValue:
    error = _("No open game night has that code. Check it on the host's screen and try again.")
    return render_template("play/code.html", typed=typed, error=error), 404
