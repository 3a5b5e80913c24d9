"""How wide a word is in the app's typeface, so that a page can make it fit with no script."""

import re
import unicodedata
from math import ceil

# The range of the fit-N classes in parts.css.
NARROWEST, WIDEST = 4, 16

# In ems, in bold Nunito, rounded up.
_WIDTHS = (
    dict.fromkeys("ijlI'.,! ", 0.34)
    | dict.fromkeys("frtJ-", 0.44)
    | dict.fromkeys("aecsvyz", 0.56)
    | dict.fromkeys("mwM", 0.9)
    | {"W": 1.12}
)
# A line may end at a space, after a hyphen, and between Chinese or Japanese characters.
_BREAKS = re.compile(r"\s|(?<=-)|(?<=[\u3040-\u30ff\u4e00-\u9fff])")


def fit_class(text: str, one_line: bool = False) -> str:
    """The CSS class that tells how many ems the text's longest word takes, or all of it."""
    ems = _width(text) if one_line else max(map(_width, _BREAKS.split(text)))
    return f"fit-{min(max(ceil(ems), NARROWEST), WIDEST)}"


def _width(word: str) -> float:
    return sum(map(_letter_width, unicodedata.normalize("NFD", word)))


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.2
    return _WIDTHS.get(letter, 0.8 if letter.isupper() else 0.62 if letter.isascii() else 0.7)
