"""One play's way of scoring is not its game's."""

import pytest

from tests.scores.steps import link, open_game, points, record, send, texts


@pytest.fixture
def pair(party):
    return party.fill(2)


def switched(party, page, way):
    """The same form, after a tap on another way of scoring."""
    button = next(each for each in page.select(".ways button") if way in each.text)
    page.select_one("#play")["action"] = button["formaction"]
    return send(party.host, page, switch="")


def way_of(party, game):
    page = party.host.get(link(party.host.get(f"{party.group}/games"), game))
    return texts(page, ".banner .hint")[0]


def test_one_lowest_wins_play_leaves_the_game_as_it_was(pair):
    form = switched(pair, open_game(pair, "Azul", "highest"), "Lowest")
    play = send(pair.host, form, score={"Ana": 3, "Ben": 10})
    assert points(pair) == {"Ana": 10, "Ben": 0}
    assert way_of(pair, "Azul") == "Highest score wins"
    assert not pair.host.submit(play.form("Delete")).select("#change-the-game")
    assert way_of(pair, "Azul") == "Highest score wins"


def test_correcting_a_games_only_play_offers_to_change_the_game_too(pair):
    play = record(pair, "Azul", "lowest", score={"Ana": 3, "Ben": 10})
    assert not play.select("#change-the-game")
    play = send(pair.host, switched(pair, pair.host.get(f"{play.path}/edit"), "Highest"))
    assert points(pair) == {"Ben": 10, "Ana": 0}
    assert way_of(pair, "Azul") == "Lowest score wins"
    pair.host.submit(play.form("Change the game to “Highest score wins”"))
    assert way_of(pair, "Azul") == "Highest score wins"
    assert not pair.host.get(play.path).select("#change-the-game")


def test_one_play_among_others_makes_no_such_offer(pair):
    record(pair, "Azul", "highest", score={"Ana": 3, "Ben": 10})
    assert not record(pair, "Azul", "lowest", score={"Ana": 3, "Ben": 9}).select("#change-the-game")


def test_a_new_game_with_an_old_name_keeps_the_picked_scoring_for_one_play_and_says_so(pair):
    open_game(pair, "Azul", "highest")
    form = open_game(pair, "azul", "lowest")
    assert texts(form, "#notices .notice") == [
        "Azul is already on your shelf, scored as “Highest score wins”. "
        "Only this play is scored as “Lowest score wins”."
    ]
    send(pair.host, form, score={"Ana": 3, "Ben": 10})
    assert points(pair) == {"Ana": 10, "Ben": 0}
    assert way_of(pair, "Azul") == "Highest score wins"


def test_an_old_name_posted_with_no_scoring_gets_the_games_own(pair):
    open_game(pair, "Golf", "lowest")
    form = pair.host.post(f"{pair.group}/plays/new", name="Golf")
    assert texts(form, ".ways summary") == ["Lowest score wins"]


def test_a_game_with_no_scores_of_its_own_takes_its_records_direction_from_its_plays(pair):
    form = switched(pair, open_game(pair, "Golf", "winner"), "Lowest")
    play = send(pair.host, form, score={"Ana": 80, "Ben": 70})
    assert texts(pair.host.get(link(play, "Golf")), "#records strong") == ["70", "80"]
