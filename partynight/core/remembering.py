"""Drawing a piece of a page once, for all the phones that show it alike."""

from hashlib import blake2b
from typing import Any

import msgspec
from flask import current_app, g, request, session
from flask_babel import LazyString, get_locale
from flask_wtf.csrf import generate_csrf
from jinja2.runtime import Macro
from markupsafe import Markup

MOST_PIECES = 2500
MOST_TOKENS = 4000

# Each piece is cut where its forms had a CSRF token.
_pieces: dict[tuple[object, ...], tuple[Markup, ...]] = {}
_tokens: dict[tuple[object, str], str] = {}


class Remembered:
    """`{% set name = name | remembered %}` runs a macro once for all who pass it equal values.

    A macro sees only its arguments, so nobody gets what was drawn from another's secrets.
    It must not read the clock or the request.
    """

    def __init__(self, macro: Macro) -> None:
        self._macro = macro

    def __call__(self, evaluation: Any, /, *args: Any, **kwargs: Any) -> str:
        try:
            key = (self, reader(), blake2b(_encode((args, kwargs))).digest())
        except TypeError:
            # A database row can change without looking different.
            return self._macro(evaluation, *args, **kwargs)
        if parts := _pieces.get(key):
            return Markup(csrf_token().join(parts)) if len(parts) > 1 else parts[0]
        html = Markup(self._macro(evaluation, *args, **kwargs))
        if len(_pieces) >= MOST_PIECES:
            _pieces.clear()
        _pieces[key] = tuple(html.split(g.csrf_token)) if "csrf_token" in g else (html,)
        return html


def reader() -> tuple[str, str, str | None]:
    """What any piece may depend on: the language, and what goes into addresses, a TV's key too."""
    try:
        found: tuple[str, str, str | None] = g.reader
    except AttributeError:
        key = (request.view_args or {}).get("key")
        found = g.reader = str(get_locale()), request.script_root, key
    return found


def csrf_token() -> str:
    """Flask-WTF signs one for every request. Ours never expire, so a browser's last one serves."""
    try:
        token: str = g.csrf_token
    except AttributeError:
        token = _tokens.get((current_app.secret_key, session.get("csrf_token", ""))) or _signed()
        g.csrf_token = token
    return token


def _signed() -> str:
    if len(_tokens) >= MOST_TOKENS:
        _tokens.clear()
    token = generate_csrf()
    _tokens[current_app.secret_key, session["csrf_token"]] = token
    return token


def _marked(value: object) -> msgspec.msgpack.Ext:
    """Markup must never pass for text that reads the same, nor text for markup."""
    if isinstance(value, (Markup, LazyString)):
        return msgspec.msgpack.Ext(int(isinstance(value, Markup)), str(value).encode())
    raise TypeError


_encode = msgspec.msgpack.Encoder(enc_hook=_marked).encode
