"""Alphabetical order for a reader. ICU's collator has no well-kept wheel for Windows."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from partynight.common.spelling import unaccented
from partynight.common.text import fold

_ARABIC = re.compile("[\u0600-\u06ff]")
_CHINESE = re.compile("[\u3400-\u9fff]")
_OWN_SCRIPTS = {"ar": _ARABIC, "zh": _CHINESE}
# Letters such as ß, ø and œ, which have no accent to take off.
_OTHER_LATIN = re.compile("[\u00df-\u024f]")


@lru_cache(maxsize=16_384)
def sort_key(name: str, language: str) -> tuple[bool, str, str]:
    """The reader's own script comes first. Chinese goes by pinyin, and Arabic skips its article."""
    language, letters = language.partition("_")[0], fold(name)
    if language == "es":
        letters = letters.replace("ñ", "n~")
    letters = unicodedata.normalize("NFKC", unaccented(letters))
    is_own = language in _OWN_SCRIPTS and _OWN_SCRIPTS[language].match(letters)
    letters = _OTHER_LATIN.sub(lambda letter: anyascii(letter[0]), letters)
    # The character after its sound keeps those with one surname together.
    letters = _CHINESE.sub(lambda word: f"{anyascii(word[0]).lower()} {word[0]}", letters)
    return not is_own, letters, fold(name)
