"""The dead guess who the Werewolves are."""

from tests.games.werewolf.rules.table import MO, classic, deal


def predict(game, seat, *suspects):
    for suspect in suspects:
        game.do(seat, "predict", suspect, "yes")


def may_predict(game):
    return [seat for seat in game.state.players if game.view(seat).offer("predict")]


def saw_best(game):
    return [(each.seat, each.right, each.wrong) for each in game.view().ending.saw_best]


def two_dead():
    """Ana and Ben are the Werewolves. Vic and Val are dead, and it is the second day."""
    game = classic()
    game.night(wolves="vic")
    game.vote_out("val")
    game.night()
    return game


def town_wins(game):
    game.vote_out("ana")
    game.night()
    game.vote_out("ben")


def test_most_right_guesses_less_wrong_ones_saw_best():
    game = two_dead()
    predict(game, "vic", "ana", "ben", "cy", "van")
    predict(game, "val", "ben")
    town_wins(game)
    assert saw_best(game) == [("val", 1, 0)]


def test_equals_share_it():
    game = two_dead()
    predict(game, "vic", "ana", "ben", "cy")
    predict(game, "val", "ben")
    town_wins(game)
    assert saw_best(game) == [("vic", 2, 1), ("val", 1, 0)]


def test_nobody_is_named_for_as_many_wrong_as_right():
    game = two_dead()
    predict(game, "vic", "ana", "cy")
    town_wins(game)
    assert saw_best(game) == []


def test_guess_can_be_taken_back_until_its_player_is_out():
    game = two_dead()
    predict(game, "vic", "cy", "van", "van")
    game.do("vic", "predict", "cy", "no")
    game.vote_out("van")
    assert game.view("vic").predicted == ("van",)
    assert "van" not in game.choices("vic", "predict")


def test_only_the_dead_predict_and_only_until_they_lift_the_cover():
    game = two_dead()
    assert may_predict(game) == ["vic", "val"]
    predict(game, "vic", "ana")
    game.do("vic", "watch")
    assert may_predict(game) == ["val"]
    town_wins(game)
    assert saw_best(game) == [("vic", 1, 0)]


def test_whoever_has_moderated_predicts_no_more():
    game = two_dead()
    game.do(MO, "appoint", "vic")
    game.do("vic", "appoint", MO)
    assert may_predict(game) == ["val"]


def test_guess_changes_no_other_screen():
    game = two_dead()
    game.do("vic", "watch")
    others = (None, MO, "ana", "cy", "vic")
    before = [game.view(viewer) for viewer in others]
    predict(game, "val", "ana")
    assert [game.view(viewer) for viewer in others] == before


def test_pack_and_minion_may_guess_but_do_not_count():
    game = deal(ana="werewolf", ben="werewolf", cy="minion", villagers=6)
    game.night(wolves="cy")
    game.vote_out("ana")
    predict(game, "ana", "ben")
    predict(game, "cy", "ben")
    game.night()
    game.vote_out("ben")
    assert saw_best(game) == []
