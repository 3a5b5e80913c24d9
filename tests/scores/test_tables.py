import pytest

from tests.scores.steps import errors, link, points, record, table, texts, win

SPRING = {"name": "Spring", "first_day": "2025-03-01", "last_day": "2025-05-31"}


@pytest.fixture
def club(party):
    party.seat_without_phone("Ben", "Cy")
    win(party, "Ben", date="2025-02-28", played={"Cy": None})
    win(party, "Ana", date="2025-03-01", played={"Cy": None})
    win(party, "Ana", date="2025-04-01", played={"Cy": None})
    record(party, date="2025-05-31", score={"Cy": "9", "Ben": "7", "Ana": "4"})
    win(party, "Ben", played={"Cy": None})
    return party


def add_season(party, **fields):
    return party.host.tap("Save", on=f"{party.group}/seasons/new", **SPRING | fields)


def id_in(page):
    return page.response.request.args["season"]


def game_id(party, name):
    return link(party.host.get(f"{party.group}/games"), name).split("/")[-1]


@pytest.mark.both_engines
def test_a_table_for_any_period_or_game_in_any_order(club):
    assert points(club) == {"Ben": 25, "Ana": 20, "Cy": 10}
    assert points(club, when="2025") == {"Ana": 20, "Ben": 15, "Cy": 10}
    assert points(club, when="tonight") == {"Ben": 10, "Ana": 0}
    assert points(club, when="2025-03-01") == {"Ana": 10, "Ben": 0}
    assert points(club, when="2025", game=game_id(club, "Chess")) == {"Ana": 20, "Ben": 10}
    assert list(points(club, sort="name")) == ["Ana", "Ben", "Cy"]
    assert list(points(club, sort="nonsense")) == ["Ben", "Ana", "Cy"]

    page = club.host.get(link(club.host.get(f"{club.group}/scores?when=2025"), "Win rate"))
    assert texts(page, "#chosen tbody :is(.rank, .name)") == ["3", "Cy", "1", "Ana", "2", "Ben"]


@pytest.mark.both_engines
def test_a_season_includes_its_first_and_last_day_and_has_a_champion(club):
    page = add_season(club)
    assert points(club, season=id_in(page)) == {"Ana": 20, "Cy": 10, "Ben": 5}
    assert texts(page, ".honour") == ["Champion Ana 20 points"]
    assert id_in(add_season(club)) == id_in(page)
    assert "already a season" in errors(add_season(club, last_day="2025-06-01"))
    assert "before the first" in errors(add_season(club, name="Back", last_day="2020-01-01"))

    club.host.post(f"{club.group}/seasons/{id_in(page)}/delete")
    assert "Spring" not in club.host.get(f"{club.group}/seasons").words


def test_a_deleted_season_comes_back_as_it_was(club):
    games = [game_id(club, "Azul"), game_id(club, "Chess")]
    page = add_season(club, game_ids=games, ranking="average", least_plays="2")
    gone = club.host.post(f"{club.group}/seasons/{id_in(page)}/delete")
    back = club.host.submit(gone.form("Undo"))
    assert "It counts only Azul and Chess" in back.words
    assert texts(back, "#chosen") == texts(page, "#chosen")
    assert not club.host.get(gone.response.request.full_path).form("Undo")


def test_a_season_chooses_its_games_and_its_ranking(club):
    add_season(club, name="Tiles", game_ids=[game_id(club, "Azul")], last_day="2026-03-14")
    page = add_season(club, ranking="average", least_plays="2")
    ranks = [(row["player"], row["rank"]) for row in table(club, season=id_in(page))]
    assert ranks == [("Ana", "1"), ("Ben", "2"), ("Cy", "")]
    assert texts(club.host.get(f"{club.group}/seasons"), ".honour") == [
        "In the lead Cy 10 points",
        "Champion Ana 6.7 per play",
    ]


@pytest.mark.both_engines
def test_the_charts_carry_their_figures(club):
    page = club.host.get(f"{club.group}/scores/charts?when=2025")
    assert texts(page, "#race tr") == [
        "After this play Ana Ben Cy",
        "Feb 28, 2025 0 10 0",
        "Mar 1, 2025 10 10 0",
        "Apr 1, 2025 20 10 0",
        "May 31, 2025 20 15 10",
    ]
    assert texts(page, "#wins-by-game tbody tr") == ["Chess Ana 2 3", "Azul Cy 1 1"]


@pytest.mark.both_engines
def test_a_players_page(club):
    page = club.host.get(f"{club.group}/players/{club.player_id('Ana')}")
    assert texts(page, ".figures dd") == ["20", "2", "5", "40%", "4.0", "2"]
    assert texts(page, ".form-guide li") == ["0", "Won", "Won", "0", "0"]
    assert texts(page, "#best-games tbody tr") == ["Chess 2 4 5.0", "Azul 0 1 0.0"]
    assert texts(page, "#head-to-head tbody tr") == ["Ben 2 0 3", "Cy 0 0 1"]


@pytest.mark.both_engines
def test_a_games_page(club):
    record(club, score={"Cy": "1", "Ben": "8", "Ana": "1"})
    record(club, score={"Ana": "99"}, just_for_fun="y")
    page = club.host.get(f"{club.group}/games/{game_id(club, 'Azul')}")
    assert texts(page, ".honour") == ["Champion Ben 15 points"]
    assert texts(page, ".figures div") == [
        "Plays 3",
        "Average score 5",
        "Average winning score 8.5",
    ]
    assert texts(page, "#records li")[:2] == ["Cy May 31, 2025 9", "Ben Mar 14, 2026 8"]


@pytest.mark.both_engines
def test_an_evenings_podium_and_awards(club):
    record(club, score={"Ben": "9", "Cy": "7", "Ana": "4"})
    page = club.host.get(f"{club.url}/history")
    assert texts(page, ".podium li") == ["Ben 1 20 points", "Cy 2 5 points"]
    assert texts(page, "#awards .honour") == [
        "On fire Ben 2 wins in a row",
        "All-rounder Ben Won 2 different games",
        "So close Cy 1 second place",
        "Good sport Ana Played 2 games for the fun of it",
    ]


@pytest.mark.parametrize("kind", ["seasons", "games"])
def test_of_two_who_edit_a_season_or_a_game_the_second_is_told(club, kind):
    row = id_in(add_season(club)) if kind == "seasons" else game_id(club, "Azul")
    address = f"{club.group}/{kind}/{row}/edit"
    form = club.host.get(address).form("Save")

    def name():
        return club.host.get(address).select_one("[name=name]")["value"]

    for _resent in range(2):
        assert club.host.submit(form, name="First").path != address
    told = club.host.submit(form, name="Second")
    assert "Someone changed this" in errors(told)
    assert name() == "First"
    club.host.submit(told.form("Save"))
    assert name() == "Second"
    club.host.submit(form, name="As for 0.1.0", seen=None)
    assert name() == "As for 0.1.0"


@pytest.mark.parametrize(
    ("last_day", "promise"),
    [
        ("2026-03-13", ""),
        ("2026-03-14", "Today is its last day, and its champion will be named tomorrow."),
        ("2026-05-31", "Its champion will be named when May 31, 2026 is over."),
    ],
)
def test_a_season_says_when_its_champion_will_be_named(party, last_day, promise):
    for page in (add_season(party, last_day=last_day), party.host.get(f"{party.group}/seasons")):
        assert promise in page.words
        assert ("will be named" in page.words) == bool(promise)
