"""The words of score sheets in every language, from words.toml."""

import tomllib
from importlib.resources import files

from partynight.common.text import fold

LANGUAGES: dict[str, dict[str, dict[str, str]]] = tomllib.loads(
    files("partynight.scores.files").joinpath("words.toml").read_text(encoding="utf-8")
)


def cell_words(meaning: str) -> frozenset[str]:
    lists = (language["cells"].get(meaning) for language in LANGUAGES.values())
    return frozenset(fold(word) for words in lists if words for word in words.split(", "))
