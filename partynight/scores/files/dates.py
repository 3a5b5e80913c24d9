"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache

from babel.dates import get_day_names, get_month_names

from partynight.common.text import fold
from partynight.scores.files.limits import YEARS
from partynight.scores.files.readings import DateOrder

ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")

_LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt", "sv", "da", "zh_Hans", "ar", "ar_SY")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "er", "º")
_FILLERS = ("of", "the", "at", "de", "del", "den", "um", "às", "à")
_OTHER_WEEKDAYS = ("tues", "weds", "thur", "thurs")
_PERIODS = ("上午", "下午", "晚上", "ص", "م")
_SHORT_MONTHS = get_month_names("abbreviated", locale="en")
_LONGEST = 80
_TIME = re.compile(
    r"t?(?<!\d)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.? ?m\.?|uhr|h)?"
    r" ?(?:z|utc|gmt|[a-z]{1,2}[sde]t)?(?:[+-]\d\d(?::?\d\d)?)?"
    r"|(?<= )\d{1,2}(?:\.\d\d)? ?(?:[ap]m|uhr)\b|(?<= )\d{1,2}h(?:\d\d)?\b|\(.*\)$"
)
# After a whole date, a time may be written in any way.
_TRAILING_TIME = re.compile(r"^(\d+[-./]\d+[-./]\d+),?[ t_]\d{1,2}[-.]?\d\d.*")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:[t_ -]?\d{4}(?:\d\d)?z?)?")
# Seconds or milliseconds since 1970, in the years 2001 to 2033.
_UNIX = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
# Spreadsheets count days. These counts are the years 1982 to 2091; others are more likely scores.
_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d+)?")
_DAY_ZERO = date(1899, 12, 30)


def date_of(text: str, order: DateOrder = "dmy") -> date | None:
    """The day as written: a time and its zone are dropped. `order` is for dates like 3/4/26."""
    return _date(text, order) if len(text) <= _LONGEST else None


def certain_date(text: str) -> date | None:
    """The date, or None if day and month could be swapped. Nobody is asked about an export."""
    return None if depends_on_order(text) else date_of(text)


def is_date(text: str) -> bool:
    return any(date_of(text, order) for order in ORDERS)


def is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and int(text) in YEARS


def depends_on_order(text: str) -> bool:
    return date_of(text, "dmy") != date_of(text, "mdy")


def settled_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that some of these dates demand, unless others demand the opposite."""
    fits = ([order for order in ORDERS if date_of(text, order)] for text in texts)
    demanded = {orders[0] for orders in fits if len(orders) == 1}
    return demanded.pop() if len(demanded) == 1 else None


@lru_cache(maxsize=8192)
def _date(text: str, order: DateOrder) -> date | None:
    text = _TIME.sub(" ", _TRAILING_TIME.sub(r"\1", fold(text))).strip("' ")
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC).date()
    if serial := _SERIAL.fullmatch(text):
        return _DAY_ZERO + timedelta(days=int(serial[1]))
    if compact := _COMPACT.fullmatch(text):
        return _build(*compact.groups())
    # Some months' names are two words, or would lose their 月 below.
    text = _long_months().sub(lambda name: f" {_SHORT_MONTHS[_months()[name[0]]].lower()} ", text)
    numbers = re.findall(r"\d+", text)
    words = re.findall(r"[^\W\d_年月日]+", text)
    # The last, because in Spanish "mar" is also Tuesday.
    if len(numbers) == 2 and (month := next((w for w in words[::-1] if w in _months()), None)):
        words.remove(month)
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        numbers, order = [day, str(_months()[month]), year], "dmy"
    if len(numbers) != 3 or not _other_words().issuperset(words):
        return None
    first, second, third = numbers
    if len(first) == 4:
        return _build(first, second, third)
    return _build(third, second, first) if order == "dmy" else _build(third, first, second)


def _build(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 1900 if number >= 69 else 2000  # as strptime does
    try:
        return date(number, int(month), int(day)) if number in YEARS else None
    except (ValueError, OverflowError):
        return None


@cache
def _months() -> dict[str, int]:
    names = {
        fold(name).rstrip("."): number
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    }
    # Excel's German March, in its two spellings.
    return names | {"mrz": 3, "mär": 3, "sept": 9}


@cache
def _long_months() -> re.Pattern[str]:
    names = [name for name in _months() if " " in name or (name.isalpha() and "月" in name)]
    return re.compile("|".join(sorted(names, key=len, reverse=True)))


@cache
def _other_words() -> frozenset[str]:
    weekdays = (
        word
        for language in _LANGUAGES
        for width in ("wide", "abbreviated", "short")
        for name in get_day_names(width, locale=language).values()
        for word in re.findall(r"[^\W日]+", fold(name))
    )
    return frozenset([*weekdays, *_OTHER_WEEKDAYS, *_PERIODS, *_ORDINAL_ENDINGS, *_FILLERS])
