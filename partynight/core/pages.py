"""What every template can count on: asset addresses and a few filters."""

import base64
import hashlib
import mimetypes
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import segno
from babel.lists import format_list
from flask import Flask
from flask_babel import get_locale
from jinja2 import StrictUndefined
from markupsafe import Markup, escape

from partynight.core.clock import now
from partynight.core.settings import PACKAGE, settings

STATIC = PACKAGE / "static"
HTMX = "vendor/htmx/dist/htmx.min.js"


def init_app(app: Flask) -> None:
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 7 * 24 * 60 * 60
    # Windows' registry can call a script plain text, which browsers then refuse to run.
    for ending, kind in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(kind, ending)
    app.url_defaults(_version_static_files)
    app.jinja_env.filters.update(bdi=bdi, listed=listed, qr=qr)
    app.jinja_env.globals.update(
        get_locale=get_locale, now=now, settings=settings, HTMX=HTMX, htmx_integrity=htmx_integrity
    )


def bdi(text: str) -> Markup:
    """Someone's own text inside a sentence: escaped, and keeping its own direction."""
    return Markup('<bdi dir="auto">{}</bdi>').format(text)


def listed(items: Iterable[str]) -> Markup:
    """Items as a sentence lists them: "Ana, Ben and Cy"."""
    return Markup(format_list([escape(item) for item in items], locale=get_locale()))


@lru_cache(maxsize=256)
def qr(url: str) -> Markup:
    # Not segno.make, which can give a Micro QR that phones don't read.
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, border=3, light="#fff"))


@cache
def htmx_integrity() -> str:
    """The CDN has to send exactly the file that is bundled."""
    digest = hashlib.sha384((STATIC / HTMX).read_bytes()).digest()
    return f"sha384-{base64.b64encode(digest).decode()}"


def _version_static_files(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["v"] = _fingerprint(STATIC / values["filename"])


@cache
def _fingerprint(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:8]
