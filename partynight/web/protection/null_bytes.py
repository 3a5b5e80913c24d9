"""Keeps NUL out of requests, since PostgreSQL can't store it or even compare with it."""

from typing import TypeVar

from flask import abort, request
from werkzeug.datastructures import MultiDict

NUL = "\0"

Fields = TypeVar("Fields", bound="MultiDict[str, str]")


def drop_from_address() -> None:
    """Nothing has one in its path. From a field it is dropped, as `tidy` would drop it."""
    if NUL in request.path:
        abort(404)
    # Polls pass here, so the query isn't parsed just to look.
    if b"%00" in (query := request.query_string) or b"\0" in query:
        request.args = _without_nul(request.args)


def drop_from_form() -> None:
    request.form = _without_nul(request.form)


def _without_nul(fields: Fields) -> Fields:
    pairs = list(fields.items(multi=True))
    # Werkzeug gives a part of a form whose name it can't read the name None.
    if all(name and NUL not in name + text for name, text in pairs):
        return fields
    return type(fields)(
        [(name.replace(NUL, ""), text.replace(NUL, "")) for name, text in pairs if name]
    )
