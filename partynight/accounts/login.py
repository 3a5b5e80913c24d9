"""Logging in and out, and finding the visitor's account."""

import hashlib
from datetime import timedelta
from typing import cast

from flask import abort, g, session
from flask_login import LoginManager, current_user, login_user, logout_user
from sqlalchemy import select

from partynight.accounts.models import Account
from partynight.common.clock import now
from partynight.db.base import db, new_id
from partynight.web.languages import LANGUAGE_KEY, current_language
from partynight.web.responses import is_htmx

DOUBLE_TAP = timedelta(minutes=1)

login_manager = LoginManager()
# Phones change address all evening, and marking that would rewrite the cookie from a poll.
login_manager.session_protection = None


@login_manager.user_loader
def load_account(login_key: str) -> Account | None:
    g.account = account = db.session.scalar(select(Account).filter_by(login_key=login_key))
    # Only whole pages follow a choice made on another device: a poll must leave the cookie alone.
    if account and not is_htmx():
        _adopt_language(account)
    return account


def current_account() -> Account | None:
    """The visitor's row itself, since `current_user` is only a proxy for it."""
    return cast(Account, g.account) if current_user.is_active else None


def require_account() -> Account:
    return current_account() or abort(404)


def require_login_key() -> str:
    """The log-in key in the cookie, read with no query. Check it against a snapshot's members."""
    return cast(str | None, session.get("_user_id")) or abort(404)


def browser_id() -> str:
    """It comes from the browser's CSRF secret, which is in the cookie before any form is sent."""
    return hashlib.sha256(session.get("csrf_token", "").encode()).hexdigest()[:16]


def get_or_create_account(name: str) -> Account:
    """The visitor's account, made now if they have none. Log them in once it is committed."""
    account = current_account() or _new_account(name)
    account.browser_language = current_language()
    return account


def _new_account(name: str) -> Account:
    # Both halves of a double tap arrive logged out; the browser's id ties them together.
    existing = db.session.get(Account, browser_id())
    if existing and abs(now() - existing.created_at) < DOUBLE_TAP:
        return existing
    account = Account(id=new_id() if existing else browser_id(), name=name)
    account.language = session.get(LANGUAGE_KEY)
    db.session.add(account)
    db.session.flush()
    return account


def log_in(account: Account) -> None:
    """Log an account in, or renew its cookie for another year."""
    if current_account() is account:
        # The cookie keeps its key: a password change may have just replaced the account's.
        session.modified = True
    else:
        login_user(account)
        g.account = account
    _adopt_language(account)


def log_out() -> None:
    """Forget all but the language, without which the log-in page might be unreadable."""
    logout_user()
    kept = {key: value for key, value in session.items() if key == LANGUAGE_KEY}
    session.clear()
    session.update(kept)


def _adopt_language(account: Account) -> None:
    if account.language and account.language != session.get(LANGUAGE_KEY):
        session[LANGUAGE_KEY] = account.language
