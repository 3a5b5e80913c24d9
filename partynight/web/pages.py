"""What every template can count on: the language, the settings and a few filters."""

from collections.abc import Iterable, MutableMapping
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import version
from typing import Any

import segno
from babel.lists import format_list
from flask import Flask
from flask.templating import Environment
from flask_babel import get_locale
from jinja2 import FileSystemBytecodeCache, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from partynight.common.spelling import unmarked
from partynight.common.text_width import fit_class
from partynight.settings import settings
from partynight.web.address import is_own_browser
from partynight.web.direction import bdi


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's ChainMap is slow to walk at each import. Flask adds no global once it serves."""
        return {**self.globals, **(d or {})}


class _Compiled(FileSystemBytecodeCache):
    """Compiling a game's templates would delay the first deal after every start."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def init_app(app: Flask) -> None:
    app.jinja_options = {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        # Keep every template, and not an account of which was used last.
        "cache_size": -1,
    }
    # Jinja keeps them in a temporary folder of the user's own, and refuses an unsafe one.
    with suppress(OSError, RuntimeError):
        releases = f"{version('partynight')}-{version('jinja2')}"
        app.jinja_env.bytecode_cache = _Compiled(pattern=f"partynight-{releases}-%s.cache")
    app.jinja_env.filters.update(
        bdi=bdi, fit_class=fit_class, initial=initial, listed=listed, qr=qr
    )
    app.jinja_env.globals.update(
        get_locale=get_locale, is_own_browser=is_own_browser, settings=settings, zip=zip
    )


def initial(name: str) -> str:
    """Its first letter or digit, past any bracket or Arabic's article."""
    return next(filter(str.isalnum, unmarked(name)), name[:1]).upper()[:1]


def listed(items: Iterable[str]) -> Markup:
    """Items as a sentence lists them: "Ana, Ben and Cy"."""
    return Markup(format_list([escape(item) for item in items], locale=get_locale()))


@lru_cache(maxsize=256)
def qr(url: str) -> Markup:
    # Not segno.make, which can give a Micro QR that phones don't read.
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, border=3, light="#fff"))
