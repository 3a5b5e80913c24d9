"""Making a party pile together, and keeping it whatever happens next."""

import io

import pytest

from partynight.db.base import db
from partynight.pictures.models import Picture
from tests.backups.archives.steps import deck_named, download, open_archive, records_in
from tests.files.files import unzipped, zipped
from tests.games.whoami.rounds import card_on, drawing, play_round

MADE = {"Ana": {"Yeti": "red", "Troll": "green"}, "Ben": {"Kraken": "blue", "Elf": "pink"}}
WORDS = ["Elf", "Kraken", "Troll", "Yeti"]


@pytest.fixture
def made(party, pile):
    """Twice the drawings that the game will play."""
    for name, cards in MADE.items():
        for word, colour in cards.items():
            party[name].post(pile, text=word, picture=drawing(colour))
    return pile


def play_through(party):
    party.host.move("begin")
    return [play_round(party), play_round(party)]


def play_again(party):
    play_through(party)
    party.host.tap("Play again")


def play_another_game(party):
    play_through(party)
    party.start("score_pad", name="Rummy")


def abandon_before_the_start(party):
    party.host.post(f"{party.url}/abandon", match=1)
    party.start("whoami")


def abandon_in_play(party):
    party.host.move("begin")
    play_round(party)
    party.host.post(f"{party.url}/abandon", match=1)


def end_the_evening(party):
    play_through(party)
    party.host.post(f"{party.url}/close")


def end_the_evening_in_play(party):
    party.host.move("begin")
    party.host.post(f"{party.url}/close")


ENDINGS = (
    play_again,
    play_another_game,
    abandon_before_the_start,
    abandon_in_play,
    end_the_evening,
    end_the_evening_in_play,
)


def save_from_history(phone, group, evening):
    """Return the deck's words, and how many of its drawings can be fetched."""
    phone.submit(phone.get(f"{evening}/history").select_one("#piles form"))
    deck = deck_named(phone, group, "Party pile")
    drawings = deck.page().select("#cards img[src^='/pictures/']")
    return sorted(deck.words()), sum(phone.get(each["src"]).status == 200 for each in drawings)


def moved(party, data):
    """Open the archive. Return the new group and its evening."""
    group = open_archive(party.host, data).path
    link = party.host.get(f"{group}/evenings").select_one("a[href$='/history']")
    return group, link["href"].removesuffix("/history")


@pytest.mark.parametrize("ending", ENDINGS)
def test_it_can_be_saved_from_the_history_however_it_ended(party, made, ending):
    ending(party)
    assert save_from_history(party["Ben"], party.group, party.url) == (WORDS, 4)
    assert "Open the deck" in party.host.get(f"{party.url}/history").words


@pytest.mark.both_engines
@pytest.mark.parametrize("ending", [play_again, abandon_in_play, end_the_evening])
def test_it_can_be_saved_after_moving_in_an_archive(party, made, ending):
    ending(party)
    assert save_from_history(party.host, *moved(party, download(party))) == (WORDS, 4)


def test_a_group_that_has_saved_its_pile_can_open_its_archive(party, made):
    play_through(party)
    party.host.tap("Save as a deck")
    group, evening = moved(party, download(party))
    assert sorted(deck_named(party.host, group, "Party pile").words()) == WORDS
    assert "Open the deck" in party.host.get(f"{evening}/history").words


def test_an_older_archive_with_only_the_played_drawings_gives_those_and_all_words(party, made):
    played = play_through(party)
    data = download(party)
    pile = records_in(data)["matches"][0]["state"]["pile"]
    cards = [each["card"] for each in pile["contributions"]]
    unplayed = {f"pictures/{card['picture']}.webp" for card in cards if card["text"] not in played}
    older = zipped({path: file for path, file in unzipped(data).items() if path not in unplayed})
    group, evening = moved(party, older)
    assert save_from_history(party.host, group, evening) == (WORDS, 2)
    assert party.host.get(f"{group}/archive.zip").status == 200


def test_a_pile_in_play_is_in_neither_the_history_nor_the_archive(party, made):
    party.host.move("begin")
    assert not party.host.get(f"{party.url}/history").select("#piles")
    assert "once their game is over" in party.host.post(f"{made}/deck", match=1).words
    assert list(unzipped(download(party))) == ["group.json"]
    assert records_in(download(party))["matches"] == []


@pytest.mark.parametrize("is_idle", [False, True])
def test_nobody_reads_a_closed_evenings_pile_and_then_plays_on(party, made, clock, is_idle):
    def close():
        clock.advance(hours=13) if is_idle else party.host.post(f"{party.url}/close")

    party.host.move("begin")
    playing = party.host.stage().phase
    close()
    assert list(unzipped(download(party))) == ["group.json"]
    assert records_in(download(party))["matches"] == []
    assert not any(word in party.host.get(f"{party.url}/history").words for word in WORDS)
    assert party.host.post(f"{party.url}/reopen").phase == playing

    close()
    party["Ben"].tap("End its game and save as a deck", on=f"{party.url}/history")
    assert sorted(deck_named(party.host, party.group, "Party pile").words()) == WORDS
    assert party.host.post(f"{party.url}/reopen").phase == "lobby"


@pytest.mark.parametrize("read", [lambda party: party["Ben"].tap("Save as a deck"), download])
def test_nobody_reads_a_finished_games_pile_and_then_undoes_its_end(party, made, read):
    play_through(party)
    before = party.host.stage()
    assert before.moves("undo")
    read(party)
    party.host.submit(before.moves("undo")[0])
    after = party.host.stage()
    assert (after.phase, after.moves("undo")) == ("finished", [])
    assert party.host.tap("Another game").phase == "lobby"


@pytest.mark.parametrize("minutes", [0, 31])
def test_it_can_be_saved_again_after_its_deck_was_deleted(party, made, clock, minutes):
    play_through(party)
    party.host.tap("Save as a deck")
    deck_named(party.host, party.group, "Party pile").tap("Delete the deck")
    clock.advance(minutes=minutes)
    party.host.get(f"{party.group}/decks")
    assert save_from_history(party.host, party.group, party.url) == (WORDS, 4)


def test_a_card_that_the_start_overtakes_is_kept_and_its_maker_told(party, made):
    party.host.move("begin")
    page = party["Ben"].post(made, text="Ogre", picture=drawing("grey"))
    assert (page.phase, "came too late" in page.words) == ("asking", True)
    assert "Ogre" not in [play_round(party), play_round(party)]
    assert save_from_history(party.host, party.group, party.url) == (sorted([*WORDS, "Ogre"]), 5)


def test_the_host_sees_who_is_still_making_cards_and_is_asked_before_starting(party, made):
    def question():
        fold = party.host.stage().moves("begin")[0].find_parent("details")
        return fold and fold.p.text

    assert question() == "Ben is still making cards."
    party["Ben"].post(made, done="yes")
    assert question() is None
    assert party["Ben"].tap("Make cards").path == made
    assert question() == "Ben is still making cards."


def test_ones_own_word_is_refused_a_second_time_and_anothers_is_not(party, pile):
    party.host.post(pile, text="Dog")
    again = party.host.post(pile, text="dog", picture=drawing("red"))
    assert (again.status, "already added this word" in again.words) == (422, True)
    assert "added 1 card" in party["Ben"].post(pile, text="dog", picture=drawing("red")).words
    party.host.move("begin")
    assert "Some of you made the same card, so it counts only once." in party.host.stage().words


def test_play_with_this_deck_drops_the_last_games_pile(party, made):
    play_through(party)
    assert "A new party pile" in party.host.stage().select_one(".will-play").text
    party.host.tap("Save as a deck")
    deck = deck_named(party.host, party.group, "Party pile")
    options = party.host.get(deck.page().select_one(".play [href*=whoami]")["href"])
    assert "Party pile · 10 dice" in options.words
    assert party.host.submit(options.form("Deal")).phase == "asking"
    assert play_round(party) in WORDS


def post_move(party, name, **fields):
    return party["Ben"].post(f"{party.url}/moves", htmx=True, move=name, step="1-0", **fields)


def test_a_drawing_can_be_posted_as_a_move_and_is_signed_by_its_sender(party, pile):
    party.host.post(pile, text="Yeti")
    fields = {"typed-text": "Ogre", "typed-artist": "Zed", "picture": drawing("grey")}
    assert post_move(party, "add_card", **fields).status == 200
    assert "Ogre" in party["Ben"].get(pile).words
    party.host.move("begin")
    party["Ben"].move("right")
    page = party.host.stage()
    assert (card_on(page), "Made by Ben" in page.words) == ("Ogre", True)
    assert party.host.get(page.select_one("img[src^='/pictures/']")["src"]).status == 200


@pytest.mark.parametrize(
    ("name", "text", "picture", "reason"),
    [
        ("add_card", "", None, "needs a word"),
        ("add_card", "x" * 500, drawing("grey")[0].read(), "The limit is"),
        ("add_card", "Ogre", b"no picture", "picture"),
        ("done", "", drawing("grey")[0].read(), "can't do that right now"),
        ("done", "Ogre", None, "can't do that right now"),
    ],
    ids=["blank", "long", "unreadable", "undeclared-picture", "undeclared-text"],
)
def test_a_move_with_bad_inputs_stores_nothing(party, pile, name, text, picture, reason):
    before = party.host.stage().token
    upload = {"picture": (io.BytesIO(picture), "drawing.png")} if picture else {}
    assert reason in post_move(party, name, **upload, **{"typed-text": text}).words
    assert party.host.stage().token == before
    with party.app.app_context():
        assert db.session.query(Picture).count() == 0
