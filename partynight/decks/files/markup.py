"""What lists and flash cards put around a word: bullets, Markdown, HTML and Anki's marks."""

import html
import re

# The last two are what Word's bullets become when they are pasted.
DOTS = "•◦▪▫‣⁃●○■□☐☑☒✓✔➢➤►·\uf0b7\uf0a7"

_LETTER = r"(?=[^\W\d])"
_DASH = rf"[-–—*+>](?:\s|$)|-{_LETTER}"
_NUMBER = rf"\(?\d{{1,5}}[.)、](?:\s|{_LETTER})"
_TICK_BOX = r"\[[ xX]\]"
_BULLET = re.compile(rf"(?:[{DOTS}]|{_DASH}|{_NUMBER}|{_TICK_BOX})\s*(?:{_TICK_BOX}\s*)?")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(?! )([^*_`]+)(?<! )\1")
# A lone star or underscore inside a text is more likely part of it.
_STRONG = re.compile(r"(?<![\w*])(\*\*|__|~~|`)(?! )([^*_~`]{1,200})(?<! )\1(?![\w*])")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()]{0,999}\)")
_ESCAPE = re.compile(r"\\([*_#.!\[\]()-])")

_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_CLOZE = re.compile(r"\{\{c[\d,]+::([^{}]{0,999})\}\}")
_CLOZE_DEPTH = 3  # One may stand inside another.
_BREAK = re.compile(r"</?(?:br|div|p|li|hr|td|tr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<[/!]?[A-Za-z-][^<>]*>")
_SURELY_HTML = re.compile(
    r"</[a-z]+>|<(?:br|img)\b|&(?:[a-z]{2,6}|#x?\w+);|\[sound:|\{\{c\d+::", re.I
)
# A longer text fits no card, and Python refuses an entity with thousands of digits.
_LONGEST_ESCAPED = 2_000


def has_bullet(text: str) -> bool:
    return bool(_BULLET.match(text))


def drop_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def drop_markdown(text: str) -> str:
    """Take off links, bold and code, and italics around the whole text, which M*A*S*H lacks."""
    if len(text) > _LONGEST_ESCAPED:
        return text
    text = _STRONG.sub(r"\2", _LINK.sub(r"\1", text))
    emphasis = _EMPHASIS.fullmatch(text)
    return _ESCAPE.sub(r"\1", emphasis[2] if emphasis else text)


def looks_like_html(text: str) -> bool:
    return bool(_SURELY_HTML.search(text))


def strip_anki_marks(text: str) -> str:
    """Drop sounds, and keep only the answer of a cloze such as `{{c1::owl::a bird}}`."""
    text = _SOUND.sub(" ", text)
    for _ in range(_CLOZE_DEPTH):
        text = _CLOZE.sub(lambda cloze: cloze[1].partition("::")[0], text)
    return text


def strip_html(text: str) -> str:
    plain = _TAG.sub("", _BREAK.sub(" ", strip_anki_marks(text)))
    return html.unescape(plain) if len(plain) < _LONGEST_ESCAPED else plain
