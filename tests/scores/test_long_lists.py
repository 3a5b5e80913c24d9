"""A group with thousands of games and players."""

from datetime import date

import pytest

from partynight.db.base import db, new_id
from partynight.db.writes import writing
from partynight.groups.models import Player
from partynight.scores.models import ShelvedGame
from partynight.scores.points import Finish, Play
from partynight.scores.results import record_play
from tests.scores.steps import edit, errors, link, open_game, points, record, send, texts

MANY = 2_000


@pytest.fixture
def club(party):
    party.seat_without_phone("Ben")
    group_id = party.group.split("/")[-1]
    with party.app.app_context(), writing():
        looks = {"group_id": group_id, "colour": 0, "picture": "fox"}
        players = [Player(id=new_id(), name=f"Guest {n:04}", **looks) for n in range(MANY)]
        games = [
            ShelvedGame(group_id=group_id, name=f"Game {n:04}", scoring="highest")
            for n in range(MANY)
        ]
        db.session.add_all([*players, *games])
        db.session.flush()
        for first in range(0, MANY, 50):
            finishes = [Finish(each.id, score=n) for n, each in enumerate(players[first:][:50])]
            play = Play(game_id=games[0].id, date=date(2020, 1, 1), finishes=tuple(finishes))
            record_play(group_id, play)
    return party


def test_every_page_that_lists_them_stays_small(club):
    play = record(club, "Game 0000", score={"Ana": 2, "Ben": 1})
    game = link(play, "Game 0000")
    paths = ("scores", "games", "plays/new", "seasons/new")
    urls = [f"{play.path}/edit", game, f"{game}/record", f"{club.url}/games/score_pad"]
    for url in (*urls, *(f"{club.group}/{path}" for path in paths)):
        page = club.host.get(url)
        assert (page.status, len(page.response.data) < 200_000) == (200, True), url
    last = club.host.get(f"{club.group}/scores?page=11")
    assert len(last.select("#table tbody tr")) == 2
    assert len(club.host.get(link(last, "Previous")).select("#table tbody tr")) == 200


def test_any_game_can_be_found_picked_and_counted_in_a_season(club):
    assert texts(club.host.get(f"{club.group}/games?page=100"), ".entries .name")[-1] == "Game 1999"
    assert "No game on your shelf" in club.host.get(f"{club.group}/games?q=%25").words
    found = club.host.get(f"{club.group}/plays/new?q=e+1998")
    assert texts(found, ".boxes a") == ["Game 1998"]
    play = send(club.host, club.host.get(link(found, "Game 1998")), score={"Ana": 2, "Ben": 1})
    assert "Game 1998" in texts(club.host.get(f"{club.group}/scores"), ".game-filter option")

    assert "is called Gaem" in errors(edit(club.host, play, game_name="Gaem"))
    assert edit(club.host, play, game_name="game 1997").h1.text == "Game 1997"

    fields = {"name": "Cup", "game_names": "Game 1500\r\n\r\nGame 1997"}
    season = club.host.tap("Save", on=f"{club.group}/seasons/new", **fields)
    assert "It counts only Game 1500 and Game 1997." in season.words
    assert "It counts only Game 1500 and" in club.host.tap("Save", on=link(season, "Edit")).words


def test_a_player_who_is_not_listed_is_found_by_name_or_by_id(club):
    form = open_game(club)
    assert "Guest 1999" not in form.words
    with club.app.app_context():
        other = db.session.query(Player).filter_by(name="Guest 1998").one().id
    send(club.host, form, name={"new-0": "guest 1999"}, score={"new-0": 9, other: 9})
    assert points(club, when="tonight") == {"Guest 1998": 10, "Guest 1999": 10, "Ana": 0, "Ben": 0}
    with club.app.app_context():
        assert db.session.query(Player).count() == MANY + 2


def test_a_search_longer_than_any_name_finds_nothing(party):
    party.host.post(f"{party.group}/plays/new", name="Azul", scoring="highest")
    page = party.host.get(f"{party.group}/games?q={'a' * 60_000}")
    assert (page.status, "No game on your shelf has that" in page.words) == (200, True)
