"""A game's ratings page, and how it follows the history."""

import pytest

from partynight.scores.ratings import replay
from tests.scores.club import add_history, pages_of
from tests.scores.imports.steps import HEADER, import_file, undo
from tests.scores.steps import edit, link, record, texts, win


@pytest.fixture
def club(party):
    party.seat_without_phone("Ben")
    return party


def address(play, game="Chess"):
    return f"{link(play, game)}/ratings"


def ladder(party, url):
    return texts(party.host.get(url), "#ladder tbody tr")


def chess(*winners):
    rows = (
        f"2026-02-{day:02},Chess,{winner},1\n2026-02-{day:02},Chess,Ben,0\n"
        for day, winner in enumerate(winners, 1)
    )
    return HEADER + "".join(rows)


@pytest.mark.both_engines
def test_ratings_follow_corrections_deletions_and_dates(club):
    first = win(club, "Ana")
    url = address(first)
    assert ladder(club, url) == ["– Ana 1053 1 1", "– Ben 947 0 1"]
    edit(club.host, first, won={"Ana": None, "Ben": "y"})
    assert ladder(club, url) == ["– Ben 1053 1 1", "– Ana 947 0 1"]
    # Of two with a win each, the later winner leads.
    second = win(club, "Ana", date="2026-01-01")
    assert ladder(club, url) == ["– Ben 1008 1 2", "– Ana 992 1 2"]
    edit(club.host, first, date="2025-01-01")
    assert ladder(club, url) == ["– Ana 1008 1 2", "– Ben 992 1 2"]
    club.host.post(f"{second.path}/delete")
    assert ladder(club, url) == ["– Ben 1053 1 1", "– Ana 947 0 1"]


def test_ratings_follow_imports_their_undo_and_merges(club):
    url = address(win(club, "Ana"))
    before = ladder(club, url)
    import_file(club, chess("Zoe"))
    assert len(ladder(club, url)) == 3
    undo(club)
    assert ladder(club, url) == before
    import_file(club, chess("Zoe"))
    assert len(ladder(club, url)) == 3
    ana, zoe = club.player_id("Ana"), club.player_id("Zoe")
    preview = club.host.get(f"{club.group}/players/{ana}/merge/{zoe}")
    club.host.submit(preview.select_one("main form"), keep=ana)
    assert ladder(club, url) == ["– Ana 1093 2 2", "– Ben 907 0 2"]


def test_a_merged_game_brings_its_plays_and_its_link(club, stranger):
    kept, dropped = (link(win(club, "Ana", name), name).split("/")[-1] for name in ("Go", "Igo"))
    made = club.host.tap("Make a link", on=f"{club.group}/scores/share?ratings={dropped}")
    club.host.post(f"{club.group}/games/{kept}/merge/{dropped}", keep=kept)
    shared = stranger.get(f"/standings/{made.select_one('#link')['value'].split('/')[-1]}")
    assert texts(shared, "h2, tbody tr") == ["Go: ratings", "– Ana 1093 2 2", "– Ben 907 0 2"]


def test_a_merged_game_stays_unrated(club):
    urls = [address(win(club, "Ana", name), name) for name in ("Go", "Igo")]
    club.host.tap("Don't rate this game", on=urls[1])
    kept, dropped = (url.split("/")[-2] for url in urls)
    club.host.post(f"{club.group}/games/{kept}/merge/{dropped}", keep=kept)
    assert not club.host.get(urls[0]).select("table")


def test_a_newcomer_has_no_rank_however_high_their_rating(club):
    import_file(club, chess(*["Ana"] * 4, "Zoe"))
    rows = [row.split() for row in ladder(club, address(win(club, "Ana")))]
    assert [row[:2] for row in rows] == [["1", "Ana"], ["2", "Ben"], ["–", "Zoe"]]
    assert int(rows[2][2]) > int(rows[1][2])


def test_solo_undecided_and_just_for_fun_plays_are_left_out(club):
    win(club, "Ana", played={"Ben": None})
    win(club, "Ana", just_for_fun="y")
    url = address(record(club, "Chess", "winner", nobody_won="y"))
    assert "Ratings begin with the first play" in club.host.get(url).words


def test_the_chart_has_its_figures(club):
    win(club, "Ana", date="2026-01-01")
    page = club.host.get(address(win(club, "Ben")))
    assert texts(page, "#race tr") == [
        "After this play Ben Ana",
        "Play 1, Jan 1, 2026 947 1053",
        "Play 2, Mar 14, 2026 1008 992",
    ]
    heights = [point.split(",")[1] for point in page.select(".runner-1 .run")[0]["points"].split()]
    assert heights == ["131.0", "248.0", "113.3"]


def test_hidden_role_and_cooperative_games_have_no_ratings(club):
    import_file(club, chess("Ana").replace("Chess", "werewolf") + "2026-02-01,Go,Ana,1\n")
    win(club, "Ana", "Impostor")
    record(club, "Hanabi", "cooperative", together="won")
    shelf = club.host.get(f"{club.group}/games")
    for name in ("werewolf", "Impostor", "Hanabi"):
        assert "Who is best" not in club.host.get(link(shelf, name)).words
        assert "This game has no ratings" in club.host.get(address(shelf, name)).words
    assert "Who is best" in club.host.get(link(shelf, "Go")).words


def test_a_game_that_declares_no_rating_has_none_under_any_name(party):
    party.fill(2).start("deal_only")
    party.host.move("turn_up")
    party.host.move("mark", party.seat_id("Ben"))
    party.host.move("record")
    game = party.host.get(f"{party.group}/games").select_one("main li a")["href"]
    assert party.host.tap("Save", on=f"{game}/edit", name="Moonlight").h1.text == "Moonlight"
    assert "This game has no ratings" in party.host.get(f"{game}/ratings").words


def test_a_group_can_switch_a_games_ratings_off_and_on(club):
    url = address(win(club, "Ana"))
    assert not club.host.tap("Don't rate this game", on=url).select("table")
    assert club.host.tap("Rate this game again", on=url).select("table")


def test_a_new_play_rates_one_batch_again_and_agrees_with_rating_them_all(party, monkeypatch):
    add_history(party, plays=300, players=4)
    url = pages_of(party)["ratings"]
    party.host.get(url)
    rated, rate_play = [], replay.rate_play
    monkeypatch.setattr(replay, "rate_play", lambda *play: rated.append(rate_play(*play)))
    party.seat_without_phone("Zed")
    record(party, score={"Ana": 3, "Zed": 5})
    figures = texts(party.host.get(url), "tr")
    assert 1 <= len(rated) <= 8
    replay.skills_after.cache_clear()
    assert texts(party.host.get(url), "tr") == figures
    assert len(rated) > 64


def test_which_games_are_rated_does_not_depend_on_the_readers_language(club):
    url = address(win(club, "Ana", "Werewolf"), "Werewolf")
    club.host.post("/language", language="de")
    page = club.host.get(url)
    assert "Werwolf" in page.h1.text
    assert not page.select("table")
