"""The one menu of every game."""

import pytest

from tests.games.whoami.rounds import referee_of


def menu_of(phone):
    """As a phone without JavaScript opens it."""
    return phone.evening + "?" + phone.stage().select_one(".menu-link")["href"].partition("?")[2]


def test_without_javascript_the_menu_is_a_page_that_holds_still(party):
    party.fill(3).start("whoami")
    page = party["Ben"].get(menu_of(party["Ben"]))
    assert page.select("[http-equiv=refresh]") == []
    assert page.select("a[href='/how-to-play/whoami']")
    assert page.form("Abandon this game, with no scores") is None
    party["Ben"].tap("Leave the table", on=menu_of(party["Ben"]))
    assert party.seated() == ["Ana", "Cy"]
    assert (
        party.host.tap("Abandon this game, with no scores", on=menu_of(party.host)).phase == "lobby"
    )


def test_the_host_hands_over_and_leaves_from_the_menu(party):
    party.fill(3).start("whoami")
    party.host.tap("Hand over and leave")
    assert party["Ben"].stage().select_one("#menu #abandon-1")


@pytest.mark.parametrize("who", ["Ana", "Ben"])
def test_a_pause_stops_the_owls_clock(party, clock, who):
    party.fill(2).start("whoami", first_owl=party.player_id("Ana"))
    party.host.move("set_seconds", "60")
    clock.advance(seconds=20)
    party[who].tap("Pause")
    clock.advance(minutes=5)
    assert party.host.stage().select_one(".stopped").text == "0:40"
    party[who].tap("Carry on")
    clock.advance(seconds=39)
    assert party.host.stage().phase == "asking"
    clock.advance(seconds=1)
    assert party.host.stage().phase == "reveal"


def test_switching_the_timer_off_stops_the_round_from_running_out(party, clock):
    party.fill(2).start("whoami", seconds="30")
    party.host.move("set_seconds", "0")
    clock.advance(seconds=31)
    assert referee_of(party).stage().select(".timer") == []


def test_the_headband_has_no_buttons_where_another_referee_has_a_phone(party):
    party.fill(2).seat_without_phone("Kim")
    party.start("whoami", headband="y", first_owl=party.player_id("Kim"))
    party.host.move("ready")
    headband = party.host.stage()
    assert "Ben taps the answers" in headband.words
    assert headband.select("#scene button") == []
    party["Ben"].tap("Leave the table")
    assert party.host.stage().select_one("#scene button").text == "Lose a die"


@pytest.mark.parametrize("game", ["whoami", "impostor", "deal_only"])
def test_the_host_pauses_a_game_with_no_clock_and_anyone_carries_on(party, stranger, clock, game):
    party.fill(5).start(game)
    form = party.host.stage().form("Pause")
    assert party["Ben"].submit(form, htmx=True, csrf_token=party["Ben"].csrf).status != 200
    party.host.tap("Pause")
    clock.advance(minutes=30)
    assert stranger.get(party.tv_url).select_one(".moment h2").text == "The game is paused"
    assert party["Ben"].tap("Carry on").select(".moment") == []


def test_that_pause_also_holds_the_wait_for_a_child_to_look_away(party, clock):
    party.fill(2).seat_without_phone("Kim")
    party.start("whoami", first_owl=party.player_id("Kim"))
    clock.advance(seconds=4)
    for _ in range(2):
        party.host.tap("Pause")
        clock.advance(seconds=20)
    assert party.host.tap("Carry on").select_one("#scene .timer").text == "0:06"


def test_the_menus_own_page_has_the_games_styles(party):
    party.fill(8).start("werewolf")
    assert party.host.get(f"{party.url}?menu").select("link[href*=werewolf-faces]")
