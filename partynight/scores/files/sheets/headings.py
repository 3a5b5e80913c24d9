"""What a heading says: the kind of its column, and whom it is about.

A kind is a `Field`, or a hint that the cells must bear out: `day` may be a date, `numbering` may
number plays or rows, `result` may be any outcome, a `colour` such as red or home names a side, and
`players`, `partner` and `opponent` are players. A `date_part` is a year or a month.
"""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from partynight.common.text import fold
from partynight.scores.files.words import LANGUAGES, cell_words

_LONGEST = 80
_ASIDE = re.compile(r"(?<=.)(?:\(.*\)|\[.*\])")
# Also splits "WrenScore", "WScore" and "team1".
_WORD = re.compile(r"#|\d+|[A-Z]+(?=[A-Z][a-z])|[^\W\d_](?:(?<![a-zß-ÿ])[A-Z]|[^\W\d_A-Z])*")
_POSSESSIVE = re.compile(r"['’]s\b")
_FACTS = ("role", "score", "place", "won", "result")
# In a heading of several words, the first of these decides: "Winner's score" is a score.
_DECIDING = (
    *("ignore", "date_part", "duration", *_FACTS, "winner", "loser", "partner", "opponent"),
    *("player", "players", "side", "colour", "numbering", "note"),
)
_SAYS_NOT_WHOSE = {*_FACTS, "player", "players", "partner", "side", "numbering"}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}


class Heading(Struct, frozen=True):
    text: str
    kind: str = "unknown"
    is_exact: bool = False  # all of it is a known heading, apart from numbers and units
    rank: int = 10_000  # lower for the likelier heading of a kind
    whose: tuple[str, ...] = ()  # its side first: ("red", "2") for "Player 2 red"
    name: str = ""  # "Ana" for "Ana's score"
    has_side: bool = False  # such as red or home
    is_id: bool = False  # of a player, as in "winner_id"

    @property
    def unlikeliness(self) -> tuple[int, int]:
        """A sort key among headings of one kind: "Score" comes before "Total" and "Bird score"."""
        return len(self.whose), self.rank

    @property
    def is_phrase(self) -> bool:
        """Whether it is such as "Tiles left" or "Bet (€)", unlike "Ana Li" and "Ana's VP"."""
        first, *rest = self.text.split() or [""]
        goes_on = bool(rest) and (self.kind in _FACTS or (first.istitle() and rest[-1].islower()))
        has_unit = any(sign in self.text for sign in "$€£%°#?")
        return (goes_on or has_unit) and not _POSSESSIVE.search(self.text)

    @property
    def labels(self) -> set[str]:
        """What a winner cell may call the seat under this heading."""
        if not self.whose:
            return set()
        side, prefixes = self.whose[0], ("", "p", "player", "player ", "team", "team ")
        return {fold(self.text), side[0], f"{side} win", *(each + side for each in prefixes)}

    @property
    def could_be_a_name(self) -> bool:
        return self.text.isalpha() and fold(self.text) in _NAMES


@lru_cache(maxsize=8192)
def heading_of(text: str) -> Heading:
    if len(text) > _LONGEST:
        return Heading(text, name=text)
    name = _POSSESSIVE.sub("", text)
    words = [(word, _kind_of_word(word)) for word in _WORD.findall(name)]
    kinds = {kind for _word, kind in words}
    kind, rank = _KINDS.get(key := _key(text), ("", 10_000))
    if not kind:
        kind = next((each for each in _DECIDING if each in kinds), "unknown")
    for word in (word for word, of_word in words if of_word in _FACTS):
        name = name.replace(word, "")
    name = name.strip(" _-.:()[]") if kind in _FACTS else text
    is_id = kind in ("player", "winner", "loser") and words[-1][0].lower() == "id"
    is_exact, has_side = key in _KINDS or is_id, "colour" in kinds
    return Heading(text, kind, is_exact, rank, _whose(words), name or text, has_side, is_id)


def is_summary(label: str) -> bool:
    return len(label) <= _LONGEST and _key(label) in _SUMMARIES


def _kind_of_word(word: str) -> str:
    is_name = fold(word) in _NAMES and fold(word) not in ("win", "won", "p", "tore")
    return "" if is_name else _KINDS.get(_key(word), ("", 0))[0]


def _whose(words: list[tuple[str, str]]) -> tuple[str, ...]:
    sides: list[str] = []
    others: list[str] = []
    for (word, kind), (_, before) in zip(words, [("", ""), *words], strict=False):
        if kind in ("winner", "loser", "opponent"):
            sides.append(kind)
        elif kind not in _SAYS_NOT_WHOSE:
            is_side = kind == "colour" or before == "side"
            (sides if is_side else others).append(_NUMBERS.get(fold(word), fold(word)))
    return (*sides, *others)


@lru_cache(maxsize=8192)
def _key(text: str) -> str:
    plain = unicodedata.normalize("NFKD", _ASIDE.sub("", fold(text)))
    return re.sub(r"[^\w#]|[\d_]", "", plain)


_NAMES = cell_words("names")
_SUMMARIES = frozenset(map(_key, cell_words("total")))
_ALL = [
    (_key(heading), kind)
    for language in LANGUAGES.values()
    for kind, headings in language["headings"].items()
    for heading in headings.split(", ")
]
# Reversed, so that a word of two languages has its meaning in the earlier.
_KINDS = {key: (kind, rank) for rank, (key, kind) in reversed([*enumerate(_ALL)])}
