"""Files that never change at their address: compressed once, and cached by phones for good."""

import base64
import gzip
import hashlib
import mimetypes
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request

from partynight.settings import PACKAGE

STATIC = PACKAGE / "static"
HTMX = "vendor/htmx/dist/htmx.min.js"
FOR_GOOD = "max-age=31536000, immutable"
COMPRESSIBLE = ("text/", "image/svg+xml")
# A line that holds nothing but a comment.
COMMENT_LINE = re.compile(rb"^ *(//.*|/\*[^*\n]*\*/)$", re.MULTILINE)

# Not the system's table: Windows' registry can call a script plain text, which then won't run.
_kinds = mimetypes.MimeTypes()
_kinds.add_type("text/javascript", ".js")
_kinds.add_type("font/woff2", ".woff2")


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<path:filename>", "static", _static_file)
    app.url_defaults(_version_static_files)
    app.jinja_env.globals.update(HTMX=HTMX, htmx_integrity=htmx_integrity)


def asset(content: bytes, mimetype: str) -> Response:
    """Pages are never compressed, since their length would then hint at their secrets."""
    headers = {
        "Cache-Control": f"public, {FOR_GOOD}",
        "Vary": "Accept-Encoding",
        # For a picture that is opened by itself. It is also shorter than a page's.
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    if mimetype.startswith(COMPRESSIBLE) and request.accept_encodings["gzip"]:
        content, headers["Content-Encoding"] = _compressed(content), "gzip"
    return Response(content, mimetype=mimetype, headers=headers)


@cache
def htmx_integrity() -> str:
    """The CDN has to send exactly the file that is bundled."""
    digest = hashlib.sha384((STATIC / HTMX).read_bytes()).digest()
    return f"sha384-{base64.b64encode(digest).decode()}"


def _static_file(filename: str) -> Response:
    file = _static_files().get(filename) or abort(404)
    # Others' files stay whole, for their notices and htmx's integrity hash.
    is_our_code = file.suffix in (".css", ".js") and not filename.startswith("vendor/")
    content = _without_comments(file) if is_our_code else file.read_bytes()
    return asset(content, _kinds.guess_type(filename)[0] or "application/octet-stream")


@cache
def _without_comments(file: Path) -> bytes:
    """Not a minifier, which would drop the space that older Safaris need in `--night: ;`."""
    return COMMENT_LINE.sub(b"", file.read_bytes())


@cache
def _static_files() -> dict[str, Path]:
    """Each game's own static folder is served as if it were part of the main one."""
    return {
        file.relative_to(folder).as_posix(): file
        for folder in (STATIC, *PACKAGE.glob("games/*/static"))
        for file in filter(Path.is_file, folder.rglob("*"))
    }


@lru_cache(maxsize=256)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _version_static_files(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["v"] = _fingerprint(values["filename"])


@cache
def _fingerprint(filename: str) -> str:
    return hashlib.sha256(_static_files()[filename].read_bytes()).hexdigest()[:8]
