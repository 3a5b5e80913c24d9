"""Names of players and games: how they compare, and how a cell lists several."""

import re
from functools import lru_cache

from partynight.common.marking import N_
from partynight.common.text import fold, fold_case, numbered, tidy
from partynight.files.messages import Message, Unreadable, excerpt
from partynight.scores.files.limits import DIFFERENT_NAMES, PLAYERS_IN_A_PLAY, TOO_MANY_NAMES
from partynight.scores.files.readings import UnusablePlay, listed

ANONYMOUS = "Anonymous player"
VERSUS = re.compile(r" (?:vs?\.?|versus) ", re.IGNORECASE)

# Normalising is slow on a huge text, and could never make that one a name.
_LONGEST_TIDIED = 1_000
_BETWEEN_NAMES = re.compile(r"[,;/&+|，、،]|(?<!\S)(?:(?i:and|und|vs\.?)(?!\S)|(?:y|e|et|و)(?=\s))")
_SCORED = re.compile(
    r"([^\W\d][^,;/&|():=\n]{0,60}?)(?: ?[(:=] ?| )([-+−]?\d+(?:[.,]\d+)?)\)?"
    r"(?:\s*[,;/&|\n]\s*(?:and )?| and | vs\.? | - |$)"
)
_NAMESAKES = N_("Some players share a name, so the later ones were numbered: %(names)s.")
_TOO_LONG = N_("“%(text)s” is longer than %(limit)s characters. Shorten it.")

_fold = lru_cache(maxsize=8192)(fold)
_fold_case = lru_cache(maxsize=8192)(fold_case)


class Spellings:
    """Gives each name in the spelling in which it was first seen.

    In partynight's own exports, names are `exact`: a group from 0.1.0 can have two players whose
    names differ only in a curly apostrophe.
    """

    def __init__(self, limit: int, *, exact: bool = False) -> None:
        self._limit, self._fold = limit, _fold_case if exact else _fold
        self._first: dict[str, str] = {}

    def of(self, text: str) -> str:
        key = self._fold(text) if len(text) <= _LONGEST_TIDIED else text
        if key not in self._first:
            name = tidy(text) if len(text) <= _LONGEST_TIDIED else text
            if len(name) > self._limit:
                raise UnusablePlay(_TOO_LONG, text=excerpt(name), limit=self._limit)
            if len(self._first) == DIFFERENT_NAMES:
                raise Unreadable(TOO_MANY_NAMES)
            self._first[key] = name
        return self._first[key]


class Namesakes:
    """Tells different people with one name apart: a later one becomes "Name (2)"."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def add(self, name: str) -> str:
        key, unique = folded(name), name
        while key and folded(unique) in self._counts:
            self._counts[key] += 1
            unique = numbered(name.strip(), self._counts[key])
        self._counts[folded(unique)] = 1
        return unique


def namesakes_note(renamed: list[str]) -> Message:
    return Message(_NAMESAKES, {"names": listed(renamed)})


def folded(text: str) -> str:
    """`fold`, made quick for the few names that a history repeats in every row."""
    return _fold(text) if len(text) <= _LONGEST_TIDIED else text


def scored_names(cell: str) -> list[tuple[str, str]]:
    """Each name and score in "Ana (61), Ben (48)". Empty unless that is all that the cell has."""
    found, end = list[tuple[str, str]](), 0
    while len(found) <= PLAYERS_IN_A_PLAY and (match := _SCORED.match(cell, end)):
        found.append((match[1].rstrip(" -–"), match[2]))
        end = match.end()
    return found if end == len(cell) else []


def split_names(cell: str) -> list[str]:
    # Enough splits to show that a list is too long, even with ", and" between all its names.
    most = 2 * PLAYERS_IN_A_PLAY + 2
    names = _BETWEEN_NAMES.split(cell, most)
    # Beside other separators, a line break only wraps the text.
    names = names if len(names) > 1 else cell.split("\n", most)
    return list(filter(None, map(str.strip, names)))
