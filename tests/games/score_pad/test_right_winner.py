"""Which way a pad is won, and who is in its result."""

import msgspec
import pytest

from partynight.games.score_pad import rules as score_pad
from tests.games.score_pad.pads import points, save
from tests.games.score_pad.rules.pad import Pad
from tests.scores.steps import link, open_game, texts
from tests.scores.test_ways_of_scoring import way_of


@pytest.fixture
def trio(party):
    party.seat_without_phone("Ben", "Cy")
    return party


def finish(party, **scores):
    save(party.host, **scores)
    party.host.move("finish")
    return party.host.stage()


def question(party):
    return " ".join(texts(party.host.stage(), "#pad-finish .asks p"))


@pytest.mark.parametrize("typed", [False, True])
def test_catan_after_a_lowest_wins_rummy_is_won_by_the_highest(trio, typed):
    open_game(trio, "Catan", "highest")
    trio.start("score_pad", name="Rummy", wins="lowest")
    assert "Rummy : the lowest total wins." in texts(finish(trio, Ana=1, Ben=2, Cy=3), ".will-play")
    options = trio.host.get(f"{trio.url}/games/score_pad")
    if typed:
        trio.host.submit(options.form("Start"), name="Catan")
    else:
        options = trio.host.get(link(options, "Catan"))
        assert "Catan: the highest total wins." in options.words
        trio.host.submit(options.form("Start"))
    assert finish(trio, Ana=3, Ben=10, Cy=5).h1.text == "Ben wins!"
    assert (way_of(trio, "Catan"), way_of(trio, "Rummy")) == (
        "Highest score wins",
        "Lowest score wins",
    )


def test_a_choice_made_at_the_start_changes_the_game(trio):
    open_game(trio, "Golf", "highest")
    trio.start("score_pad", name="Golf", wins="lowest")
    finish(trio, Ana=1, Ben=2, Cy=3)
    assert way_of(trio, "Golf") == "Lowest score wins"


@pytest.mark.parametrize(
    ("wins", "turn"),
    [("usual", "lowest_wins"), ("highest", "lowest_wins"), ("lowest", "highest_wins")],
)
def test_turning_one_pad_round_does_not(trio, wins, turn):
    open_game(trio, "Catan", "highest")
    trio.start("score_pad", name="Catan", wins=wins)
    trio.host.move(turn)
    finish(trio, Ana=1, Ben=2, Cy=3)
    assert way_of(trio, "Catan") == "Highest score wins"
    assert "The highest total wins" in trio.host.tap("Play again").words


@pytest.mark.parametrize(
    ("name", "wins", "turn", "way"),
    [
        ("Catan", "lowest", "highest_wins", "Highest score wins"),
        ("Rummy", "usual", "lowest_wins", "Lowest score wins"),
    ],
)
def test_a_wrong_way_that_is_mended_after_the_finish_is_not_remembered(trio, name, wins, turn, way):
    open_game(trio, "Catan", "highest")
    trio.start("score_pad", name=name, wins=wins)
    finish(trio, Ana=1, Ben=2, Cy=3)
    trio.host.tap("Go back to the game")
    trio.host.move(turn)
    trio.host.move("finish")
    assert way_of(trio, name) == way


def test_a_pad_started_as_usual_leaves_a_team_game_one(trio):
    open_game(trio, "Tichu", "teams")
    trio.start("score_pad", name="Tichu")
    finish(trio, Ana=1, Ben=2, Cy=3)
    assert way_of(trio, "Tichu") == "Teams"


@pytest.mark.parametrize(("wins", "ana", "ben"), [("lowest", 5, 9), ("highest", -5, -9)])
def test_someone_with_no_score_is_left_out_rather_than_win(trio, wins, ana, ben):
    trio.start("score_pad", name="Rummy", wins=wins)
    save(trio.host, Ana=ana, Ben=ben)
    assert "Cy has no score at all, and will be left out" in question(trio)
    assert trio.host.tap("Finish anyway").h1.text == "Ana wins!"
    assert points(trio) == {"Ana": 10, "Ben": 0}


@pytest.mark.parametrize(
    ("answer", "table"),
    [
        ("Finish with 0 for Cy", {"Ana": 10, "Ben": 5, "Cy": 0}),
        ("Finish without Cy", {"Ana": 10, "Ben": 0}),
    ],
)
def test_where_their_zero_would_lose_the_host_says_whether_they_played(trio, answer, table):
    trio.start("score_pad", name="Uno")
    save(trio.host, Ana=50, Ben=20)
    assert question(trio) == "Cy has no score at all. Did they play?"
    trio.host.tap(answer)
    assert points(trio) == table


def test_finishing_asks_only_while_a_round_is_half_filled(trio):
    trio.start("score_pad", name="Rummy", wins="lowest")
    save(trio.host, Ana=1, Ben=2, Cy=3)
    assert (question(trio), bool(trio.host.stage().form("Finish"))) == ("", True)
    save(trio.host, 2, Ana=9)
    assert question(trio).startswith("Round 2 has no score yet for Ben and Cy")
    assert trio.host.stage().form("Finish") is None


def test_a_pad_that_was_finished_before_keeps_its_winner():
    pad = Pad("ana", "ben", wins="lowest")
    pad.write(ana=5)
    stored = msgspec.to_builtins(pad.state) | {"finished": True}
    del stored["left_out"], stored["chosen_wins"]
    pad.state = msgspec.convert(stored, score_pad.State)
    assert pad.winners == ["ben"]
