"""Reading a score from text, the same way in forms, in games and in files.

Babel's `parse_decimal` knows one language's marks at a time, and people mix them.
"""

import re
from decimal import Decimal

from partynight.common.text import fold

LONGEST_SCORE = 1_000

_PLAIN_MARKS = str.maketrans("−–—－＋．。٫，،٬", "----+...,,'", "\u061c\u200e\u200f")
# A currency's sign stays between digits: 1€50 is not 150.
_CURRENCY = r"(?<!\d)[$€£]|[$€£](?!\d)"
_UNITS = re.compile(rf"{_CURRENCY}|(?<=\d) ?(?:pts?|points?|vp|pkt|punkte?|puntos?)\.?$")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,3})?")
_IN_THOUSANDS = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<mark>[., '])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?!(?P=mark))(?P<fraction>[.,]\d+)?"
)
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_SIGN = re.compile(r" ?([+-]) ?")
_BETWEEN_TERMS = re.compile(r"(?<=[^e])(?=[+-])")


def parse_score(text: str, decimal_marks: str, *, allow_sum: bool = False) -> Decimal | None:
    """The number that the text spells, or None. A sum is such as 3+20-5.

    `decimal_marks` matters only to a lone number like 1,234, where any other mark is for thousands.
    """
    if len(text) > LONGEST_SCORE:
        return None
    terms, total = _terms(text) if allow_sum else [plain_score(text)], Decimal(0)
    for term in terms:
        ambiguous = _AMBIGUOUS.fullmatch(term)
        is_decimal = ambiguous and (ambiguous[1] in decimal_marks or len(terms) > 1)
        if not is_decimal and (grouped := _IN_THOUSANDS.fullmatch(term)):
            term = grouped["whole"].replace(grouped["mark"], "") + (grouped["fraction"] or "")
        if not _NUMBER.fullmatch(term):
            return None
        total += Decimal(term.replace(",", "."))
    return total


def ambiguous_marks(text: str) -> set[str]:
    """The marks in a score that could be for decimals or for thousands, as in 1,234."""
    return {match[1] for term in _terms(text) if (match := _AMBIGUOUS.fullmatch(term))}


def plain_score(text: str) -> str:
    """The text in ASCII digits and marks, less its unit and a spreadsheet's leading quote."""
    text = fold(text[:LONGEST_SCORE])
    if not text.isascii():
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text).translate(_PLAIN_MARKS)
    return _UNITS.sub("", text.lstrip("'")).strip()


def _terms(text: str) -> list[str]:
    return _BETWEEN_TERMS.split(_SIGN.sub(r"\1", plain_score(text)))
