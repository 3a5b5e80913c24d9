import csv
import io
from datetime import UTC, datetime

import pytest

from tests.games.whoami.rounds import play_game


def table(page, section):
    rows = page.select(f"#{section} tbody tr")
    return [[" ".join(cell.text.split()) for cell in row.select("td, th")] for row in rows]


def csv_rows(party):
    download = party.host.get(f"{party.group}/standings.csv").response
    return list(csv.reader(io.StringIO(download.data.decode("utf-8-sig"))))


def test_a_first_game_is_on_both_tables(party):
    play_game(party.fill(4), misses=[1, 3, 6, 9])
    page = party["Cy"].get(f"{party.group}/scores")
    expected = [
        ["1", "Ana", "10", "1", "1", "100%", "10.0"],
        ["2", "Ben", "6", "0", "1", "0%", "6.0"],
        ["3", "Cy", "3", "0", "1", "0%", "3.0"],
        ["4", "Di", "0", "0", "1", "0%", "0.0"],
    ]
    assert table(page, "all-time") == expected
    assert table(party["Cy"].get(f"{party.group}/scores?when=tonight"), "chosen") == expected


@pytest.mark.both_engines
def test_equal_rows_share_a_rank(party):
    play_game(party.fill(3), misses=[0, 0, 1])
    rows = table(party.host.get(f"{party.group}/scores"), "all-time")
    assert [row[:3] for row in rows] == [["1", "Ana", "10"], ["1", "Ben", "10"], ["3", "Cy", "0"]]


def test_next_week_adds_to_all_time_but_not_to_tonight(party, clock):
    play_game(party.fill(2), misses=[0, 1])
    clock.advance(days=7)
    party.next_evening()
    party["Ben"].post(party.join_url)
    play_game(party, misses=[1, 0])
    page = party.host.get(f"{party.group}/scores")
    tonight = party.host.get(f"{party.group}/scores?when=tonight")
    evenings = party.host.get(f"{party.group}/evenings")
    assert len(page.select("table")) == 1
    assert [row[1:3] for row in table(tonight, "chosen")] == [["Ben", "10"], ["Ana", "0"]]
    assert [row[1:3] for row in table(page, "all-time")] == [["Ana", "10"], ["Ben", "10"]]
    assert "Saturday, March 21, 2026 1 game Saturday, March 14, 2026 1 game" in evenings.words


def test_games_either_side_of_midnight_share_their_evenings_date(party, clock):
    party.fill(2).host.post(f"{party.group}/settings", name="Us", time_zone="Pacific/Auckland")
    clock.time = datetime(2026, 12, 31, 10, 50, tzinfo=UTC)
    party.next_evening()
    party["Ben"].post(party.join_url)
    play_game(party, misses=[0, 1])
    clock.advance(minutes=30)
    play_game(party, misses=[0, 1])
    page = party.host.get(f"{party.group}/evenings")
    tonight = party.host.get(f"{party.group}/scores?when=tonight")
    assert table(tonight, "chosen")[0][1:3] == ["Ana", "20"]
    assert "December 31, 2026 2 games" in page.words


def test_the_csv_keeps_names_as_text(party):
    party.join("=1+1")
    party.join("李雷")
    play_game(party, misses=[2, 0, 1])
    assert [row[:4] for row in csv_rows(party)] == [
        ["player", "points", "wins", "plays"],
        ["'=1+1", "10", "1", "1"],
        ["李雷", "5", "0", "1"],
        ["Ana", "0", "0", "1"],
    ]


def test_the_history_shows_scores_points_and_cards(party):
    cards = play_game(party.fill(2), misses=[3, 5])
    words = party["Ben"].get(f"{party.url}/history").words
    assert "Ana Won Score 7 10 points 2 Ben Score 5 0 points" in words
    assert f"{cards[1]} Ben got it, with 5 dice left!" in words
