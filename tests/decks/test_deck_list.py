"""Whole decks: making, copying, deleting, and who may see them."""

import re

import pytest

from partynight.decks.models import Card, Deck
from partynight.pictures.models import Picture
from tests.decks.maker import DeckPage, rows, upload, words_on
from tests.files.files import swatch
from tests.phones import at_once


def names_on(deck_list):
    return [name.text for name in deck_list.select(".deck-list strong")]


def test_a_resent_form_makes_one_deck(party, app):
    form = party.host.get(f"{party.group}/decks/new").form("Make the deck")
    first, second = (party.host.submit(form, name="Zoo") for _ in range(2))
    assert first.path == second.path
    assert rows(app, Deck) == 1


def test_a_name_that_is_too_long_is_kept_for_mending(party):
    page = party.host.post(f"{party.group}/decks/new", name="x" * 41)
    assert page.status == 422
    assert "the limit is 40" in page.words
    assert page.select_one("#name")["value"] == "x" * 41


def test_renaming_refuses_another_decks_name(party, deck):
    DeckPage.new(party, "Zoo")
    assert "already a deck called ZOO" in party.host.post(f"{deck.url}/rename", name="ZOO").words
    assert party.host.post(f"{deck.url}/rename", name="<b>Bo</b>").h1.text == "<b>Bo</b>"


def test_a_built_in_deck_is_copied_once_and_then_editable(party, app):
    built_in = party.host.get(f"{party.group}/decks/easy")
    copy, again = (party.host.submit(built_in.form("Make a copy")) for _ in range(2))
    assert copy.path == again.path != built_in.path
    assert words_on(copy) == words_on(built_in)
    assert words_on(DeckPage(party.host, copy.path).type("Gran"))[0] == "Gran"
    assert party.host.post(built_in.path, text="Gran").status == 404


def test_a_copy_gets_a_free_name_that_fits(party):
    assert DeckPage.new(party, "x" * 40).tap("Make a copy").h1.text == "x" * 36 + " (2)"


def test_a_deleted_deck_comes_back_with_its_cards(party, deck):
    deck.draw("Gran", swatch())
    deck_list = deck.tap("Delete the deck")
    assert "Ours" not in names_on(deck_list)
    assert "was just deleted" in deck.type("Cat", htmx=True).words
    DeckPage.new(party, "Ours")
    assert party.host.submit(deck_list.form("Undo")).h1.text == "Ours (2)"
    assert deck.picture("Gran").size == (12, 8)


@pytest.mark.both_engines
def test_a_deleted_deck_goes_for_good_with_its_pictures(party, deck, clock, app):
    deck.draw("Gran", swatch())
    deck.tap("Delete the deck")
    clock.advance(minutes=31)
    party.host.get("/")
    assert [rows(app, model) for model in (Deck, Card, Picture)] == [0, 0, 0]


def test_the_host_can_play_a_deck_and_others_can_start_an_evening(party, deck):
    link = deck.page().select_one(".play [href*=whoami]")
    assert link["href"] == f"{party.url}/games/whoami?deck={deck.id}"
    assert deck.seen_by(party.join("Ben")).page().form("Start a second evening")
    party.host.post(f"{party.url}/close")
    assert deck.tap("Start a game night").phase == "lobby"


def test_outsiders_get_404_everywhere(app, party, deck, outsider, stranger):
    deck.draw("Gran", swatch())
    sheet = party.host.post(f"{deck.url}/sheets", sheet=upload(swatch()))
    parts = {
        "group_id": party.group.split("/")[-1],
        "deck_id": deck.id,
        "card_id": deck.tile("Gran").input["value"],
        "upload_id": sheet.path.split("/")[-1],
        "batch": "0" * 16,
    }
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("decks.")]
    assert len(rules) > 25
    for phone in (outsider, stranger):
        assert phone.get(deck.picture_address("Gran")).status == 404
        for rule in rules:
            url = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda name: parts[name[1]], rule.rule)
            answer = phone.post(url) if "POST" in rule.methods else phone.get(url)
            assert answer.status == 404, url


def test_another_groups_deck_is_out_of_reach_from_ones_own(party, deck, outsider):
    deck.type("Cat")
    deck_list = outsider.get("/").find("a", string="Decks")["href"]
    theirs = DeckPage(outsider, outsider.post(f"{deck_list}/new", name="Theirs").path)
    theirs.type("Dog")
    card_id = deck.tile("Cat").input["value"]
    assert outsider.get(f"{deck_list}/{deck.id}").status == 404
    assert outsider.post(f"{deck_list}/{deck.id}/copy").status == 404
    assert outsider.get(f"{deck_list}/cards/{card_id}").status == 404
    assert theirs.select("move", "Dog", target=deck.id).status == 404
    outsider.post(f"{theirs.url}/selection/delete", card=card_id)
    assert deck.words() == ["Cat"]


@pytest.mark.both_engines
def test_of_simultaneous_renames_to_one_name_only_one_gets_it(party):
    decks = [DeckPage.new(party, f"Deck {n}").seen_by(party.host.copy()) for n in range(6)]
    answers = at_once(lambda deck: deck.phone.post(f"{deck.url}/rename", name="Pets"), decks)
    assert sorted(answer.status for answer in answers) == [200] + [422] * 5
    assert names_on(party.host.get(decks[0].deck_list)).count("Pets") == 1
