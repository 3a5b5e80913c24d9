"""The end of a game that adds nothing to someone's points."""

from tests.games.werewolf.village import narrated
from tests.games.whoami.rounds import play_game


def test_an_ending_shows_the_games_scores_and_the_tables_points_apart(party):
    play_game(party.fill(2), misses=(0, 1))
    end = party.host.stage()
    assert [score.text for score in end.select(".score-totals strong")] == ["10", "9"]
    assert "You get 10 points" in end.select_one(".table-points").text
    assert "You get" not in party["Ben"].stage().words
    tv = party.new_phone().get(party.tv_url)
    assert [points.text for points in tv.select(".table-points b")] == ["+10"]


def test_a_win_that_was_just_for_fun_is_a_win_without_points(party, clock):
    narrated(party, clock, people=5).leave("Ben")
    assert "You get 10 points" in party.host.stage().words
    play = party.host.get(f"{party.group}/plays").select_one("main a[href*='/plays/']:has(.name)")
    party.host.submit(party.host.get(play["href"]).select_one("form[action$='/just-for-fun']"))
    end = party.host.stage()
    assert "You win!" in end.words
    assert "You get" not in end.words
