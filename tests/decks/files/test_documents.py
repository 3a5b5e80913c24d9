"""Word lists in JSON and YAML."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from partynight.common.text import fold, tidy
from partynight.decks.files.reader import read_deck
from partynight.files.messages import Unreadable
from tests.decks.files.test_lists import cases, words

CARDS = ["owl", "fire engine", "cat"]
ASIDES = ["a", "b", "c", "d"]


def records(field, **others):
    return [{**others, field: card} for card in CARDS]


@pytest.mark.parametrize(
    "tree",
    cases(
        words=CARDS,
        wrapped={"name": "Ours", "version": 2, "items": CARDS},
        categories={"easy": CARDS[:1], "hard": CARDS[1:]},
        categories_named_like_fields={
            "Colours": ["owl"],
            "Phrases": ["fire engine"],
            "Film": ["cat"],
        },
        words_beside_categories={"categories": ["Birds", "Cars"], "words": CARDS},
        pairs={"sets": [{"name": "Ours", "icon": "x", "pairs": [CARDS[:2], CARDS[2:]]}]},
        words_in_named_sets=[{"name": "A", "words": CARDS[:2]}, {"name": "B", "words": ["cat"]}],
        records={"data": {"deck": records("word", id=1, category="Pets", forb=ASIDES)}},
        unknown_field=records("Ding", Art="Pets"),
        field_that_ends_in_word=records("secretWord", bannedWords=ASIDES),
        places_with_roles={"locations": records("title", roles=ASIDES)},
        keys_with_lists={card: [f"{card} a", f"{card} b"] for card in CARDS},
        keys_with_definitions={card: f"about {card}" for card in CARDS},
        keys_with_records={card: {"roles": ASIDES, "size": card * 2} for card in CARDS},
        numbered=dict(zip("123", CARDS, strict=True)),
    ),
)
def test_shapes(tree):
    for text in (json.dumps(tree), json.dumps(tree, indent="\t")):
        assert words(text) == words(text.encode("utf-16")) == CARDS
    if tree != {card: f"about {card}" for card in CARDS}:
        assert words(yaml.safe_dump(tree, sort_keys=False).replace("\n", "\r\n")) == CARDS


@pytest.mark.parametrize(
    "text",
    cases(
        from_a_program="// Ours\nconst words = [\n  'owl', // wise\n  'fire engine', 'cat',\n];",
        several_lists="easy = [\n  # Birds\n  'owl',\n]\n# More\nhard = ['fire engine', 'cat']",
        a_record_on_each_line='{"word": "owl"}\n{"word": "fire engine"}\n{"word": "cat"}\n',
        several_documents="---\n- word: owl\n---\n- word: fire engine\n- word: cat\n",
        an_alias="hint: &bird owl\nwords: [*bird, fire engine, cat, null]",
        a_tag="words:\n  - !!python/name:os.getcwd owl\n  - fire engine\n  - cat",
    ),
)
def test_spellings(text):
    assert words(text) == CARDS


def test_yaml_turns_no_word_into_something_else():
    text = "words:\n  - no\n  - 007\n  - Alien: Resurrection\n  - 12:30"
    assert words(text) == ["no", "007", "Alien: Resurrection", "12:30"]


def test_the_field_is_told_and_can_be_changed():
    text = "- front: Eule\n  back: owl\n- front: Eule\n  back: cat\n- front: Kuh\n  back: cow"
    reading = read_deck("", text)
    assert reading.alternatives.columns == ("front: Eule", "back: owl")
    assert "“front: Eule”" in str(reading.notes[0])
    assert [each.line for each in reading.skipped] == [3]
    assert read_deck("", text, reading.used) == reading
    assert words(text, column=1) == ["owl", "cat", "cow"]


def test_aliases_are_not_multiplied():
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 25)]
    assert words("\n".join(["l0: &l0 [owl, cat]", *levels])) == ["owl", "cat"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n"owl"\n"cat"]', "Line 3 of this JSON"),
        ('{"words": ["owl", "ca', "Line 1 of this JSON"),
        ("- word: owl\n  hint: a\n word: cat", "Line 3 of this JSON or YAML"),
        ('["\\ud800"]', "damaged"),
        ('{"a":' * 100_000, "nested too deeply"),
        (json.dumps([f"word {number}" for number in range(10_001)]), "10,000 cards"),
        ("[]", "no cards"),
    ],
    ids=["comma", "cut", "indent", "surrogate", "deep", "long", "empty"],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        words(text)


texts = st.text(st.characters(categories=["L", "N", "P", "So", "Zs"], exclude_characters="<&[{"))


@settings(max_examples=40, deadline=None, database=None, derandomize=True)
@given(st.lists(texts.map(lambda text: tidy(f"a{text[:20]}")), min_size=1, unique_by=fold))
def test_any_words_come_back(cards):
    tree = {"cards": [{"id": number, "word": card} for number, card in enumerate(cards)]}
    assert words(json.dumps(tree)) == words(yaml.safe_dump(tree)) == cards
