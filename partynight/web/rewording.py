"""Other words and pictures for a whole screen, such as gentler ones for children.

A phrase is swapped in the English sentence before that is looked up, so each reworded sentence is
translated whole, like any other.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from markupsafe import Markup

PLACEHOLDER = r"%\(\w+\)\w"


class Rewording:
    def __init__(self, key: str, phrases: Mapping[str, str], pictures: Mapping[str, str]) -> None:
        self.key, self.pictures = key, pictures
        self.phrases = {_capitalised(old): _capitalised(new) for old, new in phrases.items()}
        self.phrases |= phrases
        longest_first = "|".join(map(re.escape, sorted(self.phrases, key=len, reverse=True)))
        self._pattern = re.compile(rf"{PLACEHOLDER}|\b(?:{longest_first})\b")
        self.sentence = lru_cache(maxsize=4096)(self._sentence)

    def _sentence(self, english: str) -> str:
        return self._pattern.sub(lambda found: self.phrases.get(found[0], found[0]), english)


_current: ContextVar[Rewording | None] = ContextVar("rewording", default=None)


def current_rewording() -> Rewording | None:
    return _current.get()


@contextmanager
def using(rewording: Rewording | None) -> Iterator[None]:
    outside = _current.set(rewording)
    try:
        yield
    finally:
        _current.reset(outside)


def reworded(rewording: Rewording | None, caller: Callable[[], Markup]) -> Markup:
    """For a part of a template: `{% call reworded(rewording) %}`."""
    with using(rewording):
        return caller()


def _capitalised(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]
