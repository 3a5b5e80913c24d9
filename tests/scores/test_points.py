import pytest

from partynight.scores.points import Finish, points_for


def by_score(*scores, winners=None):
    best = max(score for score in scores if score is not None)
    won = winners or [number for number, score in enumerate(scores) if score == best]
    return [Finish(str(n), won=n in won, score=score) for n, score in enumerate(scores)]


@pytest.mark.parametrize(
    ("finishes", "points"),
    [
        pytest.param(by_score(9, 7, 4, 0), [10, 6, 3, 0], id="a full ranking"),
        pytest.param(by_score(7, 7, 3), [10, 10, 0], id="a shared win"),
        pytest.param(by_score(7, 7, 3, winners=[0]), [10, 5, 0], id="a tie-break"),
        pytest.param(by_score(7, 3, 3), [10, 0, 0], id="tied for last"),
        pytest.param(by_score(0, 0, 0), [10, 10, 10], id="all score nothing"),
        pytest.param(by_score(1, 9, 5, winners=[0]), [10, 5, 0], id="winners come first"),
        pytest.param(by_score(9, 7, None), [10, 0, 0], id="nobody beats a missing score"),
    ],
)
def test_points_by_score(finishes, points):
    assert points_for(finishes) == points


def test_places_count_before_scores():
    finishes = [Finish("a", True, 1, 1), Finish("b", False, 2, 2), Finish("c", False, 3, 3)]
    assert points_for(finishes) == [10, 5, 0]


def test_two_sides_get_ten_or_nothing():
    sides = ["wolves", "town", "town", "wolves"]
    finishes = [Finish(str(n), side == "town", side=side) for n, side in enumerate(sides)]
    assert points_for(finishes) == [0, 10, 10, 0]


def test_each_opposing_team_counts_as_one():
    places = {"red": 1, "blue": 2, "green": 3}
    sides = ["red", "blue", "blue", "green", "green", "green"]
    finishes = [Finish("", side == "red", place=places[side], side=side) for side in sides]
    assert points_for(finishes) == [10, 5, 5, 0, 0, 0]


def test_only_the_winner_is_known():
    assert points_for([Finish("a"), Finish("b", won=True), Finish("c")]) == [0, 10, 0]


def test_a_draw_scores_nothing():
    assert points_for([Finish("a", score=5), Finish("b", score=1)]) == [0, 0]
