"""What one play does to ratings."""

import pytest

from partynight.scores.points import Finish
from partynight.scores.ratings.skill import MODEL, NEWCOMER, Skill, rate_play


def changes(*finishes, lowest_wins=False, adds_up=False, **estimates):
    skills = {name: Skill(MODEL.rating(mu)) for name, mu in estimates.items()}
    before = dict(skills)
    rate_play(skills, finishes, lowest_wins, adds_up)
    return {
        name: skill.rating - before.get(name, NEWCOMER).rating for name, skill in skills.items()
    }


def scored(*scores, best=max):
    return [Finish("abcdefghijkl"[n], each == best(scores), each) for n, each in enumerate(scores)]


def test_a_duel_moves_both_and_a_surprise_moves_them_more():
    assert changes(*scored(2, 1)) == {"a": 53, "b": -53}
    assert changes(*scored(2, 1), a=15)["a"] > 53 > changes(*scored(2, 1), a=35)["a"] > 0


def test_the_order_counts_and_the_margin_does_not():
    moved = changes(*scored(9, 7, 4, 0))
    assert moved["a"] > moved["b"] > 0 > moved["c"] > moved["d"]
    assert changes(*scored(900, 3, 2, 1)) == moved
    assert changes(*scored(0, 4, 7, 9, best=min), lowest_wins=True) == moved
    assert changes(*(Finish(name, name == "a", place=n) for n, name in enumerate("abcd"))) == moved


def test_those_who_tie_move_alike_and_stay_ahead_of_the_next():
    moved = changes(*scored(7, 7, 5, 3, 1))
    assert moved["a"] == moved["b"] > moved["c"]


def test_a_shared_win_draws_unequal_players_together():
    moved = changes(*scored(1, 1), a=35)
    assert moved["a"] < 0 < moved["b"]


def test_a_tie_break_puts_its_winner_ahead():
    assert changes(Finish("a", True, 7), Finish("b", False, 7)) == {"a": 53, "b": -53}


def test_with_only_a_winner_known_the_losers_did_not_tie():
    play = Finish("a", True), Finish("b"), Finish("c"), Finish("d")
    moved = changes(*play, b=5, c=45, d=45)
    assert moved["a"] > 0 > moved["b"] == changes(*play, b=5, c=5, d=5)["b"]


def test_nobody_finishes_ahead_of_a_missing_score_but_the_winner():
    assert changes(*scored(9, 5), Finish("c")) == {"a": 75, "b": -37, "c": -37}


def test_teammates_move_together_and_a_larger_team_is_no_favourite():
    def play(winner):
        return changes(
            *(
                Finish(n, side == winner, side=side)
                for n, side in zip("abcde", "xxxyy", strict=True)
            )
        )

    assert play("x") == {"a": 33, "b": 33, "c": 33, "d": -33, "e": -33}
    assert play("y") == {name: -change for name, change in play("x").items()}


@pytest.mark.parametrize(("adds_up", "second", "third"), [(True, "b", "d"), (False, "d", "b")])
def test_losing_teams_rank_as_their_scores_are_kept(adds_up, second, third):
    pair = [Finish(name, score=10, side="x") for name in "bc"]
    moved = changes(Finish("a", True, 99), *pair, Finish("d", score=15), adds_up=adds_up)
    assert moved[second] > moved[third]


def test_someone_anonymous_is_a_newcomer_with_no_rating():
    assert changes(Finish(None, True), Finish("b")) == {"b": -53}


def test_one_team_alone_changes_nothing():
    assert changes(Finish("a", True, side="x"), Finish("b", True, side="x")) == {}


def test_a_win_among_twelve_is_worth_more_than_a_duel_but_not_eleven():
    assert 53 < changes(*scored(*range(12, 0, -1)))["a"] < 4 * 53
