"""Drawing each part of a stage once, for all the phones that show it alike."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from datetime import datetime
from functools import lru_cache
from hashlib import blake2b
from threading import Lock
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
from flask import Flask, render_template, request, url_for
from flask_babel import LazyString, get_locale, get_translations
from flask_wtf.csrf import generate_csrf
from jinja2 import StrictUndefined
from markupsafe import Markup

from partynight.common.clock import now
from partynight.web.direction import isolated
from partynight.web.fragments import LARGE, Fragment
from partynight.web.rewording import Rewording, current_rewording

# Of HTML, and of the values that it was drawn from.
MOST_CHARACTERS = 4_000_000
# Stands in for a value that a macro is not given. Reading it is an error.
LEFT_OUT: Any = StrictUndefined("This was left out of a cached macro's arguments.")
# Stands in for each browser's own CSRF token. Users' text can't have a bare ampersand.
CSRF_MARK = Markup("&csrf;")


class _Drawing(NamedTuple):
    # What any macro may depend on: the language, the root address and a TV's key.
    reader: tuple[str, str, str | None]
    # The large fragments that it refers to so far.
    fragments: dict[str, Fragment]
    # Each reading of the clock so far.
    times: list[datetime]


class _Drawn(NamedTuple):
    html: Markup
    fragments: dict[str, Fragment]
    characters: int


_drawing: ContextVar[_Drawing | None] = ContextVar("drawing", default=None)
_cache: LRUCache[object, _Drawn] = LRUCache(MOST_CHARACTERS, lambda drawn: drawn.characters)
_cache_lock = Lock()


def init_app(app: Flask) -> None:
    """Call after Flask-Babel is set up, since that gives templates its own `_`."""
    app.jinja_env.filters["cached"] = CachedMacro
    app.jinja_env.globals.update(_=_translated, url_for=_url_for, form_csrf=_form_csrf, now=_now)


def draw(template: str, language: str, **context: object) -> Fragment:
    """Render a template with the cache on. Send what it gives through `with_csrf`."""
    reader = language, request.script_root, (request.view_args or {}).get("key")
    drawing = _Drawing(reader, {}, [])
    outside = _drawing.set(drawing)
    try:
        return Fragment(render_template(template, **context), drawing.fragments)
    finally:
        _drawing.reset(outside)


def with_csrf(html: str) -> str:
    return html.replace(CSRF_MARK, generate_csrf()) if CSRF_MARK in html else html


class Keyed:
    """A large argument for cached macros, which compare its key instead of all of it."""

    def __init__(self, value: object, key: bytes) -> None:
        self.value, self.key = value, key


def digest(value: object) -> bytes:
    """Of anything that a cached macro can take."""
    return blake2b(_encode(value), digest_size=12).digest()


class CachedMacro:
    """`{% set name = name | cached %}` runs a macro once for all who pass it equal values.

    A macro sees only its arguments, so nobody gets what was drawn from another's secrets.
    It must not read the request. A drawing that reads the clock is not kept.
    """

    def __init__(self, macro: Callable[..., Markup]) -> None:
        self._macro = macro

    def __call__(self, *args: object, **kwargs: object) -> Markup:
        drawing = _drawing.get()
        if drawing is None:
            return self._run(args, kwargs)
        key = self, drawing.reader, current_rewording(), _encode((args, kwargs))
        try:
            with _cache_lock:
                drawn = _cache[key]
        except KeyError:
            times_before = len(drawing.times)
            drawn = _keepable(self._run(args, kwargs), drawing, len(key[-1]))
            if len(drawing.times) == times_before:
                with _cache_lock:
                    _cache[key] = drawn
        drawing.fragments.update(drawn.fragments)
        return drawn.html

    def each(self, items: Iterable[object], *args: object) -> Markup:
        """Call it with each item before `args`. It saves a call through Jinja for each."""
        return Markup("".join([self(item, *args) for item in items]))

    def _run(self, args: tuple[object, ...], kwargs: dict[str, object]) -> Markup:
        named = {name: _unkeyed(each) for name, each in kwargs.items()}
        return self._macro(*map(_unkeyed, args), **named)


def _unkeyed(argument: object) -> object:
    return argument.value if isinstance(argument, Keyed) else argument


def _keepable(html: Markup, drawing: _Drawing, key_size: int) -> _Drawn:
    characters = min(key_size + len(html), MOST_CHARACTERS)
    is_large = len(html) >= LARGE or "<#" in html
    if not (is_large and (fragment := Fragment(html, drawing.fragments)).size):
        return _Drawn(html, {}, characters)
    reference, html = fragment.refer()
    return _Drawn(html, {reference: fragment}, characters)


def _now() -> datetime:
    time = now()
    if drawing := _drawing.get():
        drawing.times.append(time)
    return time


def _form_csrf() -> str:
    return CSRF_MARK if _drawing.get() else generate_csrf()


def _translated(message: str, /, **values: object) -> Markup:
    drawing = _drawing.get()
    language = drawing.reader[0] if drawing else str(get_locale())
    sentence = _sentence(language, current_rewording(), message)
    # A name needs this in attributes and titles, and wherever a template has no `bdi` for it.
    values |= {key: isolated(value) for key, value in values.items() if type(value) is str}
    return sentence % values if values or "%" in sentence else sentence


@lru_cache(maxsize=8192)
def _sentence(language: str, rewording: Rewording | None, message: str) -> Markup:
    return Markup(get_translations().gettext(message))


def _url_for(endpoint: str, /, **values: Any) -> str:
    """Outside a stage, a link may take values from the request that it is drawn in."""
    drawing = _drawing.get()
    return _link(drawing.reader[1], endpoint, **values) if drawing else url_for(endpoint, **values)


@lru_cache(maxsize=4096, typed=True)
def _link(root: str, endpoint: str, /, **values: Any) -> str:
    return url_for(endpoint, **values)


def _marked(value: object) -> msgspec.msgpack.Ext:
    """Encode what msgspec can't. Markup is tagged, so that equal text never passes for it."""
    if type(value) is Keyed:
        return msgspec.msgpack.Ext(3, value.key)
    if isinstance(value, (Markup, LazyString)):
        return msgspec.msgpack.Ext(int(isinstance(value, Markup)), str(value).encode())
    if value is LEFT_OUT:
        return msgspec.msgpack.Ext(2, b"")
    raise TypeError(f"A cached macro takes plain values, and not {type(value).__name__}.")


_encode = msgspec.msgpack.Encoder(enc_hook=_marked).encode
