import re

import pytest

from tests.games.whoami.rounds import card_on, play_game, referee_of


def test_the_tv_shows_the_code_and_tonights_table_without_a_log_in(party, stranger):
    play_game(party.fill(2), misses=[0, 1])
    party.host.tap("Another game")
    page = stranger.get(party.tv_url)
    assert page.select_one("[data-code]")["data-code"] == party.join_url[-6:]
    cast = [list(each.stripped_strings) for each in page.select(".tv-cast li")]
    assert cast == [["Ana", "10 points"], ["Ben"]]
    assert not page.select("form")
    assert party.seated() == ["Ana", "Ben"]


def test_the_tv_ignores_who_is_logged_in_on_it(party):
    party.fill(2).start("whoami")
    page = referee_of(party).get(party.tv_url)
    assert card_on(page) is None
    assert page.select_one("[data-dice]")["data-dice"] == "10"


def test_the_tv_shows_the_card_behind_the_owls_back(party, stranger):
    party.fill(2).start("whoami", back_to_tv="y", first_owl=party.player_id("Ben"))
    card = card_on(referee_of(party).stage())
    assert card
    assert card_on(stranger.get(party.tv_url)) == card


def test_the_link_ends_with_the_code(party, stranger):
    first = party.tv_url
    party.host.post(f"{party.url}/code")
    second = party.tv_url
    assert [stranger.get(url).status for url in (first, second)] == [404, 200]
    party.next_evening()
    assert party.tv_url == second


@pytest.mark.both_engines
@pytest.mark.parametrize("is_ended", [True, False])
def test_a_tv_waits_with_nothing_private_and_picks_up_the_next_evening(
    party, stranger, clock, is_ended
):
    play_game(party.fill(2), misses=[0, 1])
    tv, code = party.tv_url, party.join_url[-6:]
    if is_ended:
        party.host.post(f"{party.url}/close")
    clock.advance(days=7)
    waiting = stranger.get(tv)
    assert (waiting.status, waiting.h1.text) == (200, "See you next game night")
    assert not re.search(rf"(Ana|Ben|{code})", waiting.response.text)

    lobby = party.host.post(f"{party.group}/evenings")
    shown = stranger.get(f"{tv}/stage", query_string={"seen": waiting.token})
    assert shown.select_one("[data-code]").text == lobby.select_one("[data-code]").text


def test_a_second_table_has_its_own_tv_for_one_night(party, stranger, clock):
    tv = party.fill(2).tv_url
    second = party["Ben"].post(f"{party.group}/evenings").path
    other_tv = "/tv/" + party["Ben"].get(f"{second}/table").select_one("#tv-link")["href"][-6:]
    assert stranger.get(tv).select_one("[data-code]").text == party.join_url[-6:]
    party["Ben"].post(f"{second}/close")
    clock.advance(days=7)
    party.next_evening()
    assert (party.tv_url, stranger.get(other_tv).status) == (tv, 404)


def test_a_reopened_evening_gets_the_tv_back(party, stranger):
    tv, first, code = party.tv_url, party.url, party.join_url[-6:]
    party.next_evening()
    party.host.post(f"{party.url}/close")
    party.host.post(f"{first}/reopen")
    assert stranger.get(tv).select_one("[data-code]").text == code


@pytest.mark.parametrize("is_open", [True, False])
def test_the_owner_unpairs_the_tv_for_good(party, stranger, clock, is_open):
    tv = party.tv_url
    clock.advance(days=0 if is_open else 7)
    party.host.tap(
        "Disconnect the TV", on=f"{party.url}/table" if is_open else f"{party.group}/settings"
    )
    assert stranger.get(tv).status == 404
    party.next_evening()
    assert [stranger.get(url).status for url in (tv, party.tv_url)] == [404, 200]


def test_the_join_code_is_not_the_tvs_key(party, stranger):
    assert stranger.get(f"/tv/{party.join_url[-6:]}").status == 404


def test_the_owl_is_not_offered_the_link_to_their_own_card(party):
    party.fill(2).start("whoami", back_to_tv="y", first_owl=party.player_id("Ben"))
    assert [bool(each.get(f"{party.url}/table").select("#tv-link")) for each in party] == [
        True,
        False,
    ]
