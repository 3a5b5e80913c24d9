"""Logging in and out, by password or by a one-time link, and choosing a password or a language."""

from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, flash, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_login import login_user
from wtforms import PasswordField
from wtforms.validators import InputRequired, Length

from partynight.accounts.links import get_valid_link, issue_link, use_link
from partynight.accounts.login import current_account, log_in, log_out, require_account
from partynight.accounts.passwords import (
    authenticate,
    free_username,
    remember_browser,
    set_password,
)
from partynight.db.writes import writing
from partynight.web.address import reachable_url
from partynight.web.forms import LineField, PageForm, refusals_on
from partynight.web.languages import LANGUAGE_KEY, locales
from partynight.web.protection.guessing import LINK, guarded
from partynight.web.protection.tallies import TooManyTries
from partynight.web.responses import form_page, local_path, previous_page, redirect_303

blueprint = Blueprint("accounts", __name__)


class LoginForm(PageForm):
    username = LineField(_l("Username"))
    password = PasswordField(_l("Password"), [InputRequired(_l("Type your password."))])


class PasswordForm(PageForm):
    username = LineField(_l("Username"))
    password = PasswordField(
        _l("New password"), [Length(min=8, message=_l("Use at least 8 characters."))]
    )


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    form = LoginForm()
    if form.validate_on_submit():
        try:
            with refusals_on(form.password):
                account = authenticate(form.username.data, form.password.data or "")
                remember_browser(account)
                log_in(account)
                return redirect_303(local_path(request.args.get("next")))
        except TooManyTries as error:
            form.password.errors = [error.message]
            return render_template("accounts/login.html", form=form), 429, error.headers
    return form_page("accounts/login.html", form=form)


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    log_out()
    return redirect_303(local_path(request.form.get("next")))


@blueprint.route("/account", methods=["GET", "POST"])
def account() -> ResponseReturnValue:
    account = require_account()
    form = PasswordForm(data={"username": account.username or free_username(account.name)})
    if form.validate_on_submit():
        had_one = account.password_hash is not None
        with refusals_on(form.username):
            set_password(account, form.username.data, form.password.data or "")
            remember_browser(account)
            # Of the browsers that were logged in, only this one gets the account's new key.
            login_user(account)
            if had_one:
                flash(_("Saved. Your other devices are signed out."))
            else:
                flash(_("Saved. You can now sign in on any device."))
            return redirect_303(url_for(".account"))
    return form_page("accounts/account.html", account=account, form=form)


@blueprint.post("/account/phone")
def use_my_phone() -> ResponseReturnValue:
    account = require_account()
    destination = local_path(request.form.get("next"))
    login_key = account.login_key
    with writing():
        if account.login_key != login_key:
            abort(404)  # The password changed while this request waited for its turn.
        token = issue_link(account, destination)
    url = reachable_url(url_for(".link", token=token))
    return render_template("accounts/use_my_phone.html", url=url, back=destination)


@blueprint.route("/link/<token>", methods=["GET", "POST"])
@guarded(LINK)
def link(token: str) -> ResponseReturnValue:
    link = get_valid_link(token)
    account, destination = link.account or abort(404), link.destination
    if request.method != "POST":
        return render_template("accounts/link.html", account=account)
    with writing():
        use_link(token)
    log_in(account)
    return redirect_303(destination)


@blueprint.route("/language", methods=["GET", "POST"])
def choose_language() -> ResponseReturnValue:
    back = _previous_url()
    if request.method == "POST":
        language = request.form.get("language", "")
        if language in locales():
            if account := current_account():
                with writing():
                    account.language = language
            session[LANGUAGE_KEY] = language
            return redirect_303(back)
        flash(_("That language isn't available. Pick one from the list."), "error")
    return form_page("language/choose.html", locales=locales(), back=back)


def _previous_url() -> str:
    """The page that led here, unless only a post can reach it."""
    back = local_path(request.values.get("next"), previous_page())
    path = urlsplit(back).path
    can_open = current_app.url_map.bind("").test(path, "GET")
    return back if can_open and path != url_for(".choose_language") else "/"
