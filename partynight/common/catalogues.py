"""Compiling the catalogues. The build runs this file too, so it imports nothing of the app's.

A compiled file is named for a digest of its source, so a stale one is never found.
"""

import hashlib
import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from uuid import uuid4

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

_TEXT_PLACEHOLDER = re.compile(r"%\(\w+\)s")


def compile_all(folder: Path) -> dict[str, bytes]:
    """Each language's compiled catalogue. Only what has changed since the last time is compiled."""
    sources = sorted(folder.glob("*/LC_MESSAGES/messages.po"))
    return {source.parts[-3]: _compiled(source, folder / "compiled") for source in sources}


def _compiled(source: Path, folder: Path) -> bytes:
    language, text = source.parts[-3], source.read_bytes()
    digest = hashlib.sha256(text + Path(__file__).read_bytes()).hexdigest()[:16]
    target = folder / f"{language}-{digest}.mo"
    # Not only a missing file: Windows refuses to open one while another process replaces it.
    with suppress(OSError):
        return target.read_bytes()
    compiled = _compile(text, Locale.parse(language))
    # An installed copy may be read-only, and another process may be doing the same.
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
        for stale in set(folder.glob(f"{language}-*.mo")) - {target}:
            stale.unlink()
        unfinished = folder / f"{uuid4().hex}.tmp"
        try:
            unfinished.write_bytes(compiled)
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    return compiled


def _compile(text: bytes, locale: Locale) -> bytes:
    catalogue = read_po(BytesIO(text))
    for message in [each for each in catalogue if each.id]:
        forms = [message.string] if isinstance(message.string, str) else message.string or [""]
        if not all(forms):
            # Babel would fill in the English forms, to be chosen by this language's plural rule.
            catalogue.delete(message.id, message.context)
        elif locale.text_direction == "rtl":
            isolated = tuple(map(_with_isolates, forms))
            message.string = isolated if message.pluralizable else isolated[0]
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def _with_isolates(sentence: str) -> str:
    """A name or a negative score keeps its own direction, and never sets the sentence's."""
    mark = "\u200f" if _TEXT_PLACEHOLDER.match(sentence) else ""
    return mark + _TEXT_PLACEHOLDER.sub("\u2068\\g<0>\u2069", sentence)
