"""The Moderator is asked before every step that ends a game, and the asking tells nothing."""

from random import Random

import pytest

from benchmarks.werewolf_games import RandomGame
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules.end_warning import may_end
from tests.games.werewolf.rules.table import MO, classic, deal
from tests.games.werewolf.suite import twin
from tests.long_runs import repeats


def test_no_tap_of_whoever_runs_the_game_ends_it_unasked():
    endings, wanted = set(), {"next", "close_ballot", "show_of_hands"}
    for seed in range(300):
        if seed >= repeats(120, long=300) and endings >= wanted:
            break
        game = RandomGame(seed, most_in_play=9)
        list(game.states())
        played = game.last_move
        # After a change by hand, the button that ends the game says so itself.
        if played and played.actor == played.state.moderator and played.move.name != "end_game":
            view = werewolf.view(played.state, played.actor)
            assert view.undo_may_end if played.move.name == "undo" else view.may_end, seed
            endings.add(played.move.name)
    assert endings >= wanted


def test_whether_it_asks_depends_on_no_secret():
    rng, answers = Random(0), set()
    for seed in range(repeats(15, long=30)):
        for state in RandomGame(seed, most_in_play=9).states():
            if any(event.kind == "recast" for event in state.story):
                break  # the Moderator's own doing
            assert may_end(state) == may_end(twin(state, None, rng)), seed
            answers.add(may_end(state))
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("role", "villagers", "asks"),
    [
        ("villager", 2, False),
        ("villager", 1, True),
        ("vigilante", 6, True),  # who might kill the only Werewolf
        ("piper", 6, True),
        ("cursed", 6, True),
    ],
)
def test_it_asks_before_a_dawn_that_could_end_the_game(role, villagers, asks):
    game = deal(villagers, ana="werewolf", ben=role)
    game.dusk()
    assert (game.view(MO).may_end, game.view("ana").may_end) == (asks, False)


def test_it_always_asks_once_a_role_was_changed_by_hand():
    game = classic()
    game.night()
    assert not game.view(MO).may_end
    game.do(MO, "change_role", "ana", "villager")
    assert game.view(MO).may_end


@pytest.mark.parametrize(("role", "asks"), [("villager", False), ("tanner", True), ("cupid", True)])
def test_it_asks_before_a_verdict_that_could_end_the_game(role, asks):
    game = deal(5, ana="werewolf", ben="werewolf", cy=role)
    game.night()
    assert game.view(MO).may_end == asks
