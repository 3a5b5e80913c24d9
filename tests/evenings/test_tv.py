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


def test_the_link_ends_with_the_code_and_with_the_evening(party, stranger):
    first = party.tv_url
    party.host.post(f"{party.url}/code")
    second = party.tv_url
    assert [stranger.get(url).status for url in (first, second)] == [404, 200]
    party.host.post(f"{party.url}/close")
    assert stranger.get(f"{second}/stage").status == 404


def test_the_join_code_is_not_the_tvs_key(party, stranger):
    assert stranger.get(f"/tv/{party.join_url[-6:]}").status == 404


def test_the_owl_is_not_offered_the_link_to_their_own_card(party):
    party.fill(2).start("whoami", back_to_tv="y", first_owl=party.player_id("Ben"))
    assert [bool(each.get(f"{party.url}/table").select("#tv-link")) for each in party] == [
        True,
        False,
    ]
