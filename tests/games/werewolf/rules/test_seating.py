import pytest

from partynight.engine.protocol import TableSeat
from tests.games.werewolf.rules.table import MO, classic, deal


@pytest.mark.parametrize("reach", ["seen", "night", "day"])
def test_someone_can_leave_in_any_phase_and_their_card_is_turned_up(reach):
    game = classic()
    {"seen": lambda: game.do("cy", "seen"), "night": game.dusk, "day": game.night}[reach]()
    game.leave("cy")
    assert (game.player("cy").status, game.player("cy").role.key) == ("gone", "mystic")


def test_leavers_card_is_turned_up_no_further_than_a_deaths():
    game = classic(options={"reveal": "side"})
    game.leave("cy")
    assert (game.player("cy").role, game.player("cy").side) == (None, "town")


def test_silence_alone_never_removes_anyone():
    game = classic(narrated=True)
    game.night()
    game.wait()
    assert {player.status for player in game.view().players} == {"alive"}


def test_votes_by_and_for_a_leaver_are_void():
    game = classic()
    game.night()
    game.vote(vic="ana", ana="vic", cy="ben")
    game.leave("vic")
    ballot = game.view().ballot
    assert [(each.choice, each.voters) for each in ballot.tallies] == [("ben", ("cy",))]
    assert "ana" in ballot.yet_to_vote


def test_pack_is_called_again_when_its_victim_leaves():
    game = classic()
    game.run_to("wake", wolves="vic", look="ana")
    step = game.view(MO).step
    game.leave("vic")
    assert game.call.act == "attack"
    assert game.view(MO).step != step
    game.do(MO, "point", "val")
    assert game.call.act == "wake"


def test_pick_by_a_leaver_is_void():
    game = deal(ana="werewolf", ben="doctor", villagers=4)
    game.run_to("wake", protect="vic", wolves="vic")
    game.leave("ben")
    game.night()
    assert game.dead == {"vic"}


def test_narrators_pick_for_a_leaver_is_void():
    game = classic(narrated=True)
    game.dusk()
    game.do("ana", "pick", "vic")
    game.do("ben", "pick", "val")
    game.leave("vic")
    assert game.view("ana").task.picked == ()
    game.wait()
    assert game.dead == {"val"}


def test_witchs_yes_outlasts_the_leaving_of_whom_she_would_poison():
    game = deal(ana="werewolf", ben="witch", villagers=4, narrated=True)
    game.dusk()
    game.do("ana", "pick", "vic")
    game.wait()
    game.do("ben", "pick", "yes", "val")
    game.leave("val")
    game.wait()
    assert (game.dead, game.view("ben").card.unspent) == (set(), ("poison",))


def test_victory_is_checked_again_and_a_leaver_gets_no_result():
    game = deal(ana="werewolf", villagers=3)
    game.leave("ana")
    assert game.results == {"vic": True, "val": True, "van": True}


def test_leaving_is_not_dying_and_sets_off_no_power():
    game = deal(ana="werewolf", ben="hunter", cy="cupid", villagers=4)
    game.night(link="ben vic")
    game.leave("ben")
    assert (game.phase, game.dead, game.view("vic").card.lover) == ("day", set(), None)


def test_hunter_who_leaves_takes_the_shot_along():
    game = deal(ana="werewolf", ben="hunter", villagers=4)
    game.night(wolves="ben")
    game.leave("ben")
    assert game.phase == "day"


def test_leaving_after_the_end_changes_no_result():
    game = deal(ana="werewolf", villagers=2)
    game.night(wolves="vic")
    game.leave("ana")
    assert game.winners == {"ana"}


def test_latecomer_watches_without_secrets_and_changes_no_count():
    game = classic()
    game.night()
    before = game.view()
    game.arrive("zed")
    assert game.view("zed") == game.view() == before


def test_leaver_who_comes_back_only_watches():
    game = classic()
    game.leave("cy")
    game.arrive("cy")
    assert game.player("cy").status == "gone"
    assert game.view("cy") == game.view()


def test_unchanged_table_gives_an_equal_state():
    game = classic()
    game.night()
    game.vote(cy="ana")
    before = game.state
    game.reseat(seats=(*game.table.seats, TableSeat("baby", playing=False, has_phone=False)))
    assert game.state == before


def test_lists_follow_seat_order():
    game = deal(ana="werewolf", villagers=3)
    game.reseat(seats=game.table.seats[::-1])
    assert [player.seat for player in game.view().players] == ["van", "val", "vic", "ana"]


def test_moderators_job_passes_to_a_watcher_and_the_old_one_loses_the_secrets():
    game = classic()
    game.run_to("look", wolves="vic")
    game.arrive("zed")
    game.leave(MO)
    game.arrive(MO)
    assert game.view().needs_moderator
    assert "appoint" not in game.offers("ben")
    game.do("ana", "appoint", "zed")
    assert game.view("zed").call.act == "attack"
    assert game.view(MO) == game.view()


def test_moderators_job_passes_to_a_dead_player_who_keeps_their_result():
    game = deal(ana="werewolf", villagers=4)
    game.night(wolves="vic")
    game.leave(MO)
    game.do("ana", "appoint", "vic")
    assert "undo" not in game.offers("vic")
    game.vote_out("ana")
    assert game.results["vic"]


def test_moderators_job_passes_to_the_narrator_which_restarts_the_phase():
    game = classic()
    game.run_to("look", wolves="vic")
    game.leave(MO)
    game.do("ana", "use_narrator")
    game.wait()
    assert (game.phase, game.dead) == ("day", set())


def test_moderator_can_hand_the_job_on_without_leaving():
    game = classic()
    game.night()
    game.do(MO, "use_narrator")
    assert game.view(MO) == game.view()
    assert game.deadline


def test_living_player_may_give_up_their_card_to_moderate():
    game = classic(phoneless=["vic"])
    game.night()
    assert "give_up_card" not in game.offers("cy")
    game.leave(MO)
    game.do("cy", "give_up_card")
    assert (game.view().moderator, game.player("cy").status) == ("cy", "gone")


def test_controls_follow_a_new_host():
    game = classic(narrated=True)
    game.reseat(host="cy")
    assert [seat for seat in game.state.players if "start_night" in game.offers(seat)] == ["cy"]


def test_those_who_leave_one_after_another_all_stay_gone():
    game = classic()
    game.night()
    game.leave("vic")
    game.arrive("vic")
    game.leave("val")
    assert [game.player(seat).status for seat in ("vic", "val")] == ["gone", "gone"]


def test_only_someone_who_is_out_of_the_game_can_be_given_the_moderators_job():
    game = classic()
    game.night(wolves="vic")
    assert game.choices(MO, "appoint") == ("vic",)


def test_nobody_votes_while_there_is_no_moderator_and_the_dead_have_no_card_to_give_up():
    game = classic()
    game.night(wolves="vic")
    game.leave(MO)
    assert (game.offers("val"), game.offers("vic")) == ({"give_up_card"}, set())


def test_bystander_who_leaves_does_not_restart_a_hunters_time():
    game = deal(4, narrated=True, ana="werewolf", ben="hunter")
    game.night(wolves="ben")
    deadline = game.deadline
    game.wait(10)
    game.leave("vic")
    assert (game.phase, game.deadline) == ("shot", deadline)


def test_several_of_the_dead_can_watch():
    game = classic()
    for victim in ("vic", "val"):
        game.night(wolves=victim)
        game.quiet_day()
    for seat in ("vic", "val"):
        game.do(seat, "watch")
    assert game.view("vic").secrets == game.view("val").secrets == game.view(MO).secrets


def test_dead_player_who_has_gone_cannot_watch():
    game = classic()
    game.night(wolves="vic")
    game.quiet_day()
    game.leave("vic")
    assert game.offers("vic") == set()


def test_werewolf_who_leaves_takes_their_pick_along():
    game = classic(narrated=True)
    game.dusk()
    game.do("ben", "pick", "vic")
    game.leave("ben")
    assert game.view("ana").task.question("attack").pack_picks == ()
