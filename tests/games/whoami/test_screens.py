import pytest

from tests.games.whoami.rounds import card_on, owl_of, play_game, play_round, referee_of
from tests.phones import Party


def test_referees_and_watchers_see_the_card_and_only_referees_the_buttons(party):
    party.fill(4)["Di"].tap("Sit out the next game")
    party.start("whoami", first_owl=party.player_id("Ana"))
    referee, watcher = party["Ben"].stage(), party["Di"].stage()
    assert card_on(referee) == card_on(watcher) is not None
    assert all(referee.moves(name) for name in ("yes", "no", "unsure", "wrong", "right"))
    assert not watcher.moves()


def test_a_swap_changes_nothing_of_the_card_on_the_owls_pages(party):
    party.fill(3).start("whoami")
    owl, referee = owl_of(party), referee_of(party)
    picture = referee.stage().select_one(".big-card img")["src"]
    assert owl.stage().select(".big-card") == []
    assert picture not in [each["src"] for each in owl.stage().select(".scene img")]


def test_the_owl_sees_the_card_when_the_last_die_goes(party):
    party.fill(2).start("whoami", dice=1)
    owl, referee = owl_of(party), referee_of(party)
    card = card_on(referee.stage())
    referee.move("wrong")
    assert card_on(owl.stage()) == card


def test_small_children_get_extra_dice(party):
    ben = party.fill(2).player_id("Ben")
    party.start("whoami", first_owl=ben, child=ben, extra_dice=4)
    assert party.host.stage().select_one("[data-dice]")["data-dice"] == "14"


def test_with_one_phone_the_round_opens_covered_as_a_headband(party):
    party.seat_without_phone("Ben")
    party.start("whoami", first_owl=party.player_id("Ben"))
    covered = party.host.stage()
    assert (covered.h1.text, card_on(covered)) == ("Pass to Ben", None)
    party.host.move("ready")
    page = party.host.get(party.url)
    assert card_on(page)
    assert page.select_one(".countdown").text == "321"
    assert page.form("Lose a die")
    assert page.form("Got it")


def test_a_late_arrival_referees_at_once_and_plays_last(party):
    party.fill(2).start("whoami")
    assert party.join("Cy").stage().moves("yes")
    play_round(party)
    play_round(party)
    party.host.move("next")
    assert owl_of(party).name == "Cy"


def test_no_card_returns_until_all_forty_were_seen_across_restarts(make_app):
    party, cards = Party(make_app()).fill(2), []
    for _ in range(4):
        cards += play_game(party, misses=[0] * 12, turns=6)
        party.restart(make_app())
    assert len(set(cards[:40])) == 40
    assert len(set(cards[40:])) == 8


@pytest.mark.parametrize("dice", ["0", "31", "ten", "1e3", "9" * 5000])
def test_a_bad_number_is_explained_and_kept(party, dice):
    page = party.fill(2).host.post(f"{party.url}/games", game="whoami", dice=dice, turns=2)
    assert "Dice: Use a whole number from 1 to 30." in page.words
    assert [page.select_one(each)["value"] for each in ("#dice", "#turns")] == [dice, "2"]


def test_one_player_is_too_few(party):
    assert "at least 2 players" in party.host.post(f"{party.url}/games", game="whoami").words


def test_someone_who_comes_back_keeps_their_score_and_gets_no_second_turn(party):
    party.fill(3).start("whoami", first_owl=party.player_id("Ben"))
    play_round(party)
    party.host.post(f"{party.url}/seats/{party.seat_id('Ben')}/remove")
    party["Ben"].tap("Take a seat")
    play_round(party, misses=1)
    play_round(party, misses=1)
    assert party.host.stage().h1.text.strip() == "Ben wins!"


@pytest.mark.parametrize(("by", "headline"), [("Ben", "Ben wins!"), ("Ana", "Cy wins!")])
def test_going_home_after_ones_turn_keeps_the_win_and_being_removed_does_not(party, by, headline):
    party.fill(3).start("whoami", first_owl=party.player_id("Ben"))
    play_round(party)
    party[by].post(f"{party.url}/seats/{party.seat_id('Ben')}/remove")
    play_round(party, misses=1)
    play_round(party, misses=2)
    assert party.host.stage().h1.text.strip() == headline
    assert ("Ben,10,1,1" in party.host.get(f"{party.group}/standings.csv").response.text) == (
        by == "Ben"
    )


def test_the_lobby_says_what_will_be_played_in_each_readers_language(party):
    party.seat_without_phone("Kim")
    box = "[aria-label='Who Am I?'] .will-play"
    assert party.host.stage().select_one(box).text.split(" · ")[1] == "Phone on the forehead"
    party.start("whoami", turns=2, dice=6, seconds=60)
    party.host.post(f"{party.url}/abandon", match=1)
    assert party.host.stage().select_one(box).text.strip() == (
        "First words · Phone on the forehead · 6 dice · 2 turns each · 60 seconds per round"
    )
    german = party.host.get(party.url, headers={"Accept-Language": "de"})
    assert "Erste Wörter · " in german.words
