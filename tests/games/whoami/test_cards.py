"""Where a match's cards come from: the group's decks, a top-up, or the party pile."""

import io

from sqlalchemy import func, select

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.decks.faces import face
from partynight.decks.store import save_as_deck
from partynight.pictures.models import Picture
from tests.games.whoami.rounds import card_on, drawing, owl_of, play_game, play_round, referee_of


def make_deck(party, *faces):
    group_id = party.group.split("/")[-1]
    with party.app.test_request_context():
        with writing(group_id):
            deck = save_as_deck(group_id, "Ours", faces)
        return deck.id


def stored_pictures(app):
    with app.app_context():
        return db.session.scalar(select(func.count(Picture.id)))


def test_too_few_cards_gives_the_numbers_and_tops_up_with_just_enough(party):
    deck = make_deck(party.fill(3), face("Grandad"), face("Our boat"))
    page = party.host.post(f"{party.url}/games", game="whoami", deck=deck)
    assert "needs 3 cards, and there are 2." in page.words
    party.host.submit(page.form("Add 1 built-in card and deal"), top_up="yes")
    assert {"Grandad", "Our boat"} < {play_round(party) for _ in range(3)}


def test_the_same_card_in_two_decks_is_one_card(party):
    decks = [make_deck(party.fill(2), face(word)) for word in ("Yeti", "YETI")]
    assert "there is 1." in party.host.post(f"{party.url}/games", game="whoami", deck=decks).words


def test_another_groups_deck_cannot_be_played(party, outsider):
    deck = make_deck(party, face("Ours"), face("Alone"))
    page = outsider.post(f"{outsider.evening}/games", game="whoami", deck=deck)
    assert "One of these decks has been deleted" in page.words


def test_no_owl_gets_their_own_card_and_the_maker_shows_at_the_end(party):
    deck = make_deck(party.fill(2), face("Yeti", artist="ana"), face("Kraken", artist="Ben"))
    for _ in range(5):
        assert play_game(party, misses=[0, 0], deck=deck) == ["Kraken", "Yeti"]
    assert "made by ana" in party["Ben"].stage().words


def test_no_page_tells_the_owl_their_card(party, stranger):
    deck = make_deck(party.fill(2), face("Yeti"), face("Kraken"))
    party.start("whoami", deck=deck)
    owl, card = owl_of(party), card_on(referee_of(party).stage())
    pages = ["", "/stage", "/table", "/history"]
    urls = [*(party.url + page for page in pages), f"{party.group}/scores", party.tv_url]
    assert [url for url in urls if card in owl.get(url).response.text] == []


def test_a_party_pile_is_secret_and_nobody_gets_their_own(party, pile):
    party.host.post(pile, text="Yeti")
    assert not party.host.stage().moves("begin")
    party["Ben"].post(pile, text="Kraken")
    assert "Kraken" in party["Ben"].get(pile).words
    assert "Kraken" not in party.host.get(pile).words + party.host.stage().words
    assert party.host.get(f"{pile}?seat={party.seat_id('Ben')}").status == 403
    party.host.move("begin")
    assert [play_round(party), play_round(party)] == ["Kraken", "Yeti"]


def test_a_pile_is_saved_as_one_deck_and_only_after_the_game(party, pile):
    party.host.post(pile, text="Yeti")
    party["Ben"].post(pile, picture=drawing("red"))
    assert "once their game is over" in party.host.post(f"{pile}/deck").words
    party.host.move("begin")
    play_round(party)
    play_round(party)
    deck_list = [phone.tap("Save as a deck") for phone in party][-1]
    assert deck_list.words.count("Party pile") == 1


def test_a_borrowed_phone_never_shows_the_borrowers_cards_again(party, pile):
    party.seat_without_phone("Kim")
    page = party.host.post(f"{pile}?seat={party.seat_id('Kim')}", text="Yeti")
    assert "You have added 1 card." in page.words
    assert "Yeti" not in page.words


def test_a_bad_card_is_explained_and_its_word_kept(party, pile):
    assert "needs a word, a drawing or both" in party.host.post(pile).words
    page = party.host.post(pile, text="Yeti", picture=(io.BytesIO(b"%PDF-1.7"), "yeti.png"))
    assert "not a picture" in page.words
    assert page.select_one("#text")["value"] == "Yeti"


def test_drawings_that_are_taken_back_are_freed(app, party, pile):
    for colour in ("red", "blue"):
        party.host.post(pile, picture=drawing(colour))
    party.host.tap("Take back", on=pile)
    assert stored_pictures(app) == 1


def test_the_tv_fetches_only_the_drawing_that_it_shows(party, pile, stranger):
    party.host.post(pile, picture=drawing("red"))
    party["Ben"].post(pile, picture=drawing("blue"))
    party.host.move("begin")
    on_phone = party["Ben"].stage().select_one(".big-card img")["src"]
    assert stranger.get(party.tv_url + on_phone).status == 404
    party["Ben"].move("right")
    on_tv = stranger.get(party.tv_url).select_one(".big-card img")["src"]
    assert [stranger.get(url).status for url in (on_tv, on_phone)] == [200, 404]


def test_done_keeps_the_card_in_hand(party, pile):
    assert party.host.post(pile, text="Yeti", done="yes").path == party.url
    assert party.host.post(pile, done="yes").path == party.url
    assert "You have added 1 card." in party.host.get(pile).words
