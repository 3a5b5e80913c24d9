"""Jinja, tuned. One move draws a stage for every phone, and that is most of the server's work."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

import msgspec
from flask import Flask, g, request
from flask.templating import Environment
from flask_babel import get_locale, get_translations
from jinja2.runtime import Context, Macro
from markupsafe import Markup

MOST_REMEMBERED = 512


def init_app(app: Flask) -> None:
    """Call after Flask-Babel is set up, whose `_` this replaces."""
    app.jinja_env.globals.update(_=_translated, url_for=_remembering_urls(app))
    app.jinja_env.filters["remembered"] = remembered


class _Context(Context):
    def call(self, called: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Jinja inspects each callable anew, to find what it wants passed. These we know."""
        if type(called) is not Macro and type(called) is not _Remembered:
            return super().call(called, *args, **kwargs)
        kwargs.pop("_loop_vars", None)
        kwargs.pop("_block_vars", None)
        return called(self.eval_ctx, *args, **kwargs)


class QuickEnvironment(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's ChainMap is walked for every import. No global is added after the start."""
        return {**self.globals, **(d or {})}


def remembered(macro: Macro) -> "_Remembered":
    """`{% set name = name | remembered %}` draws a macro once for all who pass it equal values.

    A macro sees only its arguments, so nobody gets what was drawn from another's secrets.
    It must not read the clock. What holds a form is never kept: the token is one phone's own.
    """
    return _Remembered(macro)


class _Remembered:
    def __init__(self, macro: Macro) -> None:
        self._macro = macro
        self._drawn: dict[tuple[object, bytes], str] = {}

    def __call__(self, evaluation: Any, /, *args: Any, **kwargs: Any) -> str:
        try:
            key = (_reader(), _encode((args, kwargs)))
        except TypeError:
            # A database row can change without looking different.
            return self._macro(evaluation, *args, **kwargs)
        html = self._drawn.get(key)
        if html is None:
            html = self._macro(evaluation, *args, **kwargs)
            if len(self._drawn) >= MOST_REMEMBERED:
                self._drawn.clear()
            if "csrf_token" not in html:
                self._drawn[key] = html
        return html


_encode = msgspec.msgpack.Encoder().encode


def _reader() -> tuple[str, str | None]:
    """The language, and a TV's key, which is in the addresses of its pictures."""
    try:
        reader: tuple[str, str | None] = g.reader
    except AttributeError:
        reader = g.reader = str(get_locale()), (request.view_args or {}).get("key")
    return reader


def _translated(message: str, /, **values: object) -> Markup:
    sentence = _sentence(_reader()[0], message)
    return sentence % values if values or "%" in sentence else sentence


@lru_cache(maxsize=8192)
def _sentence(language: str, message: str) -> Markup:
    return Markup(get_translations().gettext(message))


def _remembering_urls(app: Flask) -> Callable[..., str]:
    built = lru_cache(maxsize=4096, typed=True)(app.url_for)

    def url_for(endpoint: str, /, **values: Any) -> str:
        # Elsewhere, a link may take values from the request that it is drawn in.
        on_stage = request.blueprint in ("stage", "tv") and not endpoint.startswith(".")
        return (built if on_stage else app.url_for)(endpoint, **values)

    return url_for
