"""Finding a bundled picture for a word."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice

from partynight.common.spelling import unaccented, unmarked
from partynight.common.text import fold
from partynight.pictures.bundled import FOLDER, bundled_names

# fmt: off
_OTHER_WORDS = {
    "auto": "automobile", "bathroom": "bathtub", "bike": "bicycle", "boat": "sailboat",
    "bunny": "rabbit", "cherry": "cherries", "chili": "hot-pepper",
    "clock": "mantelpiece-clock", "computer": "desktop-computer", "couch": "couch-and-lamp",
    "donut": "doughnut", "fire truck": "fire-engine", "fries": "french-fries",
    "gift": "wrapped-gift", "grape": "grapes", "hat": "top-hat", "heart": "red-heart",
    "hen": "chicken", "killer whale": "orca", "knife": "kitchen-knife", "ladybug": "lady-beetle",
    "lock": "locked", "lorry": "delivery-truck", "nurse": "health-worker", "pasta": "spaghetti",
    "peanut": "peanuts", "phone": "mobile-phone", "plane": "airplane", "poo": "pile-of-poo",
    "poop": "pile-of-poo", "pumpkin": "jack-o-lantern", "ruler": "straight-ruler",
    "santa": "santa-claus", "sock": "socks", "squirrel": "chipmunk", "tv": "television",
    "ufo": "flying-saucer", "witch": "woman-mage",
}
# Words with a second common meaning, and near misses. They are offered, but never assumed.
_DOUBTFUL = frozenset({
    "aquarius", "aries", "auto", "bat", "bathroom", "bug", "cancer", "capricorn", "collision",
    "cooking", "cricket", "custard", "customs", "dizzy", "football", "gemini", "guard", "herb",
    "hook", "joker", "label", "ledger", "leo", "libra", "link", "mate", "nurse", "om", "phoenix",
    "pick", "pisces", "pound", "prince", "pumpkin", "ram", "sagittarius", "sake", "scorpio", "seal",
    "squirrel", "taurus", "turkey", "virgo", "wave",
    "banco", "bow", "cool", "horn", "scales", "sweet",
    "avocat", "manga", "peru", "pesca",
    # On a family's card, these are somebody in particular.
    "abuela", "abuelo", "ángel", "grandma", "grandpa", "oma", "opa",
    "ange", "angelo", "mamie", "nonna", "nonno", "papi", "pierre", "vovó", "vovô",
    "奶奶", "宝宝", "爷爷",
    "أمير", "أميرة", "جد", "جدة", "سعيد", "ملاك",
})
# fmt: on
_UNWANTED = re.compile(r"middle-finger|love-hotel|-tone\d$|^.$")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_ARTICLE = re.compile(r"^an? ")
_PLURAL = re.compile(r"(?<=[^s])s$")


class PictureSearch:
    """The bundled pictures by their names in English and in one more language."""

    def __init__(self, language: str, preferred: Mapping[str, str]) -> None:
        """`preferred` maps more words to pictures, and wins where the set's own names differ."""
        english = {name: name for name in sorted(bundled_names())} | _OTHER_WORDS
        sources = (english, _emoji_names(language), preferred)
        found = [
            (_plain(word), name)
            for source in sources
            for word, name in source.items()
            if not _UNWANTED.search(name)
        ]
        self._pictures = dict(sorted(found, key=lambda item: len(item[0])))
        self._by_unmarked = {unmarked(word): word for word, _name in found}
        self._searchable = {word: f" {_searchable(word)} " for word in self._pictures}

    def match(self, text: str) -> str | None:
        """The picture that surely shows this word."""
        word = self._entry(text)
        return self._pictures[word] if word and word not in _DOUBTFUL else None

    def suggest(self, text: str, most: int) -> dict[str, str]:
        """Pictures that might show it, best first, each with what it is called."""
        labels: dict[str, str] = {}
        for word in self._similar(text):
            labels.setdefault(self._pictures[word], word)
        return dict(islice(labels.items(), most))

    def _entry(self, text: str) -> str | None:
        word = _ARTICLE.sub("", _plain(text))
        spellings = (word, _PLURAL.sub("", word))
        exact = (spelling for spelling in spellings if spelling in self._pictures)
        return next(exact, self._by_unmarked.get(unmarked(word)))

    def _similar(self, text: str) -> Iterator[str]:
        if entry := self._entry(text):
            yield entry
        # Accents are slow to type. They only matter for a sure match: a Bar is no Bär.
        typed = _searchable(entry or _plain(text))
        if len(typed) > 1 or _CHINESE.match(typed):
            yield from (word for word, bare in self._searchable.items() if f" {typed} " in bare)
            yield from (word for word, bare in self._searchable.items() if f" {typed}" in bare)


def _plain(text: str) -> str:
    return " ".join(re.sub("[-_.:\ufe0f]", " ", fold(text)).split())


def _searchable(word: str) -> str:
    """Chinese has no spaces, so each of its characters counts as a word."""
    return " ".join(_CHINESE.sub(r" \g<0> ", unaccented(word)).split())


@cache
def _emoji_names(language: str) -> dict[str, str]:
    """Each emoji, and its name in a language, with the name of its picture."""
    import emoji

    emoji.config.load_language(language)
    characters = json.loads((FOLDER / "chars.json").read_bytes())
    names = {}
    for character, about in emoji.EMOJI_DATA.items():
        code = "-".join(f"{ord(part):x}" for part in character if part != "\ufe0f")
        if (picture := characters.get(code)) in bundled_names():
            names[character] = names[about.get(language, character)] = picture
    return names


def search_languages() -> list[str]:
    import emoji  # Its tables take 3 MB, and only the deck editor needs them.

    return list(emoji.LANGUAGES)
