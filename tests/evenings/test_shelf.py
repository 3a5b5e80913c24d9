"""The lobby's shelf: what each box says, in what order they stand, and what guests wish for."""

import pytest

from partynight.common.levels import FROM_FIVE
from partynight.pictures.bundled import bundled_names
from tests.games.listed import GAMES
from tests.phones import Party

OPEN_SHELF = "What would you like to play?"


def words(element):
    return " ".join(element.get_text().split())


def box(page, key):
    return page.select_one(f"#box-{key}")


def on_shelf(page):
    return [each["id"].removeprefix("box-") for each in page.select(".game-box")]


def wishers(page, key):
    return [name.text for name in box(page, key).select(".wishers bdi")]


def tv(party):
    return party.new_phone().get(party.tv_url)


def seat(party, phones, phoneless=0):
    party.fill(phones).seat_without_phone(*["Kim", "Lee"][:phoneless])
    return party


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_box_has_a_picture_a_pitch_ages_and_minutes(party, game):
    assert game.picture in bundled_names()
    assert game.instead in (None, *GAMES)
    for page in (party.host.stage(), tv(party)):
        lid = box(page, game.key).select_one(".box-lid")
        assert f"/{game.picture}.svg" in lid.img["src"]
        assert 0 < len(words(lid.select_one(".pitch"))) <= 45
        length = "{}–{} min".format(*game.minutes) if game.minutes else "Any length"
        assert words(lid.select_one(".box-facts")) == f"Age {game.from_age}+ {length}"


def test_no_two_boxes_have_one_picture():
    assert len({game.picture for game in GAMES.values()}) == len(GAMES)


@pytest.mark.parametrize("table", [(1, 0), (1, 1), (2, 2), (4, 0), (5, 2), (12, 0)], ids=str)
def test_every_button_starts_what_it_states_and_every_other_box_says_why_not(app, table):
    party = seat(Party(app), *table)
    page, played, can_start = party.host.stage(), 0, []
    for key in on_shelf(page):
        can_start.append(box(page, key).select_one(".lid-button") is not None)
        assert can_start[-1] or words(box(page, key).select_one(".missing"))
        for form in box(page, key).select("form"):
            assert words(box(page, key).select_one(".will-play"))
            assert party.host.submit(form, htmx=True, after=played).status == 200
            played += 1
            party.host.post(f"{party.url}/abandon", htmx=True, match=played)
    assert can_start == sorted(can_start, reverse=True)


def test_of_those_that_cannot_start_the_nearest_stands_first(party):
    page = party.host.stage()
    assert on_shelf(page)[0] == "score_pad"
    needed = [GAMES[key].fewest_players for key in on_shelf(page)]
    assert needed == sorted(needed)
    assert "This game needs 2 players, and you have 1. Add players" in words(box(page, "whoami"))


def test_games_that_a_five_year_old_can_play_stand_first_once_one_is_here(party):
    assert on_shelf(party.fill(8).host.stage())[0] == "werewolf"
    page = f"{party.group}/players/{party.player_id('Ben')}/edit"
    party.host.tap("Save", on=page, level=FROM_FIVE)
    is_too_old = [GAMES[key].from_age > 5 for key in on_shelf(party.host.stage())]
    assert is_too_old == sorted(is_too_old)


def test_a_deck_that_has_become_too_small_is_topped_up(party):
    deck = party.host.post(f"{party.group}/decks/new", name="Pets").path
    for word in ("Cat", "Dog"):
        party.host.post(deck, text=word)
    party.fill(2).start("whoami", deck=deck.split("/")[-1])
    party.host.post(f"{party.url}/abandon", match=1)
    label = words(box(party.fill(3).host.stage(), "whoami"))
    assert "too few cards for this many players. You can play it this way: Pets" in label
    assert party.host.tap("Play Who Am I?").select_one(".scene.whoami")


def test_a_game_that_needs_more_phones_says_whose_and_offers_one_like_it(party, app, monkeypatch):
    game = app.extensions["games"]["deal_only"]
    monkeypatch.setattr(game, "needs_phone_each", True)
    monkeypatch.setattr(game, "instead", "whoami")
    party.fill(2).seat_without_phone("<b>Kim</b>")
    assert "and <b>Kim</b> has none." in words(box(party.host.stage(), "deal_only"))
    assert party.host.tap("Play Who Am I? instead").select_one(".scene.whoami")


def test_the_host_and_the_tv_see_what_guests_would_like_to_play(party):
    for name in ("Ben", "<b>Cy</b>"):
        party.join(name).tap(OPEN_SHELF)
        party[name].tap("I would like to play Who Am I?")
    for page in (party.host.stage(), tv(party)):
        assert wishers(page, "whoami") == ["Ben", "<b>Cy</b>"]
    beside_names = [each["alt"] for each in party.host.stage().select(".chips .wish")]
    assert beside_names == ["would like to play Who Am I?"] * 2


def test_a_guest_can_change_a_wish_and_take_it_back(party):
    ben = party.join("Ben")
    ben.tap(OPEN_SHELF)
    ben.tap("I would like to play Who Am I?")
    page = ben.tap("I would like to play Werewolf")
    assert (wishers(page, "whoami"), wishers(page, "werewolf")) == ([], ["Ben"])
    assert page.select("[aria-pressed=true]") == box(page, "werewolf").select("button")

    page = ben.tap("I would like to play Werewolf")
    assert (page.select(".wishers"), len(on_shelf(page))) == ([], len(GAMES))


def test_a_wish_lasts_until_its_game_starts_or_its_wisher_leaves(party):
    for name, game in (("Ben", "whoami"), ("Cy", "deal_only"), ("Di", "deal_only")):
        party.join(name).post(f"{party.url}/wish", game=game)
    party["Di"].post(f"{party.url}/seats/{party.seat_id('Di')}/remove")
    party.start("whoami")
    page = party.host.post(f"{party.url}/abandon", match=1)
    assert (wishers(page, "whoami"), wishers(page, "deal_only")) == ([], ["Cy"])


def test_a_wish_for_an_unknown_game_is_refused_and_the_last_one_stays(party):
    party.join("Ben").post(f"{party.url}/wish", game="whoami")
    page = party["Ben"].post(f"{party.url}/wish", game="chess")
    assert "doesn't know that game" in page.words
    assert wishers(page, "whoami") == ["Ben"]


def test_a_guest_gets_nothing_of_any_game_before_asking_for_the_shelf(party):
    party.join("Ben").post(f"{party.url}/wish", game="whoami")
    html = str(party.join("Cy").get(party.url))
    names = [name for game in GAMES.values() for name in (game.key, f"/{game.picture}.svg")]
    assert [name for name in (*names, "shelf.css") if name in html] == []

    page = party["Cy"].tap(OPEN_SHELF)
    assert sorted(on_shelf(page)) == sorted(GAMES)
    assert not page.select("form[action$='/games']")


def test_the_lobby_leads_to_the_decks(party):
    for phone in party.fill(2):
        link = next(each for each in phone.stage().select("a") if words(each) == "Decks")
        assert link["href"] == f"{party.group}/decks"
