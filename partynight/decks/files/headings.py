"""What a column's heading, or a field's name, says about the values under it."""

import re
from collections.abc import Sequence

from partynight.common.text import fold
from partynight.decks.files.markup import DOTS


def _with_plurals(headings: str) -> tuple[str, ...]:
    return tuple(each + plural for each in headings.split() for plural in ("", "s"))


_SURE_WORDS = (
    *_with_plurals("word card term phrase keyword charade"),
    *_with_plurals("palabra palavra mot wort wörter begriff begriffe parola parole"),
    *_with_plurals("词语 单词 词 كلمة الكلمة"),
)
# Any one of these makes a row the header.
WORD_HEADINGS = (*_SURE_WORDS, *_with_plurals("name text"))
# These are words on cards too, so it takes more than one.
_LIKELY_WORDS = _with_plurals("name text title location front prompt item nombre nome nom")
ARTIST_HEADINGS = ("artist", "drawn by")
# What is said about a word, and is no card itself.
_ASIDES = frozenset(
    _with_plurals(
        "id no nr number index key uuid slug url link image img icon emoji picture colour color "
        "category categories genre theme topic type kind tag group deck pack set language lang "
        "level difficulty point score year author source version note comment description "
        "hint clue definition meaning translation example synonym explanation back "
        "role roles taboo tabu forbidden banned illegal prohibited restricted "
        "kategorie categoría categoria catégorie pista hinweis prohibida verboten interdit"
    )
)
# Headings of a sheet that has cards in every column.
_THEMES = frozenset(
    _with_plurals(
        "easy medium hard difficult animal movie film book song food action object thing "
        "people person place sport job noun verb adjective"
    )
)
_OTHERS = frozenset(
    _with_plurals(
        "question answer frage antwort pregunta respuesta réponse reponse pergunta resposta "
        "english spanish french german italian portuguese chinese japanese arabic"
    )
)
# Beside a word's heading, they leave no doubt about the separator.
ALL_HEADINGS = (*WORD_HEADINGS, *ARTIST_HEADINGS, "hint", "clue", "definition", "category")

_LONGEST = 60
_PART = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+")
_NO_WORDS = re.compile(rf"[\d\s!-/:-@–—€£{DOTS}]*+|(?i:true|false)|https?://\S+")


def _parts(heading: str) -> list[str]:
    """The words in `secretWord`, `secret_word` or `Taboo 1`."""
    return [fold(part) for part in _PART.findall(heading[:_LONGEST])]


def is_aside(heading: str) -> bool:
    return not _ASIDES.isdisjoint(_parts(heading))


def is_theme(heading: str) -> bool:
    return fold(heading[:_LONGEST]) in _THEMES


def is_known(heading: str) -> bool:
    known = (_ASIDES, _THEMES, _OTHERS, WORD_HEADINGS, _LIKELY_WORDS)
    parts = _parts(heading)
    are_known = all(any(part in each for each in known) for part in parts)
    return bool(parts) and (are_known or word_rank(heading) > 1)


def are_all_headings(cells: Sequence[str]) -> bool:
    """Whether a line with nothing under it is a header. One word alone, such as "song", is not."""
    filled = [cell for cell in cells if cell]
    are_known = all(is_known(cell) or fold(cell) in ARTIST_HEADINGS for cell in filled)
    return are_known and (len(filled) > 1 or "_" in "".join(filled))


def word_rank(heading: str) -> int:
    """How surely the cards are under this heading, from 0 for no sign of it to 3."""
    parts = _parts(heading)
    if not parts or is_aside(heading):
        return 0
    if len(parts) == 1 and parts[0] in _SURE_WORDS:
        return 3
    if parts[-1].endswith(("word", "words")) or any(part in _SURE_WORDS for part in parts):
        return 2
    return int(parts[-1] in _LIKELY_WORDS)


def is_word(text: str) -> bool:
    """As opposed to a number, a date, a tick or a link."""
    return not _NO_WORDS.fullmatch(text)


def holds_words(values: Sequence[str]) -> bool:
    return bool(values) and 2 * sum(map(is_word, values)) >= len(values)


def keeps_repeating(values: Sequence[str]) -> bool:
    """As categories do."""
    filled = [value for value in values if value]
    return 0 < 2 * len(set(filled)) <= len(filled)
