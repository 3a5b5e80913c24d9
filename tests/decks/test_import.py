"""Importing with a preview, exporting and printing."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from partynight.common.text import tidy
from partynight.decks.models import Card, Deck
from partynight.decks.store import faces_of
from partynight.groups.uploads import Upload
from partynight.pictures.models import Picture
from tests.decks.maker import DeckPage, rows, words_on
from tests.files.files import bad_files, swatch, workbook, xlsx, zipped
from tests.long_runs import repeats
from tests.phones import Party


def reread(deck, preview, **guesses):
    return deck.phone.submit(preview.select_one("#preview"), **guesses)


def test_a_preview_stores_no_card_and_names_what_it_skips(deck, app):
    preview = deck.preview("Cat\nDog\ncat")
    assert words_on(preview) == ["Cat", "Dog"]
    assert "Line 3 cat This repeats an earlier card." in preview.words
    assert rows(app, Card) == 0


def test_a_list_is_added_to_a_deck_in_its_order(deck):
    deck.type("Dog")
    page = deck.paste(["Cat", "Dog", "Hen"])
    assert "2 cards were added." in page.words
    assert "1 card was in the deck already." in page.words
    assert deck.words() == ["Cat", "Hen", "Dog"]


def test_a_resent_import_makes_one_deck_named_after_the_file(deck, app):
    preview = deck.preview(**{"zoo_animals.txt": b"Cat\nDog"})
    first, second = (deck.confirm(preview, deck="") for _ in range(2))
    assert (first.h1.text, second.path) == ("zoo animals", first.path)
    assert (rows(app, Deck), rows(app, Card)) == (2, 2)


def test_one_tick_illustrates_a_list_but_not_its_doubtful_words(deck):
    preview = deck.preview("Giraffe\nBat\nGran")
    assert "the 1 word that matches" in preview.words
    deck.confirm(preview, illustrate="y")
    pictures = [deck.picture_address(word) for word in deck.words()]
    assert pictures == ["/art/giraffe.svg", None, None]


@pytest.mark.parametrize("ticks", [("y", ""), ("", "y")])
def test_an_updated_list_adds_only_its_new_words_whatever_the_pictures(deck, ticks):
    deck.draw("Owl", swatch())
    deck.confirm(deck.preview("Giraffe\nGran"), illustrate=ticks[0])
    page = deck.confirm(deck.preview("giraffe\nGran\nOwl\nZebra"), illustrate=ticks[1])
    assert "3 cards were in the deck already." in page.words
    assert deck.words() == ["Zebra", "Giraffe", "Gran", "Owl"]


@pytest.mark.parametrize(
    ("data", "guess", "words"),
    [
        (b"Cat;Katze\nDog;Hund", {"column": "1"}, ["Katze", "Hund"]),
        (b"Cat;Katze\nDog;Hund", {"separator": "none"}, ["Cat;Katze", "Dog;Hund"]),
        (
            b'[{"en": "Cat", "de": "Katze"}, {"en": "Dog", "de": "Hund"}]',
            {"column": "1"},
            ["Katze", "Hund"],
        ),
        (b"Cat Dog\nHen Owl", {"separator": " "}, ["Cat", "Dog", "Hen", "Owl"]),
        (b"Pets\nCat\nDog", {"header": "yes"}, ["Cat", "Dog"]),
        (b"1. FC A\n2. FC B", {"drop_bullets": "no"}, ["1. FC A", "2. FC B"]),
        ("Кот\nПёс".encode("cp1251"), {"encoding": "cp1251"}, ["Кот", "Пёс"]),
        (xlsx(workbook(A=[["Cat"]], B=[["Dog"]])), {"worksheet": "B"}, ["Dog"]),
    ],
    ids=["column", "separator", "field", "space", "header", "bullets", "encoding", "worksheet"],
)
def test_each_guess_can_be_changed(deck, data, guess, words):
    preview = reread(deck, deck.preview(file=data), **guess)
    assert words_on(preview) == words_on(deck.confirm(preview)) == words


@pytest.mark.parametrize(
    "guess", [{"encoding": "utf-8"}, {"encoding": "nonsense"}, {"column": "9"}]
)
def test_a_choice_that_gives_no_cards_is_explained_and_can_be_taken_back(deck, guess):
    preview = deck.preview(file="Molière\nZola".encode("cp1252"))
    refused = deck.confirm(preview, **guess)
    assert refused.status == 422
    assert refused.select_one(".is-error")
    assert words_on(reread(deck, refused, **dict.fromkeys(guess, ""))) == ["Molière", "Zola"]


def test_a_list_with_no_cards_is_refused_and_kept(deck):
    page = deck.preview("x" * 81)
    assert "no cards" in page.words
    assert page.textarea.text.strip() == "x" * 81


def test_several_files_make_one_deck_and_a_bad_one_is_named(deck):
    preview = deck.preview(**{"cat.png": swatch(), "bad.png": b"no", "more.txt": b"Dog\nHen"})
    assert "bad.png" in preview.select_one("#skipped").text
    assert words_on(deck.confirm(preview)) == ["cat", "Dog", "Hen"]
    assert deck.picture("cat").size == (12, 8)


def test_bad_files_are_refused_and_store_nothing(deck, app):
    for name, (data, message) in bad_files().items():
        page = deck.preview(**{name: data})
        assert page.status == 422
        assert message in page.select_one(".error").text
    assert [rows(app, model) for model in (Card, Picture, Upload)] == [0, 0, 0]


def test_an_archive_may_name_pictures_that_this_version_lacks(deck):
    cards = [{"text": "Yeti", "bundled": "new-yeti"}, {"bundled": "new-nessie"}]
    archive = zipped({"deck.json": json.dumps({"version": 1, "name": "New", "cards": cards})})
    assert words_on(deck.confirm(deck.preview(file=archive))) == ["Yeti"]
    assert deck.picture_address("Yeti") is None


def test_only_a_few_uploads_wait_at_once(deck, clock, app):
    for number in range(12):
        clock.advance(seconds=1)
        preview = deck.preview(f"Word {number}")
    assert rows(app, Upload) == 10
    assert words_on(deck.confirm(preview)) == ["Word 11"]


awkward = st.sampled_from(
    ["=1+1", "-x", "@a", "+1", "'=a", '"Bo", Jr.', "a;b", "👩‍🚀", "word", "1. FC"]
)
texts = (awkward | st.text(max_size=20)).map(tidy)
pictures = st.sampled_from([{}, {"bundled": "owl"}, {"colour": "red"}, {"colour": "blue"}])


@settings(
    max_examples=repeats(6, long=12),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(st.tuples(texts.filter(bool) | st.just(""), texts, pictures), max_size=5))
def test_export_then_import_gives_the_same_deck_in_another_group(app, cards):
    def contents(deck):
        with app.test_request_context():
            faces = faces_of(deck.url.split("/")[2], [deck.id])
        images = (tile.img for tile in deck.page().select(".tile"))
        files = [
            image and deck.phone.client.get(image["src"].replace("/small", "")) for image in images
        ]
        return [
            (f.text, f.artist, file and file.data) for f, file in zip(faces, files, strict=True)
        ]

    ours, theirs = DeckPage.new(Party(app)), DeckPage.new(Party(app))
    ours.type("First")
    for text, artist, picture in cards:
        if "colour" in picture:
            ours.draw(text, swatch(picture["colour"]), artist=artist)
        else:
            ours.type(text, artist=artist, **picture)
    theirs.confirm(theirs.preview(file=ours.phone.client.get(f"{ours.url}/deck.zip").data))
    assert contents(theirs) == contents(ours)


def test_a_csv_keeps_formulas_as_text_and_comes_back_unchanged(party, deck):
    deck.type("=1+1", 'Tyler, "the" Creator', "李雷", artist="Cy")
    exported = deck.phone.client.get(f"{deck.url}/deck.csv")
    assert "Ours.csv" in exported.headers["Content-Disposition"]
    assert b"\n=1+1" not in exported.data
    other = DeckPage.new(party, "Other")
    assert words_on(other.confirm(other.preview(file=exported.data))) == deck.words()
    assert "by Cy" in other.tile("李雷").text


@pytest.mark.parametrize("file", ["deck.zip", "deck.csv"])
def test_an_empty_deck_is_not_exported(deck, file):
    assert deck.phone.get(f"{deck.url}/{file}").status == 409


def test_a_long_deck_prints_in_parts(deck):
    deck.paste(f"Word {number}" for number in range(230))
    first, second = (deck.phone.get(f"{deck.url}/print?page={page}") for page in (1, 2))
    assert (len(first.select(".sheet")), len(second.select(".sheet .card"))) == (25, 5)


def test_utf8_with_a_stray_byte_gets_a_notice_and_then_its_line(deck):
    preview = deck.preview(file="Zoë\nKäse\n".encode() + b"Moli\xe8re")
    assert "read as Windows-1252" in preview.select_one("#preview p.notice").text
    assert "Line 3 is not UTF-8" in reread(deck, preview, encoding="utf-8").words
