from datetime import timedelta

from tests.games.whoami.rules.table import Game, deck


def test_the_headband_is_the_hosts_phone_unless_they_pick_another():
    assert Game().headband is None
    assert Game(headband=True).headband == "ana"
    assert Game(headband=True, headband_seat="cy").headband == "cy"


def test_each_round_opens_covered():
    game = Game(headband=True, back_to_tv=True)
    game.play("ready right next")
    assert (game.phase, game.round.owl) == ("pass", "ben")
    assert not any(game.sees_card(viewer) for viewer in ("ana", "ben", "cy", None))
    assert (game.moves("ana"), game.moves("cy")) == (["ready"], [])


def test_the_time_limit_starts_after_the_countdown():
    game = Game(headband=True, seconds=60)
    game.wait(600)
    game.play("ready")
    assert game.view().timer.ends == game.now + timedelta(seconds=63)


def test_the_headband_gets_the_card_and_two_buttons_whoever_is_logged_in_on_it():
    for holder in ("ana", "ben", "gran"):
        game = Game("ana ben cy", watching="gran", headband=True, headband_seat=holder)
        game.play("ready no")
        assert game.view(holder).is_headband
        assert game.sees_card(holder)
        assert game.moves(holder) == ["no", "right"]
        assert "undo" in game.controls(holder)


def test_other_referees_keep_their_five_buttons_and_the_owls_own_phone_stays_blind():
    game = Game("ana ben cy", headband=True, headband_seat="ben")
    game.play("ready no")
    assert len(game.moves("cy")) == 5
    assert not game.sees_card("ana")


def test_the_headband_comes_on_by_itself_when_no_referee_has_a_phone():
    game = Game("ana ben", no_phone="ben")
    assert (game.headband, game.view().headband.forced) == ("ana", True)
    assert "headband_off" not in game.controls("ana")
    assert game.play_out() == "ana ben"


def test_the_headband_comes_on_when_the_last_referee_with_a_phone_goes():
    game = Game("ana ben cy", no_phone="cy")
    game.play("no")
    game.leave("ben")
    assert (game.phase, game.headband, game.round.dice_left) == ("pass", "ana", 9)


def test_a_second_phone_ends_a_forced_headband_after_the_round():
    game = Game("ana ben", no_phone="ben")
    game.play("ready no")
    game.seat("ben", has_phone=True)
    assert (game.phase, game.headband) == ("asking", "ana")
    game.play("right next")
    assert (game.phase, game.headband) == ("asking", None)


def test_when_the_headbands_owner_goes_the_hosts_phone_takes_over():
    game = Game("ana ben cy", headband=True, headband_seat="cy", first_owl="ben")
    game.play("ready no")
    game.leave("cy")
    assert (game.phase, game.headband) == ("pass", "ana")


def test_an_undo_that_brings_a_new_card_covers_it_again():
    game = Game(headband=True)
    game.play("ready right undo")
    assert (game.phase, game.sees_card("ana")) == ("pass", False)


def test_the_host_can_switch_it_on_in_mid_round():
    game = Game("ana ben cy", first_owl="ben")
    card = game.card
    game.play("no headband_on")
    assert (game.phase, game.card, game.round.dice_left) == ("pass", card, 9)


def test_an_owl_gains_nothing_by_switching_it_on_looking_and_switching_it_off():
    game = Game("ana ben cy")
    asked_about = game.card
    game.play("no headband_on ready")
    looked_at = game.card
    game.play("headband_off")
    assert len({asked_about, looked_at, game.card}) == 3
    assert not game.sees_card("ana")


def test_moving_the_headband_off_the_owls_phone_brings_a_new_card():
    game = Game(headband=True)
    game.play("ready")
    looked_at = game.card
    game.tap("ana", "headband_phone", "cy")
    assert (game.phase, game.headband) == ("pass", "cy")
    assert game.card != looked_at


def test_with_no_card_to_spare_a_switch_to_the_owls_phone_waits_for_the_next_round():
    game = Game("ana ben", cards=deck(2))
    game.play("no headband_on")
    assert (game.headband, game.view().headband.next_phone) == (None, "ana")
    game.play("right next")
    assert (game.phase, game.headband) == ("pass", "ana")
