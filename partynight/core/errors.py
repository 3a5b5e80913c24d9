"""Every failure becomes a sentence that says what happened and what to do."""

from flask import Flask, Response, current_app, render_template, session
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm.exc import ObjectDeletedError
from werkzeug.exceptions import (
    BadHost,
    HTTPException,
    MethodNotAllowed,
    NotFound,
    RequestEntityTooLarge,
)

from partynight.core.db import db
from partynight.core.refusal import Refusal
from partynight.core.responses import is_htmx, notice, previous_page, refuse
from partynight.core.sizes import too_large_message


def init_app(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: refuse(refusal, previous_page()))
    app.register_error_handler(NotFound, _not_found)
    app.register_error_handler(ObjectDeletedError, _not_found)
    app.register_error_handler(OperationalError, _database_failed)
    app.register_error_handler(HTTPException, _http_error)


def _not_found(error: Exception) -> Response:
    message = _(
        "There is nothing here for you. If this is your group's page, "
        "scan tonight's code or log in first."
    )
    return _explain(message, 404, back="/")


def _database_failed(error: OperationalError) -> Response:
    db.session.rollback()
    # A view may have announced its success before the commit failed.
    session.pop("_flashes", None)
    current_app.logger.error("The database failed: %s", error.orig)
    return _explain(_("The database is busy or full, so nothing was changed. Try again."), 503)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, BadHost):
        # With no host, no page can be built.
        return Response(_("That address isn't valid."), 400, mimetype="text/plain")
    if isinstance(error, CSRFError):
        message = _("This page is out of date, so nothing was changed. Reload it and try again.")
    elif isinstance(error, RequestEntityTooLarge):
        message = too_large_message()
    elif (error.code or 500) >= 500:
        message = _("Something went wrong on our side. Try again.")
    else:
        message = _("That request made no sense to partynight. Go back and try again.")
    response = _explain(message, error.code or 500)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _explain(message: str, status: int, back: str | None = None) -> Response:
    if is_htmx():
        return notice(message, status)
    html = render_template("shared/error.html", message=message, back=back or previous_page())
    return Response(html, status)
