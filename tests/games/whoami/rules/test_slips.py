"""Undo, swap and skip."""

from datetime import timedelta

from partynight.games.whoami import rules as whoami
from tests.games.whoami.rules.table import Game, deck


def test_any_referee_can_undo_a_slip():
    game = Game("ana ben cy")
    card = game.card
    game.tap("ben", "no")
    assert "undo" not in game.controls("ana")
    game.tap("cy", "undo")
    assert (game.round.dice_left, game.round.answers, game.card) == (10, (), card)


def test_there_is_nothing_to_undo_at_the_start():
    assert Game().controls("ben") == []


def test_if_the_owl_has_seen_the_card_the_round_goes_on_with_a_new_one():
    game = Game()
    seen = game.card
    game.play("no right undo")
    assert (game.phase, game.round.owl, game.round.dice_left) == ("asking", "ana", 9)
    assert game.state.drawn == (seen, game.card)
    assert game.round.new_card
    assert game.scores["ana"] == 0


def test_even_the_last_slip_of_the_game_can_be_undone():
    game = Game("ana ben", dice=1)
    game.play("no next wrong undo")
    assert whoami.outcome(game.state) is None
    game.play("right")
    assert game.winners == ["ben"]


def test_with_no_card_to_spare_an_undo_keeps_the_card_and_says_so():
    game = Game("ana ben", dice=1, cards=deck(2))
    seen = game.card
    game.play("wrong undo")
    assert (game.card, game.round.spoiled) == (seen, True)
    assert game.play_out() == "ana ben"


def test_a_slip_can_be_undone_after_a_hasty_next():
    game = Game("ana ben cy")
    game.play("right next undo")
    assert (game.phase, game.round.owl) == ("reveal", "ana")
    game.play("undo no")
    assert game.play_out() == "ana ben cy"
    assert game.result["ana"] == 9


def test_undoing_a_timeout_keeps_the_answers_and_gives_fresh_time():
    game = Game(seconds=60)
    game.play("no")
    game.wait(60)
    game.play("undo")
    assert game.round.answers == ("no",)
    assert game.view().timer.ends == game.now + timedelta(seconds=60)


def test_before_the_first_question_a_referee_can_swap_the_card_and_it_counts_as_seen():
    game = Game()
    unknown = game.card
    game.tap("ben", "swap")
    assert game.state.drawn == (unknown, game.card)
    game.play("yes")
    assert "swap" not in game.moves("ben")


def test_the_new_card_after_an_undo_can_be_swapped_too():
    game = Game()
    game.play("no right undo")
    assert "swap" in game.moves("ben")


def test_a_swap_never_takes_a_later_owls_card():
    game = Game("ana ben", cards=deck(3))
    game.play("swap")
    assert "swap" not in game.moves("ben")


def test_the_host_can_skip_a_turn_and_it_scores_nothing():
    game = Game("ana ben", first_owl="ben")
    assert "skip" not in game.controls("ben")
    game.tap("ana", "skip")
    assert game.round.ending == "skipped"
    game.play_out()
    assert game.result == {"ana": 10, "ben": 0}
