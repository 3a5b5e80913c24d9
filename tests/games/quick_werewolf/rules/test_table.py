from random import Random

import pytest
from msgspec.structs import replace

from partynight.engine.protocol import IllegalMove
from partynight.games.quick_werewolf import rules
from partynight.games.quick_werewolf.rules.play import check_table
from partynight.games.quick_werewolf.rules.roles import ROLES, TooManyCards
from tests.games.quick_werewolf.village import NOW, Village

THREE = {"ana": "werewolf", "ben": "robber", "cy": "mystic"}


def test_every_role_has_the_same_task():
    tasks = {Village(ana=role, ben="werewolf", cy="mason").view("ana").moves for role in ROLES}
    assert len(tasks) == 1


def test_a_pick_can_be_taken_back_until_the_night_is_over():
    game = Village(**THREE)
    game.do("ben", "pick", "ana")
    game.do("ben", "pick_again")
    assert game.night(ben="cy").cards["ben"] == "mystic"


def test_nobody_votes_for_themselves():
    with pytest.raises(IllegalMove):
        Village(**THREE).night().vote(ana="ana")


def test_one_phone_goes_round_to_pick_to_read_and_to_vote_with_one_tap_each():
    game = Village("villager villager villager", phoneless="ben cy", **THREE)
    for move, targets in (("pick", "ana ana middle1"), ("seen", ""), ("vote", "cy ben ben")):
        for number, holder in enumerate(("ben", "cy", "ana")):
            assert game.view("ana").secret.seat == holder
            assert rules.deadline(game.state) is None
            game.do("ana", move, *targets.split()[number : number + 1])
        if move == "seen":
            assert (game.view("ana").phase, game.view("ana").secret) == ("day", None)
            game.wait()
    game.do("ana", "count_votes")
    assert (game.out, game.winners) == ({"ben"}, {"ana", "cy"})


def test_the_night_waits_for_own_phones_too_and_times_them_once_the_shared_one_is_back():
    game = Village("villager villager villager", phoneless="ben", **THREE)
    game.do("ana", "pick", "cy")
    game.do("ana", "pick", "sleep")
    assert game.view().phase == "night"
    game.wait()
    assert (game.view().phase, game.knows("ana")) == ("dawn", {"ben": "mystic"})


def test_a_vote_on_the_shared_phone_can_be_changed_but_not_read():
    game = Village(phoneless="ben cy", **THREE)
    for _ in ("night", "dawn"):
        game.do("ana", "take_back")
        game.do("ana", "skip")
    game.do("ana", "open_vote")
    for choice in ("cy", "ana", "cy"):
        game.do("ana", "vote", choice)
    game.do("ana", "hand_over", "ben")
    assert (game.view("ana").my_vote, rules.deadline(game.state) is None) == (None, False)
    game.do("ana", "vote", "ana")
    game.wait()
    assert game.out == {"ana"}


def test_a_leaver_has_no_result_and_their_card_is_out_of_play():
    game = Village(ana="villager", ben="villager", cy="villager", di="werewolf").night()
    game.leave("di")
    assert game.vote().winners == {"ana", "ben", "cy"}


def test_with_fewer_than_three_left_it_is_a_draw():
    game = Village(**THREE)
    game.leave("cy")
    assert (game.view().phase, game.winners) == ("finished", set())


def test_there_is_no_ending_or_result_before_the_end_and_no_move_or_secret_after_it():
    game = Village(**THREE).night()
    assert (game.view("ana").ending, rules.outcome(game.state)) == (None, None)
    view = game.vote(ana="ben", cy="ben").view("ana")
    assert (view.moves, view.controls, view.secret) == ((), (), None)


def test_only_the_host_has_controls_and_a_pause_stops_the_clock():
    game = Village(**THREE).night()
    assert game.view("ben").controls == ()
    game.do("ana", "pause")
    assert rules.deadline(game.state) is None
    game.do("ana", "resume")
    assert rules.deadline(game.state) is not None


def test_passing_the_phone_spoils_no_tap_on_another_phone():
    game = Village("villager villager villager", phoneless="ben", **THREE)
    step = game.view("cy").step
    game.do("ana", "pick", "cy")
    assert game.view("cy").step == step


def test_a_shared_phone_shows_its_holders_secret_and_no_other_phone_does():
    game = Village("villager villager villager", phoneless="ben", **THREE)
    secrets = [game.view(viewer).secret for viewer in ("ana", "cy", "ben", "watcher", None)]
    assert [secret and secret.seat for secret in secrets] == ["ben", "cy", None, None, None]


def test_the_phone_moves_on_from_a_holder_who_leaves():
    game = Village("villager villager villager", phoneless="ben cy", **THREE, di="villager")
    game.leave("ben")
    assert game.view("ana").secret.seat == "cy"


def test_a_phone_shows_its_own_picks_and_vote_and_takes_no_pick_too_many():
    game = Village(**THREE)
    game.do("ben", "pick", "ana")
    game.do("ben", "pick", "cy")
    assert (game.view("ben").picks, game.view("ben").offer("pick")) == (("ana", "cy"), None)
    assert game.view("ana").offer("open_vote") is None
    game.wait()
    game.do("ana", "open_vote")
    game.do("ben", "vote", "cy")
    assert (game.view("ben").picks, game.view("ben").my_vote) == ((), "cy")


def test_a_set_may_have_a_card_each_and_three_more_but_no_more():
    table = Village(**THREE).table
    check_table(table, rules.Options(roles=("werewolf",) * 6))
    with pytest.raises(TooManyCards):
        check_table(table, rules.Options(roles=("werewolf",) * 7))


def test_the_controls_follow_a_new_host():
    game = Village(**THREE)
    game.state = rules.reseat(game.state, replace(game.table, host="ben"), NOW, Random(0))
    assert (game.view("ana").controls, bool(game.view("ben").controls)) == ((), True)
