"""What the screens show once the host has ended the evening."""

from tests.games.listed import GAMES
from tests.games.suite.by_phone import play_on, start_as_usual
from tests.games.whoami.rounds import drawing, play_game


def end(party):
    """The TV's address, which the Table page no longer gives afterwards."""
    tv = party.tv_url
    party.host.post(f"{party.url}/close")
    return tv


def podium_on(page):
    return [" ".join(step.text.split()) for step in page.select(".finale-podium li")]


def test_the_tv_the_phones_and_the_picture_have_one_podium(party, stranger):
    play_game(party.fill(3), misses=[0, 1, 2])
    tv = end(party)
    pages = stranger.get(tv), party["Cy"].stage(), party["Cy"].get(f"{party.url}/poster")
    for page in pages:
        assert podium_on(page) == ["Ana 1 10 points", "Ben 2 5 points"]
        assert page.select_one(".finale-others").text.split() == ["Cy"]
        assert "So close Ben 1 second place" in page.words


def test_a_tie_shares_a_step(party, stranger):
    play_game(party.fill(3), misses=[0, 0, 2])
    assert [step.split(" 1 ")[0] for step in podium_on(stranger.get(end(party)))] == ["Ana and Ben"]


def test_an_evening_of_no_games_thanks_everyone(party, stranger):
    page = stranger.get(end(party.fill(2)))
    assert (page.h1.text, podium_on(page)) == ("Thanks for coming!", [])
    assert list(page.select_one(".finale-others").stripped_strings) == ["Ana", "Ben"]


def test_each_screen_has_the_awards_in_its_own_language(party, stranger):
    play_game(party.fill(3), misses=[0, 1, 2])
    tv = end(party)
    pages = (stranger.get(tv, headers={"Accept-Language": each}) for each in ("en", "de"))
    assert len({page.select_one(".finale-awards b").text for page in pages}) == 2


def test_the_tv_has_the_drawings_until_the_finale_gives_way(party, stranger, clock):
    start_as_usual(party.fill(2), GAMES["draw_guess"])
    play_on(party.phones, clock)
    tv = end(party)
    picture = stranger.get(tv).select_one(".finale-drawings img")["src"]
    assert stranger.get(picture).status == 200
    clock.advance(minutes=10)
    assert (stranger.get(picture).status, stranger.get(tv).select(".finale")) == (404, [])
    assert party.host.stage().select(".finale-drawings img")


def test_the_cards_of_an_unfinished_game_stay_secret(party, stranger):
    party.fill(2).start("whoami", party_pile="y")
    assert party.host.post(f"{party.url}/pile", text="Yeti", picture=drawing("red")).status == 200
    assert stranger.get(end(party)).select(".finale-drawings") == []
