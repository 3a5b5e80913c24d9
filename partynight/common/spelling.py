"""Looser comparisons than `fold`, for words that people type from memory. No result is stored."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from partynight.common.text import fold, fold_case

_ACCENT = re.compile("[\u0300-\u036f]")
# Vowel marks, the stroke that stretches a word, and hamza, which NFKD takes off its letter.
_ARABIC_MARK = re.compile("[\u0621\u0640\u064b-\u065f\u0670]")
# Alef wasla, teh marbuta and alef maksura, which are often typed as alef, heh and yeh.
_ARABIC_LETTERS = str.maketrans("\u0671\u0629\u0649", "\u0627\u0647\u064a")
# Repeated, since a word that has lost its hamza may itself start with the article's letters.
_ARABIC_ARTICLE = re.compile(r"\b(\u0627\u0644)+(?=\w\w)")
_SILENT = re.compile(r"""[-\s.,!?¡¿'"·\u3001\u3002\u060c\u061f]""")
_ASIDE = re.compile(r"\(.*\)")


def unmarked(text: str) -> str:
    """Folded, and without what writers of Arabic add or leave out at will. Accents stay."""
    letters = _ARABIC_MARK.sub("", unicodedata.normalize("NFKD", fold(text)))
    return unicodedata.normalize("NFC", _ARABIC_ARTICLE.sub("", letters.translate(_ARABIC_LETTERS)))


def unaccented(text: str) -> str:
    """Like `unmarked`, and without accents too."""
    letters = unicodedata.normalize("NFD", unmarked(text))
    return unicodedata.normalize("NFC", _ACCENT.sub("", letters))


def as_spoken(text: str) -> str:
    """Like `unmarked`, and without spaces or punctuation, so that "Hot dog!" is "hotdog"."""
    return _SILENT.sub("", unmarked(text)) or fold(text)


def guess_key(text: str) -> str:
    """Equal for a card's word and a right guess, which may skip accents and a note in brackets."""
    return as_spoken(unaccented(_ASIDE.sub("", text)) or text)


def search_pattern(typed: str) -> str:
    """Finds the text in a folded name, whatever its accents and marks, in Python and PostgreSQL."""
    marks = f"{_ARABIC_MARK.pattern}*"
    article = f"\u0627{marks}\u0644{marks}"

    def pattern_of(letter: str) -> str:
        # Names such as Abd Allah are written with or without a space before the article.
        if letter == " ":
            return f"( | ?{article})"
        space = " ?" if letter == "\u0627" else ""
        return f"{space}[{re.escape(_spellings().get(letter, letter))}]{marks}"

    exact = {re.escape(fold(typed)), re.escape(fold_case(typed))}
    return "|".join(filter(None, ("".join(map(pattern_of, unaccented(typed))), *sorted(exact))))


@cache
def _spellings() -> dict[str, str]:
    """Each plain letter, with all that `unaccented` turns into it."""
    found: dict[str, str] = defaultdict(str)
    for code in (*range(0x20, 0x700), *range(0x1E00, 0x2020), *range(0xFF01, 0xFF5F)):
        found[unaccented(chr(code))] += chr(code)
    return dict(found)
