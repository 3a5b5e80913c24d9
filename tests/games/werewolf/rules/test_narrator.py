from datetime import timedelta

import pytest

from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules import KEPT, NO, NOBODY, YES, phases
from partynight.games.werewolf.rules.own_secrets import Finding, Pick
from tests.games.werewolf.rules.table import classic, deal


@pytest.fixture
def night():
    game = classic(narrated=True)
    game.dusk()
    return game


@pytest.fixture
def day():
    """Five are alive, so a majority is three. Ana is the host."""
    game = deal(ana="mystic", ben="werewolf", villagers=3, narrated=True)
    game.night()
    return game


def seconds_left(game):
    return (game.deadline - game.now).total_seconds()


def moves_of_the_living(game):
    (moves,) = {game.view(seat).moves for seat in game.state.living}
    return moves


def test_night_falls_when_everyone_has_looked():
    game = classic(narrated=True)
    for seat in game.state.players:
        assert game.phase == "deal"
        game.do(seat, "seen")
    assert game.phase == "night"


def test_every_living_player_picks_from_the_same_list(night):
    (pick,) = moves_of_the_living(night)
    assert pick.choices == (night.state.living,)
    purposes = [night.view(seat).task.questions[0].act for seat in ("ana", "cy", "vic")]
    assert purposes == ["attack", "look", "suspect"]


def test_werewolves_see_each_others_picks_and_nobody_else_is_shown_who_has_picked(night):
    before = [night.view(seat) for seat in ("cy", "vic", None)]
    night.do("ben", "pick", "vic")
    assert night.view("ana").task.questions[0].pack_picks == (Pick("ben", "vic"),)
    assert [night.view(seat) for seat in ("cy", "vic", None)] == before


def test_pick_that_the_role_may_not_make_shows_like_any_other_and_counts_as_a_pass(night):
    night.do("ana", "pick", "ben")
    night.do("ben", "pick", "vic")
    night.do("cy", "pick", "cy")
    assert night.view("cy").task.picked == ("cy",)
    night.wait()
    assert (night.dead, night.view("cy").card.looks) == ({"vic"}, ())


def test_night_part_lasts_a_fixed_time_whatever_anyone_does(night):
    for seat in night.state.living:
        night.do(seat, "pick", "vic")
    night.wait(29)
    assert night.phase == "night"
    night.wait(1)
    assert night.phase == "day"


def test_timers_are_options():
    game = classic(narrated=True, options={"night_seconds": 45, "day_seconds": 120})
    game.dusk()
    assert seconds_left(game) == 45
    game.wait()
    assert seconds_left(game) == 120


def test_picks_can_be_changed_until_the_night_part_ends(night):
    night.do("ana", "pick", "vic")
    night.do("ana", "pick", "val")
    night.wait()
    assert night.dead == {"val"}


def test_pack_that_chose_two_names_has_no_victim(night):
    night.do("ana", "pick", "vic")
    night.do("ben", "pick", "val")
    night.wait()
    assert night.dead == set()


def test_every_living_player_gets_a_note_at_dawn(night):
    night.night(wolves="vic", look="ben")
    looks = {seat: night.view(seat).note.findings for seat in night.state.living}
    assert looks == dict.fromkeys(night.state.living, ()) | {
        "cy": (Finding("look", 1, ("ben",), True),)
    }
    assert night.view("vic").note is None


def test_cupid_adds_a_first_part_on_the_first_night_in_which_everyone_picks_two():
    game = deal(ana="werewolf", ben="cupid", villagers=3, narrated=True)
    game.dusk()
    living = game.state.living
    assert moves_of_the_living(game)[0].choices == ((*living, KEPT), living)
    game.do("ben", "pick", "ana", "vic")
    game.do("val", "pick", "val", "van")
    game.wait()
    assert (game.view("ana").card.lover, game.view("val").card.lover) == ("vic", None)
    game.night()
    game.quiet_day()
    assert game.view().night_part == "picks"


def test_witch_adds_a_last_part_in_which_everyone_gets_a_yes_or_no_and_a_name():
    game = deal(ana="werewolf", ben="witch", villagers=3, narrated=True)
    game.dusk()
    game.do("ana", "pick", "vic")
    game.wait()
    names = (*game.state.living, NOBODY, KEPT)
    assert moves_of_the_living(game)[0].choices == ((YES, NO, KEPT), names)
    assert (game.view("ben").task.victims, game.view("val").task.victims) == (("vic",), None)
    game.do("val", "pick", YES, "ana")
    game.wait()
    assert game.dead == {"vic"}


@pytest.mark.parametrize("reveal", ["role", "nothing"])
def test_parts_of_the_night_depend_on_the_set_and_never_on_who_lives(reveal):
    game = deal(ana="werewolf", ben="witch", villagers=3, narrated=True, options={"reveal": reveal})
    game.night(wolves="ben")
    game.quiet_day()
    game.wait()
    assert game.view().night_part == "answers"


def test_nobody_is_a_choice_by_day(day):
    day.vote(ana=NOBODY, ben=NOBODY, vic=NOBODY, val="ben")
    day.close_ballot()
    assert (day.phase, day.dead) == ("night", set())


def test_ballot_closes_when_all_have_voted_and_a_last_call_has_run(day):
    day.vote(ana="vic", ben="vic", val="vic", van="vic", vic="ben")
    day.wait(9)
    day.vote(vic="ana")
    assert day.view().ballot.last_call
    day.wait(1)
    assert day.dead == {"vic"}


def test_last_call_stops_when_a_departure_voids_a_vote(day):
    day.vote(ana="vic", ben="vic", val="vic", van="vic", vic="ben")
    day.leave("vic")
    assert seconds_left(day) == 300


def test_ballot_closes_on_its_timer(day):
    day.vote(ana="vic", ben="vic", val="vic")
    day.wait(300)
    assert day.dead == {"vic"}


def test_no_majority_leads_to_a_runoff_between_the_top_two(day):
    day.vote(ana="vic", ben="vic", vic="val", van="val", val="ben")
    day.close_ballot()
    assert day.choices("ana", "vote") == ("vic", "val", NOBODY)
    day.vote(ana="vic", ben="vic", val="vic")
    day.close_ballot()
    assert day.dead == {"vic"}


def test_runoff_takes_in_any_tied_with_the_top_two(day):
    day.vote(ana="vic", ben="vic", vic="val", val="ben")
    day.close_ballot()
    assert day.view().ballot.runoff == ("ben", "vic", "val")


def test_runoff_needs_a_majority_too_or_nobody_dies(day):
    for _ in range(2):
        day.vote(ana="vic", ben="vic", vic="val")
        day.close_ballot()
    assert (day.phase, day.dead) == ("night", set())


def test_host_enters_a_vote_in_full_view_even_when_votes_are_hidden():
    game = classic(narrated=True, options={"open_votes": False})
    game.night()
    game.vote(cy="ben")
    game.do("ana", "enter_vote", "vic", "val")
    ballot = game.view().ballot
    assert ballot.entered == ("vic",)
    assert [(each.choice, each.voters) for each in ballot.tallies] == [("val", ("vic",))]


def test_only_the_host_runs_the_day_and_gets_no_undo(day):
    running = {"close_ballot", "show_of_hands", "enter_vote", "pause", "set_seconds"}
    assert day.offers("ana") == {"vote", *running}
    assert day.offers("ben") == {"vote"}


def test_three_days_and_nights_running_without_a_death_are_a_draw(night):
    night.night(wolves="vic")
    for _ in range(3):
        assert night.winner is None
        night.quiet_day()
        night.night()
    assert (night.winner, night.winners) == ("draw", set())


def test_host_can_pause_and_no_time_is_lost(night):
    night.wait(10)
    night.do("ana", "pause")
    night.wait(600)
    assert (night.deadline, night.view().timer.seconds_left) == (None, 20)
    night.do("ana", "resume")
    assert seconds_left(night) == 20


def test_dead_host_who_lifts_the_cover_hands_the_controls_to_a_living_player(day):
    day.vote_out("ana")
    day.night()
    assert "pause" in day.offers("ana")
    day.do("ana", "watch")
    assert (day.view().in_charge, day.offers("ana")) == ("ben", set())
    assert "pause" in day.offers("ben")


def test_deadline_found_late_plays_out_one_step_only(night):
    night.wait(3600)
    assert (night.phase, seconds_left(night)) == ("day", 300)


def test_restarted_timer_gives_the_step_its_time_again_and_keeps_the_picks(night):
    night.do("ana", "pick", "vic")
    night.now += timedelta(hours=1)
    night.state = werewolf.restart_timer(night.state, night.now)
    assert seconds_left(night) == 30
    night.wait()
    assert night.dead == {"vic"}


def test_nobody_picks_while_the_game_is_paused(night):
    night.do("ana", "pause")
    assert night.offers("vic") == set()


def test_host_changes_the_length_of_nights_and_not_of_days(night):
    before = night.view().role_set.day_seconds
    assert night.view().seconds == 30
    night.state = phases.set_seconds(night.state, 45, night.now)
    assert (night.view().seconds, night.view().role_set.day_seconds) == (45, before)
