"""Ticks and crowns that could name the wrong winner, and a play that nobody won."""

import pytest

from tests.scores.steps import edit, errors, link, open_game, points, record, send, texts

NO_TICKS = dict.fromkeys(("Ana", "Ben", "Cy"))


@pytest.fixture
def trio(party):
    party.seat_without_phone("Ben", "Cy")
    return party


@pytest.mark.parametrize("crown", [None, "y"])
def test_someone_who_is_unticked_is_left_out_whatever_their_row_says(trio, crown):
    record(trio, score={"Ana": 5, "Ben": 3, "Cy": 99}, won={"Cy": crown}, played={"Cy": None})
    assert points(trio) == {"Ana": 10, "Ben": 0}


def test_so_they_are_in_an_edit(trio):
    play = record(trio, score={"Ana": 5, "Ben": 3, "Cy": 1})
    edit(trio.host, play, score={"Cy": 99}, played={"Cy": None})
    assert points(trio) == {"Ana": 10, "Ben": 0}


def test_a_score_ticks_someone_who_was_not_seated_until_that_tick_is_taken_away(trio):
    trio.next_evening()
    page = send(trio.host, open_game(trio), score={"Ana": "x", "Ben": 3, "Cy": 99})
    page = send(trio.host, page, played={"Cy": None})
    assert "as a number" in errors(page)
    send(trio.host, page, score={"Ana": 5})
    assert points(trio) == {"Ana": 10, "Ben": 0}


def test_a_script_that_sends_scores_and_no_ticks_still_records_them(trio):
    record(trio, score={"Ana": 5, "Ben": 9}, played=NO_TICKS, ticked=NO_TICKS, can_ask=None)
    assert points(trio) == {"Ben": 10, "Ana": 0}


@pytest.fixture
def tie_break(trio):
    return record(trio, score={"Ana": 100, "Ben": 100, "Cy": 50}, won={"Ana": "y"})


def test_a_crown_that_broke_a_tie_goes_with_the_tie(trio, tie_break):
    page = edit(trio.host, tie_break, score={"Ben": 120})
    assert points(trio) == {"Ben": 10, "Ana": 5, "Cy": 0}
    assert "The winner you picked only broke a tie" in page.words
    trio.host.submit(page.form("Undo"))
    assert points(trio) == {"Ana": 10, "Ben": 5, "Cy": 0}


def test_it_stays_while_the_tie_does(trio, tie_break):
    edit(trio.host, tie_break, score={"Ana": 110, "Ben": 110, "Cy": 60})
    assert points(trio) == {"Ana": 10, "Ben": 5, "Cy": 0}


def test_it_goes_even_if_the_corrector_had_not_seen_it(trio):
    play = record(trio, score={"Ana": 100, "Ben": 100, "Cy": 50})
    form = trio.host.get(f"{play.path}/edit")
    edit(trio.host, play, won={"Ana": "y"})
    send(trio.host, form, score={"Ben": 120})
    assert points(trio) == {"Ben": 10, "Ana": 5, "Cy": 0}


def test_a_crown_put_over_the_scores_stays_and_the_page_says_so(trio, tie_break):
    assert not tie_break.select("#overruled")
    play = record(trio, score={"Ana": 1, "Ben": 100, "Cy": 50}, won={"Ana": "y"})
    page = edit(trio.host, play, score={"Ben": 120})
    assert texts(page, ".finishes .name")[0] == "Ana"
    assert "You picked the winner yourself" in page.select_one("#overruled").text


def test_a_lost_co_operative_play_says_so_wherever_it_is_shown(trio):
    play = record(trio, "Pandemic", "cooperative", together="lost")
    for page in (play, trio.host.get(f"{trio.url}/history")):
        assert texts(page, ".finishes .tag") == ["Lost"] * 3
        assert "Everyone lost" in page.words
    for url in (f"{trio.group}/plays", link(play, "Pandemic"), link(play, "Ben")):
        assert "Everyone lost" in trio.host.get(url).words


@pytest.mark.parametrize("ending", ["won", "open"])
def test_no_other_co_operative_play_does(trio, ending):
    assert "lost" not in record(trio, "Pandemic", "cooperative", together=ending).words.lower()
