"""Typed words find their pictures and cards, however each language spells them."""

from importlib import import_module

import pytest

from partynight.common.spelling import as_spoken, guess_key
from partynight.decks import builtin, illustrations
from partynight.decks.faces import face
from partynight.decks.illustrations import picture_for, suggestions_for
from partynight.decks.selections import faces_matching
from partynight.engine.parts.cards import ShownCard
from partynight.games.charades.bot import Clue


@pytest.fixture
def reading(app, monkeypatch):
    with app.test_request_context():
        yield lambda language: monkeypatch.setattr(
            illustrations, "current_language", lambda: language
        )


@pytest.mark.parametrize(
    ("language", "word", "picture"),
    [("fr", "Pain", "bread"), ("it", "burro", "butter"), ("pt_BR", "burro", "donkey")],
)
def test_a_word_means_what_it_does_in_the_readers_language(reading, language, word, picture):
    reading(language)
    assert picture_for(word) == f"bundled:{picture}"


@pytest.mark.parametrize(
    ("word", "picture"),
    [
        ("أسد", "lion"),
        ("اسد", "lion"),
        ("الأَسَدُ", "lion"),
        ("بقره", "cow"),
        ("الوان", "artist-palette"),
    ],
)
def test_arabic_finds_a_picture_with_or_without_marks_article_and_hamza(reading, word, picture):
    reading("ar")
    assert picture_for(word) == f"bundled:{picture}"


def test_an_offered_picture_keeps_its_proper_spelling(reading):
    reading("ar")
    assert suggestions_for("الارن")["rabbit"] == "أرنب"


def test_one_chinese_character_finds_its_picture_and_the_words_that_hold_it(reading):
    reading("zh_Hans")
    assert picture_for("猫") == "bundled:cat"
    assert "rabbit" in suggestions_for("兔")
    assert "giraffe" in suggestions_for("鹿")
    assert suggestions_for("q") == {}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("الأَسَد", "اسد", True),
        ("الألوان", "ألوان؟", True),
        ("哈利·波特", "哈利 波特。", True),
        ("Ｔ恤", "t恤", True),
        ("猫", "熊猫", False),
        ("ألم", "أم", False),
        ("Bar", "Bär", False),
        ("?", "!", False),
    ],
)
def test_two_spellings_of_a_word_are_one_card_in_the_pile(one, other, same):
    assert (as_spoken(one) == as_spoken(other)) is same


@pytest.mark.parametrize(
    ("guess", "word", "right"),
    [
        ("elephant", "Éléphant", True),
        ("rosa", "Rosa (colore)", True),
        ("الزرافه", "زرافة", True),
        ("猫！", "猫", True),
        ("熊", "熊猫", False),
        ("(a)", "(b)", False),
    ],
)
def test_a_guess_is_right_however_it_is_spelled(guess, word, right):
    assert (guess_key(guess) == guess_key(word)) is right


def test_an_accent_still_tells_two_cards_apart_for_a_computer_player(monkeypatch):
    traits = import_module("partynight.games.whoami.bot.traits")
    for module in (builtin, traits):
        monkeypatch.setattr(module, "current_language", lambda: "pt_BR")
    found = [traits.picture_for(word) for word in ("Vovó", "Vovô", "leao")]
    assert found == ["old-woman", "old-man", "lion"]


def test_a_built_in_deck_is_searched_without_hamza():
    assert faces_matching([face("أسد"), face("نمر")], "الاسد") == [face("أسد")]


@pytest.mark.parametrize(
    ("word", "clues"),
    [
        ("أَسَد", ["أ••", "أس•", "أس•"]),
        ("长颈鹿", ["长••", "长颈•", "长颈•"]),
        ("猫", ["•", "•", "猫"]),
    ],
)
def test_a_computer_player_spells_its_card_out(word, clues):
    card = ShownCard(text=word, picture=None, built_in=False)
    given = [Clue(by="bot", scene="1", card=card, letters=letters) for letters in (1, 2, 3)]
    assert [clue.spelling for clue in given] == clues
