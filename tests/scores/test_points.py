from datetime import date

import pytest

from partynight.scores.points import Finish, Play, places, settle


def play(*finishes, **facts):
    return Play(game_id="game", date=date(2026, 3, 14), finishes=finishes, **facts)


def scored(*scores, named=None, **facts):
    finishes = (Finish(str(n), n == named, score) for n, score in enumerate(scores))
    return play(*finishes, **facts)


def points(play):
    return settle(play).points


def test_scores_9_7_4_0():
    assert points(scored(9, 7, 4, 0)) == [10, 6, 3, 0]


def test_scores_7_7_3_share_the_win():
    assert points(scored(7, 7, 3)) == [10, 10, 0]
    assert places(scored(7, 7, 3)) == [1, 1, 3]


def test_scores_7_7_3_with_a_tie_break():
    assert points(scored(7, 7, 3, named=0)) == [10, 5, 0]
    assert places(scored(7, 7, 3, named=0)) == [1, 2, 3]


def test_scores_7_3_3():
    assert points(scored(7, 3, 3)) == [10, 0, 0]


def test_who_am_i_where_all_score_0():
    assert points(scored(0, 0, 0)) == [10, 10, 10]


def test_two_sides_get_ten_or_nothing():
    sides = ["wolves", "town", "town", "wolves"]
    finishes = [Finish(str(n), side == "town", side=side) for n, side in enumerate(sides)]
    assert points(play(*finishes, scoring="teams")) == [0, 10, 10, 0]


@pytest.mark.parametrize(("won", "each"), [(True, 10), (False, 0)])
def test_co_operative_players_win_or_lose_together(won, each):
    settled = settle(play(Finish("a", won, 5), Finish("b", score=9), scoring="cooperative"))
    assert settled.points == [each, each]
    assert settled.decided


def test_only_the_winner_is_known():
    assert points(play(Finish("a"), Finish("b", won=True), Finish("c"))) == [0, 10, 0]


@pytest.mark.parametrize("facts", [scored(5, 1, 0, nobody_won=True), scored(None, None, None)])
def test_a_draw_or_no_winner_known_is_a_play_outside_win_rates(facts):
    settled = settle(facts)
    assert (settled.points, settled.counts, settled.decided) == ([0, 0, 0], True, False)


@pytest.mark.parametrize("facts", [scored(5), scored(5, 1, just_for_fun=True)])
def test_solo_or_just_for_fun_is_out_of_the_standings(facts):
    assert not settle(facts).counts


def test_winners_come_first_whatever_the_scores():
    assert points(scored(1, 9, 5, named=0)) == [10, 5, 0]


def test_nobody_finishes_ahead_of_a_missing_score():
    assert points(scored(9, 7, None)) == [10, 0, 0]


def test_the_lowest_score_can_win():
    assert points(scored(9, 7, 4, -1.5, scoring="lowest")) == [0, 3, 6, 10]


def test_places_count_before_scores():
    assert points(play(*(Finish(str(n), score=n, place=n) for n in (1, 2, 3)))) == [10, 5, 0]


def test_each_opposing_team_counts_as_one():
    place = {"red": 1, "blue": 2, "green": 3}
    sides = ["red", "blue", "blue", "green", "green", "green"]
    teams = play(*(Finish(None, place=place[side], side=side) for side in sides))
    assert points(teams) == [10, 5, 5, 0, 0, 0]
    assert places(teams) == [1, 2, 2, 3, 3, 3]
