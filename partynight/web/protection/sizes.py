"""How large a request each route accepts."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, current_app, request
from flask_babel import gettext as _
from flask_login import current_user

from partynight.common.limits import ARCHIVE_BYTES, DECK_CARDS, MB
from partynight.db.jobs import take_turn
from partynight.web.protection import null_bytes

View = TypeVar("View", bound=Callable[..., object])

ORDINARY_BYTES = 1 * MB
# Room for the other fields, so that a file exactly at its limit still gets in.
ENVELOPE_BYTES = 1 * MB
# Above a phone's ordinary photo.
LARGE_UPLOAD_BYTES = 8 * MB
LARGEST_REQUEST = ARCHIVE_BYTES + ENVELOPE_BYTES

_allowances: dict[object, int] = {}


def accepts(most_bytes: int) -> Callable[[View], View]:
    """Let a view take uploads or long text. Put it directly under the route."""

    def mark(view: View) -> View:
        _allowances[view] = most_bytes
        return view

    return mark


def init_app(app: Flask) -> None:
    """Call before the CSRF check is set up: that check parses the form."""
    app.config.update(MAX_CONTENT_LENGTH=ORDINARY_BYTES, MAX_FORM_MEMORY_SIZE=ORDINARY_BYTES)
    app.before_request(_check_request)


def _check_request() -> None:
    null_bytes.drop_from_address()
    if request.method != "POST":
        return
    if request.content_length is not None:
        # gunicorn sets it always, and Werkzeug would then take a cut-off form for a whole one.
        request.environ.pop("wsgi.input_terminated", None)
    if allowance := _allowance():
        request.max_content_length = request.max_form_memory_size = allowance + ENVELOPE_BYTES
        request.max_form_parts = DECK_CARDS + 100
    null_bytes.drop_from_form()
    # It has arrived by now, and waits on disk until the view may read it into memory.
    if (request.content_length or 0) > LARGE_UPLOAD_BYTES:
        take_turn()


def too_large_message() -> str:
    megabytes = (_allowance() or ORDINARY_BYTES) // MB
    return _("That is too large: the limit here is %(size)d MB. Nothing was saved.", size=megabytes)


def _allowance() -> int | None:
    """The form is parsed before any view checks access, so strangers get no allowance."""
    if request.mimetype != "multipart/form-data" or not current_user.is_authenticated:
        return None
    return _allowances.get(current_app.view_functions.get(request.endpoint or ""))
