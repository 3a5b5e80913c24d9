"""Scores, places and ticks, as people write them."""

import re
from collections.abc import Collection
from functools import lru_cache

from partynight.common.numbers import LONGEST_SCORE, ambiguous_marks, parse_score, plain_score
from partynight.scores.files.limits import FINEST_SCORE, LARGEST_SCORE, LAST_PLACE
from partynight.scores.files.names import folded
from partynight.scores.files.readings import DecimalMark
from partynight.scores.files.words import LANGUAGES, cell_words

BLANKS = frozenset(["", "-", "--", "---", "–", "—", "/", ".", "n/a", "na", "null", "dnp"])
TICKS = frozenset(["x", "✓", "✔", "✔\ufe0f", "✅", "☑"])
_DASHES = ("-", "–", ":", " - ", " – ")
# Results as chess players write them: "1-0", "0-1" and "½-½".
SEAT_WON = [{f"1{dash}0" for dash in _DASHES}, {f"0{dash}1" for dash in _DASHES}]
_HALVES = ("½", "1/2", "0.5", "0,5")
_HALF_EACH = {half + dash + half for half in _HALVES for dash in _DASHES}
DRAWS = cell_words("draw") | {*_HALVES, *_HALF_EACH}

_YES = cell_words("yes") | TICKS | {"1", "1.0", "1,0", "*", "🏆", "👑", "⭐", "🥇"}
_NO = cell_words("no") | BLANKS | DRAWS | {"0", "0.0", "0,0", "✗", "❌", "☐"}
_SEVERAL = re.compile(r"\d{1,6}(?:(?:, | ?[-–:x;/] ?)\d{1,6})+")
_PAIR = re.compile(r"(\d{1,6}) ?[-–:x] ?(\d{1,6})(?:\(\d+\))?(?:[,;/ ]+|$)")
_PLACE = re.compile(
    r"(?:[#=t第]|t-|platz )?(\d{1,4})(?:[.,]0+|\.? ?(?:st|nd|rd|th|er|re|e|ème|o|[º°ª名]))?\.?"
    r"(?: ?(?:=|place|platz|lugar|puesto|posto|\(tied?\)))?"
)
_PLACE_WORDS = {"winner": 1, "runner up": 2, "runner-up": 2, "🥇": 1, "🥈": 2, "🥉": 3} | {
    folded(word): place
    for language in LANGUAGES.values()
    for place, word in enumerate(language["cells"]["places"].split(", "), 1)
}

_OPERATORS = "+-−–*×/÷"


def score_of(text: str, decimal_marks: str = ".") -> float | None:
    """The number in the text, if any. In "1,234", a mark that is not decimal marks thousands."""
    return _score(text, decimal_marks, False) if len(text) <= LONGEST_SCORE else None


def sum_of(text: str, decimal_marks: str) -> float | None:
    """Like `score_of`, for apps that let a score be typed as "3+20-5", or left as "3+20+"."""
    text = text.rstrip(_OPERATORS + " ")
    return _score(text, decimal_marks, True) if len(text) <= LONGEST_SCORE else None


def is_open_sum(text: str) -> bool:
    return text.rstrip(" ").endswith(tuple(_OPERATORS))


def plausible_place(place: int | None) -> int | None:
    return place if 0 < (place or 0) <= LAST_PLACE else None


def plausible(score: float | None) -> float | None:
    """The score, or None if it is absurdly large, infinite or NaN."""
    if score is None or not abs(score) < LARGEST_SCORE:
        return None
    # A spreadsheet makes 0.1 + 0.2 - 0.3 into 5.6e-17, which must tie with 0.
    return 0.0 if 0 < abs(score) < FINEST_SCORE else score


def reads_either_way(text: str) -> bool:
    return score_of(text) is not None and bool(ambiguous_marks(text))


def guess_decimal_mark(scores: Collection[str], usual: DecimalMark) -> DecimalMark:
    """The mark that other scores show to be the decimal one, or else the likelier."""
    shown = {mark for text in scores if (mark := _decimal_mark_in(text))}
    if len(shown) == 1:
        return shown.pop()
    # Beside 980, 1.234 is over a thousand.
    doubtful = {mark for text in filter(reads_either_way, scores) for mark in ambiguous_marks(text)}
    if len(doubtful) == 1 and any(re.fullmatch(r"\d{3}", plain_score(text)) for text in scores):
        return "," if "." in doubtful else "."
    return usual


def place_of(text: str) -> int | None:
    match = _PLACE.fullmatch(folded(text))
    return int(match[1]) if match else _PLACE_WORDS.get(folded(text).removesuffix(" place"))


def scores_of(text: str) -> list[float]:
    """The scores in "3-1" or "9, 4, 7". Of sets, as in "11-5, 8-11, 11-9", how many each won."""
    if len(text) > LONGEST_SCORE or text in _HALF_EACH:
        return [0.5, 0.5] if text in _HALF_EACH else []
    sets = [] if _PAIR.sub("", text) else [(int(a), int(b)) for a, b in _PAIR.findall(text)]
    if len(sets) > 1:
        return [sum(a > b for a, b in sets), sum(b > a for a, b in sets)]
    several = _SEVERAL.match(text) if sets else _SEVERAL.fullmatch(text)
    return [float(score) for score in re.findall(r"\d+", several[0])] if several else []


def flag_of(text: str) -> bool | None:
    """Whether the text says yes, or None if it says neither yes nor no."""
    word = folded(text).removesuffix("!")
    return False if word in _NO else True if word in _YES else None


def is_flag(text: str) -> bool:
    return flag_of(text) is not None


def is_number(text: str) -> bool:
    return score_of(text) is not None


@lru_cache(maxsize=8192)
def _score(text: str, decimal_marks: str, allow_sum: bool) -> float | None:
    text = re.sub(r"^(\d*) ?½$", r"0\1.5", text)
    score = parse_score(text, decimal_marks, allow_sum=allow_sum)
    return None if score is None else plausible(float(score))


def _decimal_mark_in(text: str) -> DecimalMark | None:
    text = plain_score(text)
    last = max(".,", key=text.rfind)
    if last not in text or score_of(text) is None or ambiguous_marks(text):
        return None
    if text.count(last) > 1:  # A mark that repeats is between thousands.
        return "," if last == "." else "."
    return "." if last == "." else ","
