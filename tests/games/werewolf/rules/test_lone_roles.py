"""The roles with a win of their own, and the order of victory."""

import pytest

from tests.games.werewolf.rules import table


def test_serial_killer_attacks_each_night_and_neither_pack_nor_doctor_can_stop_them(deal):
    game = deal(ana="werewolf", ben="serial_killer", cy="doctor", villagers=4)
    for victim in ("vic", "val"):
        game.night(wolves="ben", kill=victim, protect=victim)
        game.quiet_day()
    assert game.dead == {"vic", "val"}


def test_two_causes_make_one_death_announced_once(deal):
    game = deal(ana="werewolf", ben="serial_killer", villagers=4)
    game.night(wolves="vic", kill="vic")
    assert game.news == [("died", "vic")]


def test_town_has_not_won_while_a_serial_killer_lives_who_wins_with_one_other_left(deal):
    game = deal(ana="werewolf", ben="serial_killer", villagers=2)
    game.night(kill="ana")
    assert game.winner is None
    game.vote_out("vic")
    assert (game.winner, game.winners) == ("loner", {"ben"})


@pytest.mark.parametrize("role", ["serial_killer", "lone_wolf"])
def test_werewolves_do_not_win_by_numbers_while_a_lone_killer_lives(deal, role):
    game = deal(ana="werewolf", ben="werewolf", cy=role, villagers=2)
    game.night(wolves="vic")
    assert game.winner is None
    game.vote_out("cy")
    assert game.winners == {"ana", "ben"}


def test_serial_killer_and_lone_wolf_who_are_each_others_last_draw(deal):
    game = deal(ana="lone_wolf", ben="serial_killer", villagers=1)
    game.night(wolves="vic")
    assert (game.winner, game.winners) == ("draw", set())


def test_lone_wolf_is_of_the_pack_and_may_attack_one_of_it_on_even_nights(deal):
    game = deal(ana="werewolf", ben="lone_wolf", villagers=3)
    assert game.view("ana").card.pack == ("ben",)
    game.night(wolves="vic", kill="ana")
    assert game.dead == {"vic"}
    game.quiet_day()
    assert game.may_pick("ben", "kill") == ("ana",)
    game.night(wolves="val", kill="ana")
    assert game.winners == {"ben"}


def test_piper_charms_two_a_night_who_learn_of_each_other(deal):
    game = deal(ana="werewolf", ben="piper", villagers=4)
    game.night(charm="vic val")
    game.quiet_day()
    game.night(charm="ana van")
    assert game.view("vic").card.findings[-1].about == ("ana", "vic", "val", "van")
    assert game.view("viv").card.findings == ()


def test_pipers_choice_shrinks_and_they_win_when_all_the_other_living_are_charmed(deal):
    game = deal(ana="werewolf", ben="piper", villagers=2)
    game.night(charm="vic val")
    game.quiet_day()
    game.night(charm="ana ana", wolves="vic")
    assert (game.winner, game.winners) == ("charmer", {"ben"})


def test_cult_wins_when_all_the_living_outside_the_pack_belong_even_without_its_leader(deal):
    game = deal(ana="werewolf", ben="cult_leader", villagers=3)
    game.night(recruit="vic")
    game.vote_out("van")
    game.night(recruit="val", wolves="ben")
    assert (game.winner, game.winners) == ("cult", {"ben", "vic", "val"})


def test_cult_never_recruits_one_of_the_pack_and_recruits_win_only_with_it(deal):
    game = deal(ana="werewolf", ben="cult_leader", cy="tanner", villagers=3)
    game.night(recruit="ana")
    assert game.view("ana").card.findings == ()
    game.quiet_day()
    game.night(recruit="cy")
    game.vote_out("cy")
    game.night(recruit="vic")
    game.vote_out("ana")
    assert (game.winner, game.winners) == ("town", {"val", "van"})


def test_angel_wins_by_being_voted_out_on_the_first_day(deal):
    game = deal(ana="werewolf", ben="angel", villagers=3)
    game.night()
    game.vote_out("ben")
    assert (game.winner, game.winners) == ("martyr", {"ben"})


def test_after_the_first_day_the_angel_is_a_villager(deal):
    game = deal(ana="werewolf", ben="angel", villagers=3)
    game.night()
    game.quiet_day()
    game.night()
    game.vote_out("ben")
    assert (game.winner, game.player("ben").role.key) == (None, "villager")


def test_angel_shares_the_win_of_a_town_that_wins_on_the_first_day(deal):
    game = deal(ana="werewolf", ben="angel", villagers=2)
    game.night()
    game.vote_out("ana")
    assert game.winners == {"ben", "vic", "val"}


@pytest.mark.parametrize(
    ("victim", "voted_out", "winners"),
    [
        (None, "ana", {"ben", "vic"}),
        (None, "cy", {"ben", "cy"}),
        ("cy", "vic", {"ana", "ben"}),
        ("ben", "ana", {"vic"}),
    ],
)
def test_living_survivor_shares_any_win(deal, victim, voted_out, winners):
    game = deal(ana="werewolf", ben="survivor", cy="tanner", villagers=1)
    game.night(wolves=victim)
    game.vote_out(voted_out)
    assert game.winners == winners


def test_mixed_lovers_come_before_the_piper(deal):
    game = deal(ana="werewolf", ben="piper", cy="cupid")
    game.night(link="ana ben", charm="ana cy", wolves="cy")
    assert game.winner == "lovers"


def test_piper_comes_before_the_cult(deal):
    game = deal(ana="werewolf", ben="piper", cy="cult_leader", di="piper", villagers=1)
    game.night(ben_charm="ana cy", di_charm="ben vic", recruit="vic")
    assert game.winner == "charmer"


def test_cult_comes_before_a_lone_killer(deal):
    game = deal(ana="lone_wolf", ben="cult_leader", villagers=1)
    game.night(wolves="vic")
    assert game.winner == "cult"


def test_tanner_comes_before_the_piper(deal):
    game = deal(ana="werewolf", ben="piper", cy="tanner", villagers=1)
    game.night(charm="ana vic")
    game.vote_out("cy")
    assert game.winner == "martyr"


def test_end_says_what_each_player_was_playing_for(deal):
    game = deal(ana="werewolf", ben="cursed", cy="survivor", di="cult_leader", ed="piper")
    game.night(wolves="ben")
    game.vote_out("ed")
    assert dict(game.view().ending.goals) == {
        "ana": "werewolves",
        "ben": "werewolves",
        "cy": "alive_at_end",
        "di": "cult",
        "ed": "all_charmed",
    }


def test_cult_does_not_learn_that_one_of_it_has_joined_the_pack(deal):
    game = deal(ana="werewolf", ben="cult_leader", cy="cursed", villagers=4)
    game.night(recruit="cy")
    game.quiet_day()
    game.night(wolves="cy", recruit="vic")
    assert game.view("ben").card.findings[-1].about == ("ben", "cy", "vic")
    assert [each.kind for each in game.view("cy").card.findings] == ["turn"]


def test_cult_leader_is_given_the_same_reason_for_every_recruit_even_one_who_was_turned():
    game = table.deal(ana="werewolf", ben="cult_leader", cy="cursed", villagers=4, narrated=True)
    game.night(recruit="cy")
    game.quiet_day()
    game.night(wolves="cy", recruit="vic")
    game.quiet_day()
    for recruit in ("cy", "vic"):
        game.do("ben", "pick", recruit)
        assert game.view("ben").task.question("recruit").passes == {recruit: "in_cult"}


@pytest.mark.parametrize(
    ("voted_out", "goals", "star_crossed"),
    [
        ("cy", ("lovers", "lovers"), ()),
        ("ana", ("lovers", "alive_at_end"), ("ana", "ben")),
    ],
)
def test_mixed_lovers_own_win_explains_their_result_unless_love_won(
    deal, voted_out, goals, star_crossed
):
    game = deal(ana="werewolf", ben="survivor", cy="cupid")
    game.night(link="ana ben")
    game.vote_out(voted_out)
    ending = game.view().ending
    assert (ending.goals[0][1], ending.goals[1][1]) == goals
    assert ending.star_crossed == star_crossed


def test_one_of_the_pack_whom_the_cult_picked_is_never_named_as_a_member(deal):
    game = deal(ana="werewolf", ben="cult_leader", villagers=3)
    game.night(recruit="ana")
    assert game.view("ben").card.findings[-1].about == ("ben",)


def test_moderator_wakes_the_charmed_old_and_new():
    game = table.deal(ana="werewolf", ben="piper", villagers=4)
    game.night(charm="vic val")
    game.quiet_day()
    game.run_to("meet_charmed", charm="ana van")
    assert game.call.about == ("ana", "vic", "val", "van")


def test_recruit_who_joins_the_pack_is_of_the_cult_no_more():
    game = table.deal(ana="werewolf", ben="cult_leader", cy="cursed", villagers=4)
    game.night(recruit="cy")
    game.quiet_day()
    game.night(wolves="cy")
    assert game.view(table.MO).secrets.cult == ("ben",)
