"""Keeping text that runs one way from scrambling a sentence that runs the other."""

import re

from markupsafe import Markup

# Hebrew, Arabic and their neighbours, and their presentation forms.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def bdi(text: str) -> Markup:
    """Someone's own text inside a sentence: escaped, and keeping its own direction."""
    return Markup('<bdi dir="auto">{}</bdi>').format(text)


def isolated(text: str) -> str:
    """Like `bdi`, for where there can be no markup. Left-to-right text needs nothing."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text
