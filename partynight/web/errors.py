"""Every failure becomes a sentence that says what happened and what to do."""

import errno

from flask import Flask, Response, current_app, session
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from sqlalchemy import exc
from sqlalchemy.orm.exc import ObjectDeletedError
from werkzeug.exceptions import (
    BadHost,
    HTTPException,
    MethodNotAllowed,
    NotFound,
    RequestEntityTooLarge,
)

from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.db.installation.copies import newest_copy, sqlite_file
from partynight.db.installation.damage import DAMAGE_CODES, DamagedDatabase
from partynight.web.protection.sizes import too_large_message
from partynight.web.responses import error_response, previous_page, refuse

# SQLite's names for its errors, PostgreSQL's codes, and our own for a wait that ran out.
FULL = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "53100", "ENOSPC", "EDQUOT", "EFBIG")
BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01", "TimeoutError")


def init_app(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: refuse(refusal, previous_page()))
    app.register_error_handler(NotFound, _not_found)
    app.register_error_handler(ObjectDeletedError, _not_found)
    for failure in (exc.OperationalError, exc.InterfaceError, exc.TimeoutError):
        app.register_error_handler(failure, _storage_failed)
    app.register_error_handler(exc.DatabaseError, _database_damaged)
    app.register_error_handler(MemoryError, _out_of_memory)
    app.register_error_handler(OSError, _disk_failed)
    app.register_error_handler(HTTPException, _http_error)


def _not_found(error: Exception) -> Response:
    message = _(
        "There is nothing here. The link may be wrong or out of date, or it may lead to a group "
        "that this device isn't signed in to."
    )
    return error_response(message, 404, back="/")


def _disk_failed(error: OSError) -> Response:
    """A large upload waits in a temporary file. Any other OSError is a fault of ours."""
    if _cause(error) not in FULL:
        raise error
    return _storage_failed(error)


def _database_damaged(error: exc.DatabaseError) -> Response:
    """Any other error of this kind is a fault of ours."""
    file = sqlite_file(db.engine.url)
    if file is None or not _cause(error).startswith(DAMAGE_CODES):
        raise error
    if not current_app.extensions.get("is_damaged"):
        current_app.extensions["is_damaged"] = True
        current_app.logger.error("Stop partynight. %s", DamagedDatabase(file))
    _forget_request()
    # The command has the folder's path in it, which is not for guests.
    message = _(
        "partynight's database is damaged, so nothing was saved. "
        "Whoever runs partynight should stop it and start it again, to see how to restore it."
    )
    if copy := newest_copy(file):
        message += " " + _("The newest automatic copy is %(file)s.", file=copy.name)
    return error_response(message, 503)


def _out_of_memory(error: MemoryError) -> Response:
    _forget_request()
    current_app.logger.error("A request ran out of memory.")
    return error_response(_("The server ran out of memory. Try again, or use a smaller file."), 503)


def _forget_request() -> None:
    db.session.close()
    # A view may have announced its success before the commit failed.
    if "_flashes" in session:
        del session["_flashes"]


def _storage_failed(error: Exception) -> Response:
    _forget_request()
    cause = _cause(error)
    # The error's own text can quote a row.
    current_app.logger.error("The database failed: %s", cause)
    # A write that couldn't be flushed may still be there.
    if cause.startswith(FULL) and cause != "SQLITE_IOERR_FSYNC":
        message = _("The server's disk is full, so nothing was saved. Make room, and try again.")
    elif cause.startswith("SQLITE_READONLY"):
        message = _(
            "partynight can't write to its data folder, so nothing was saved. Whoever runs it "
            "needs to make that folder writable."
        )
    elif cause.startswith(BUSY):
        message = _("The database is busy, so nothing was changed. Try again in a moment.")
    else:
        # The connection may have gone in mid-commit, so there is no saying what was saved.
        message = _(
            "The database isn't answering. Wait a moment, then check whether your change was saved."
        )
    return error_response(message, 503)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    driver = getattr(error, "orig", error)
    code = getattr(driver, "sqlite_errorname", None) or getattr(driver, "sqlstate", None)
    return code or type(driver).__name__


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, BadHost):
        # With no host, no page can be built.
        return Response(
            _("That web address isn't valid. Check it and try again."), 400, mimetype="text/plain"
        )
    if isinstance(error, CSRFError):
        message = _("This page is out of date, so nothing was changed. Reload it and try again.")
    elif isinstance(error, RequestEntityTooLarge):
        message = too_large_message()
    elif (error.code or 500) >= 500:
        message = _("Something went wrong on our side. Try again.")
    else:
        message = _("partynight didn't understand that. Go back and try again.")
    response = error_response(message, error.code or 500)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
