"""The built-in cards: their files, and who is dealt which."""

import csv
import re
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from partynight.common.text import fold
from partynight.common.text_width import WIDEST, fit_class
from partynight.decks import builtin
from partynight.decks.builtin import all_cards, built_in_decks, card_word, words_in
from partynight.decks.store import faces_of, playable_decks
from partynight.pictures.bundled import bundled_names
from scripts.translations import card_faults

# Written out from release 0.1.0's code and catalogues. A deck's first row has its name.
RELEASED = Path(__file__).with_name("built_in_cards_0.1.0.csv")

LANGUAGES = sorted({path.stem for path in builtin.FOLDER.glob("*/*.toml")} - {"deck"})

# Everyday words with a rude second meaning somewhere, which a translator could pick unawares.
RUDE = {
    "en": "ass bitch booby cock pussy shag spunk tit",
    "es": "cajeta chocho coger concha correrse paja pija pinga pito polla zorra",
    "de": "blasen bumsen eichel geil latte möpse muschi nutte schwanz ständer vögeln",
    "fr": "baiser bite branler chatte con cul foutre salope sucer zizi",
    "it": "cazzo culo fica figa passera pompino scopare sega",
    "pt_BR": "boceta bunda cacete gozar perereca pinto porra rola siririca",
    "zh_Hans": "小姐 打飞机 王八 鸡巴",
    "ar": "خول زب شرموطة طيز كس",
}

SAYINGS = {
    "deck.toml": """
        position = 1
        suits = ["ask", "act"]
        [cards]
        "Night owl" = { level = 1, picture = "owl" }
        "Break a leg" = { level = 2 }
        "Tomatoes on the eyes" = { level = 3 }
        "Time flies" = { level = 2, suits = ["draw"] }
    """,
    "en.toml": """
        name = "Sayings"
        [words]
        "Night owl" = "A night owl"
        "Break a leg" = "Break a leg"
        "Time flies" = "Time flies"
    """,
    "de.toml": """
        name = "Redensarten"
        left_out = ["Break a leg"]
        [words]
        "Night owl" = "Nachteule"
        "Tomatoes on the eyes" = "Tomaten auf den Augen"
        "Time flies" = "Die Zeit verfliegt"
    """,
}


@pytest.fixture
def sayings(tmp_path, monkeypatch):
    """The folder of the only built-in deck. It is read when first used."""

    def forget():
        for each in vars(builtin).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()

    folder = tmp_path / "builtin" / "sayings"
    folder.mkdir(parents=True)
    for name, text in SAYINGS.items():
        (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(builtin, "FOLDER", folder.parent)
    forget()
    yield folder
    forget()


def reading(app, language):
    return app.test_request_context(headers={"Accept-Language": language})


def edit(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.mark.parametrize("language", ["en", "es", "de"])
def test_the_cards_of_0_1_0_keep_their_keys_order_words_and_pictures(app, language):
    with RELEASED.open(encoding="utf-8", newline="") as file:
        rows = groupby(csv.DictReader(file), lambda row: row["deck"])
        released = {deck_id: list(deck) for deck_id, deck in rows}
    assert len({row["key"] for deck in released.values() for row in deck[1:]}) == 380
    with reading(app, language):
        names = [(deck.id, deck.name) for deck in playable_decks("") if deck.id in released]
        assert names == [(deck_id, deck[0][language]) for deck_id, deck in released.items()]
        for deck_id, (_name, *cards) in released.items():
            # Later cards follow these. Matches hold the English word, which is the id.
            faces = faces_of("", [deck_id])[: len(cards)]
            assert [(each.key, each.text, each.picture, each.built_in_id) for each in faces] == [
                (row["key"], row[language], f"bundled:{row['picture']}", row["en"]) for row in cards
            ]


def test_each_card_is_listed_once_suits_a_game_and_has_a_word():
    listed = [card_id for deck in built_in_decks().values() for card_id in deck.cards]
    assert len(listed) == len(set(listed))
    assert [card_id for card_id, card in all_cards().items() if not card.suits] == []
    assert set(listed) == {card_id for language in LANGUAGES for card_id in words_in(language)}


def test_pictures_and_borrowed_cards_exist():
    assert {card.picture for card in all_cards().values()} - bundled_names() <= {None}
    borrowed = {card_id for deck in built_in_decks().values() for card_id in deck.borrows}
    assert borrowed <= all_cards().keys()


def shared_cards():
    """The cards that every language has."""
    shared = set.intersection(*(set(words_in(language)) for language in LANGUAGES))
    return [all_cards()[card_id] for card_id in shared]


def test_the_manual_gives_the_true_counts():
    manual = (Path(__file__).parents[2] / "docs/reference/built-in-cards.md").read_text("utf-8")
    cards = shared_cards()
    pictures = sum(bool(card.picture) for card in cards)
    assert len(cards) >= 2500
    assert pictures >= 700
    assert f"share {len(cards):,} cards, and {pictures} of them have a picture" in manual
    for language in LANGUAGES:
        assert f"| `{language}` | {len(words_in(language)):,} |" in manual
    for level in (1, 2, 3):
        own = [card for card in cards if card.level == level]
        counts = [len(own), sum(bool(card.picture) for card in own)]
        counts += [sum(use in card.suits for card in own) for use in get_args(builtin.Use)]
        assert " | ".join(f"{count:,}" for count in [level, *counts]) in manual


@pytest.mark.parametrize("use", get_args(builtin.Use))
def test_each_game_has_plenty_at_each_level_and_for_a_child_who_cannot_read(use):
    cards = [card for card in shared_cards() if use in card.suits]
    assert min(sum(card.level == level for card in cards) for level in (1, 2, 3)) >= 200
    assert sum(card.level == 1 and bool(card.picture) for card in cards) >= 300


def test_every_deck_has_twelve_cards_for_an_impostor_to_guess_among():
    sizes = {deck: len(builtin.built_in_cards(deck, LANGUAGES)) for deck in built_in_decks()}
    assert [deck for deck, size in sizes.items() if size < 12] == []


def test_no_two_cards_have_one_picture():
    pictures = Counter(card.picture for card in all_cards().values() if card.picture)
    assert [picture for picture, cards in pictures.items() if cards > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_picture_card_and_no_faults(language):
    assert set(builtin.ids_by_picture().values()) <= words_in(language).keys()
    assert list(card_faults(language)) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_words_are_short_and_fit_for_a_family(language):
    words, rude = words_in(language).values(), set(fold(RUDE[language]).split())
    assert [word for word in words if len(word) > 45 or fit_class(word) == f"fit-{WIDEST}"] == []
    assert [word for word in words if rude & set(re.findall(r"\w+", fold(word)))] == []


def test_the_first_words_are_for_five_year_olds():
    cards = builtin.built_in_cards(builtin.DEFAULT_DECK, LANGUAGES, "ask").values()
    assert [(card.level, bool(card.picture)) for card in cards] == [(1, True)] * 40


@pytest.mark.parametrize(
    ("reader", "table", "use", "words"),
    [
        ("en", [], None, ["A night owl", "Break a leg", "Time flies"]),
        ("de", [], None, ["Nachteule", "Tomaten auf den Augen", "Die Zeit verfliegt"]),
        ("de", ["de", "en"], None, ["Nachteule", "Die Zeit verfliegt"]),
        ("es", [], None, ["A night owl", "Break a leg", "Time flies"]),
        ("en", [], "act", ["A night owl", "Break a leg"]),
        ("en", ["de", "en"], "draw", ["Time flies"]),
    ],
)
def test_cards_are_those_that_all_have_and_that_suit(app, sayings, reader, table, use, words):
    with reading(app, reader):
        assert [each.text for each in faces_of("", ["sayings"], table, use)] == words


@pytest.mark.parametrize(
    ("browser", "chosen", "cards"),
    [("en", None, 3), ("de", None, 2), ("en", "de", 2), ("de", "en", 3)],
)
def test_a_mixed_table_is_dealt_the_cards_that_all_have(party, sayings, browser, chosen, cards):
    edit(sayings / "deck.toml", '["draw"]', '["ask"]')
    ben = party.new_phone("Ben")
    ben.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = browser
    ben.post(party.join_url, name="Ben")
    if chosen:
        ben.post("/language", language=chosen)
    assert f"Sayings {cards} cards" in party.host.get(f"{party.url}/games/whoami").words
    refused = party.host.post(
        f"{party.url}/games", htmx=True, game="whoami", deck="sayings", turns=2
    )
    assert f"needs 4 cards, and there are {cards}." in refused.words


def test_a_game_is_offered_only_the_cards_that_suit_it(party, sayings):
    page = party.fill(2).host.get(f"{party.url}/games/whoami")
    assert "Sayings 2 cards" in page.words


def test_a_deck_that_a_language_leaves_out_is_not_offered(app, sayings):
    (sayings / "es.toml").write_text('name = "Dichos"')
    with reading(app, "es"):
        assert playable_decks("") == []
    with reading(app, "de"):
        assert [(deck.name, deck.size) for deck in playable_decks("")] == [("Redensarten", 3)]


def test_a_card_that_the_reader_lacks_is_shown_in_english(app, sayings):
    edit(sayings / "en.toml", '= "Break a leg"', '= "Break a leg!"')
    with reading(app, "de"):
        assert (card_word("Break a leg"), card_word("Withdrawn")) == ("Break a leg!", "Withdrawn")


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        ("", "", []),
        ('["Break a leg"]', "[]", ["neither translated nor left out: sayings/Break a leg"]),
        ('leg"]', 'leg", "Night owl"]', ["both translated and left out: sayings/Night owl"]),
        ("Tomatoes on the eyes", "Tomatos", ["not in deck.toml: sayings/Tomatos"]),
        ("Nachteule", " ", ["empty or too long: sayings/Night owl"]),
        ("Die Zeit verfliegt", "NACHTEULE", ["the same word as Night owl: sayings/Time flies"]),
    ],
)
def test_the_check_finds_each_fault_in_a_language(sayings, old, new, faults):
    edit(sayings / "de.toml", old, new)
    assert list(card_faults("de")) == faults
    assert list(card_faults("es")) == ["no file for the deck: sayings"]


@pytest.mark.parametrize("slip", ["level = 4", "levle = 3", 'level = 3, suits = ["sing"]'])
def test_a_slip_in_a_list_of_cards_is_an_error(sayings, slip):
    edit(sayings / "deck.toml", "level = 3", slip)
    with pytest.raises(msgspec.ValidationError):
        built_in_decks()
