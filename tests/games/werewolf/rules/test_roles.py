"""The first eleven roles, with a Moderator and with the Narrator."""

import pytest

from partynight.games.werewolf.rules.roles import BUILT_IN, Role
from tests.games.werewolf.rules import table


def test_night_order_is_cupid_doctor_werewolves_mystic_witch():
    game = table.deal(a="witch", b="mystic", c="werewolf", d="doctor", e="cupid")
    every_night = ["protect", "attack", "look", "nod", "heal", "poison", "wake"]
    assert game.script() == ["link", "meet_lovers", *every_night]
    game.quiet_day()
    assert game.script() == every_night


def test_script_introduces_minion_and_masons_on_the_first_night_only():
    game = table.deal(ana="werewolf", ben="minion", cy="mason", di="mason")
    game.run_to("show_pack")
    assert (game.call.awake, game.call.about) == (("ben",), ("ana",))
    game.run_to("meet_kin")
    assert game.call.awake == ("cy", "di")
    game.night()
    game.quiet_day()
    assert game.script() == ["attack", "wake"]


@pytest.mark.parametrize("victim", ["vic", "ben"])
def test_doctor_protects_one_player_perhaps_themselves_from_the_pack(deal, victim):
    game = deal(ana="werewolf", ben="doctor", villagers=3)
    game.night(protect=victim, wolves=victim)
    assert game.dead == set()


def test_doctor_protects_from_nothing_else(deal):
    game = deal(ana="werewolf", ben="doctor", cy="witch", villagers=3)
    game.night(protect="vic", poison="vic")
    assert game.dead == {"vic"}


def test_doctor_may_not_protect_the_same_player_two_nights_running(deal):
    game = deal(ana="werewolf", ben="doctor", villagers=3)
    game.night(protect="vic")
    game.quiet_day()
    assert "vic" not in game.may_pick("ben", "protect")
    game.night()
    game.quiet_day()
    assert "vic" in game.may_pick("ben", "protect")


def test_hunter_shoots_before_victory_is_checked(deal):
    game = deal(ana="werewolf", ben="hunter", cy="villager")
    game.night(wolves="ben")
    game.shoot("ben", "ana")
    assert game.winner == "town"


def test_hunter_is_turned_up_even_when_nobody_else_is_and_may_pass(deal):
    game = deal(ana="werewolf", ben="hunter", villagers=3, options={"reveal": "nothing"})
    game.night()
    game.vote_out("ben")
    assert game.player("ben").role.key == "hunter"
    game.do("ben", "hold_fire")
    assert (game.phase, game.dead) == ("night", {"ben"})


def test_hunters_thirty_seconds_of_silence_are_a_pass_with_the_narrator():
    game = table.deal(ana="werewolf", ben="hunter", villagers=3, narrated=True)
    game.night(wolves="ben")
    game.wait(30)
    assert (game.phase, game.dead) == ("day", {"ben"})


def test_poisoned_hunter_shoots_and_several_shoot_in_seat_order(deal):
    game = deal(ana="werewolf", ben="hunter", cy="hunter", di="witch", ed="hunter", villagers=4)
    game.night(wolves="ed", poison="cy")
    assert game.offers("ed") == set()
    game.shoot("cy", "ben")
    game.shoot("ben", "vic")
    game.shoot("ed", "val")
    assert (game.phase, game.dead) == ("day", {"ben", "cy", "ed", "vic", "val"})


def test_hunter_who_is_a_lover_dies_of_grief_and_then_shoots(deal):
    game = deal(ana="werewolf", ben="hunter", cy="cupid", villagers=4)
    game.night(link="ben vic", wolves="vic")
    game.shoot("ben", "val")
    assert game.news == [("died", "vic"), ("heartbroken", "ben"), ("shot", "val")]


def test_lover_follows_a_shot_lover(deal):
    game = deal(ana="werewolf", ben="hunter", cy="cupid", villagers=4)
    game.night(link="vic val", wolves="ben")
    game.shoot("ben", "val")
    assert game.dead == {"ben", "vic", "val"}


def test_witch_may_use_both_potions_in_one_night_and_each_once_a_game(deal):
    game = deal(ana="werewolf", ben="witch", villagers=4)
    game.night(wolves="vic", heal="vic", poison="val")
    assert (game.dead, game.view("ben").card.unspent) == ({"val"}, ())
    game.quiet_day()
    assert game.may_pick("ben", "poison") == ()


def test_witch_cannot_heal_twice():
    game = table.deal(ana="werewolf", ben="witch", villagers=4, narrated=True)
    game.night(wolves="vic", heal="vic")
    game.quiet_day()
    game.night(wolves="vic", heal="vic")
    assert game.dead == {"vic"}


def test_witch_sees_the_packs_victim_even_a_protected_one():
    game = table.deal(ana="werewolf", ben="witch", cy="doctor", villagers=3)
    game.run_to("heal", protect="vic", wolves="vic")
    assert game.call.about == ("vic",)


def test_witch_may_heal_herself_and_not_poison_herself(deal):
    game = deal(ana="werewolf", ben="witch", villagers=3)
    game.night(wolves="ben", heal="ben")
    game.quiet_day()
    assert game.may_pick("ben", "poison") == ("ana", "vic", "val", "van")
    assert game.dead == set()


def test_healed_and_protected_means_alive(deal):
    game = deal(ana="werewolf", ben="witch", cy="doctor", villagers=3)
    game.night(protect="vic", wolves="vic", heal="vic")
    assert (game.dead, game.view("ben").card.unspent) == (set(), ("poison",))


@pytest.mark.parametrize(("poison", "died"), [("vic", ("vic", "val")), ("val", ("val",))])
def test_nights_deaths_land_together_once_each_and_without_their_causes(deal, poison, died):
    game = deal(ana="werewolf", ben="witch", villagers=4)
    game.night(wolves="val", poison=poison)
    assert game.news == [("died", *died)]


def test_cupid_may_be_one_of_the_lovers_who_learn_of_each_other_and_die_together(deal):
    game = deal(ana="werewolf", ben="cupid", villagers=4)
    game.night(link="ben vic")
    assert [game.view(seat).card.lover for seat in ("ben", "vic", "val")] == ["vic", "ben", None]
    game.vote_out("vic")
    assert game.dead == {"ben", "vic"}


@pytest.mark.parametrize("link", [None, "vic vic"])
def test_cupid_makes_no_lovers_by_passing_or_naming_one_player_twice(deal, link):
    game = deal(ana="werewolf", ben="cupid", villagers=3)
    game.night(link=link)
    assert not any(game.view(seat).card.lover for seat in game.state.players)


def test_mixed_lovers_win_as_the_last_two_alive(deal):
    game = deal(ana="werewolf", ben="cupid", villagers=2)
    game.night(link="ana vic", wolves="ben")
    game.vote_out("val")
    assert (game.winner, game.winners) == ("lovers", {"ana", "vic"})


def test_werewolves_cannot_win_by_numbers_while_mixed_lovers_live_nor_share_with_them(deal):
    game = deal(ana="werewolf", ben="werewolf", cy="cupid", villagers=2)
    game.night(link="ana vic", wolves="cy")
    assert game.winner is None
    game.vote_out("vic")
    assert (game.winner, game.winners) == ("werewolves", {"ben"})


def test_mixed_lover_does_not_share_the_towns_win(deal):
    game = deal(ana="werewolf", ben="cupid", villagers=2)
    game.night(link="ana vic")
    game.vote_out("ana")
    assert game.winners == {"ben", "val"}


def test_other_lovers_keep_their_own_goals(deal):
    game = deal(ana="werewolf", ben="cupid", cy="minion", villagers=2)
    game.night(link="cy vic")
    game.vote_out("ana")
    assert game.winners == {"ben", "vic", "val"}


def test_tanner_wins_alone_if_voted_out_lover_or_not_before_any_other_victory(deal):
    game = deal(ana="werewolf", ben="tanner", cy="cupid", di="tanner", villagers=1)
    game.night(link="ana ben")
    game.vote_out("ben")
    assert (game.winner, game.winners) == ("martyr", {"ben"})


def test_tanner_killed_at_night_does_not_win(deal):
    game = deal(ana="werewolf", ben="tanner", villagers=3)
    game.night(wolves="ben")
    game.vote_out("ana")
    assert game.winners == {"vic", "val", "van"}


def test_tanner_who_follows_a_voted_out_lover_does_not_win(deal):
    game = deal(ana="werewolf", ben="tanner", cy="cupid", villagers=3)
    game.night(link="ben vic")
    game.vote_out("vic")
    assert (game.dead, game.winner) == ({"ben", "vic"}, None)


@pytest.mark.parametrize("role", ["tanner", "minion"])
def test_tanner_and_minion_count_with_the_towns_numbers(deal, role):
    game = deal(ana="werewolf", ben=role, villagers=2)
    game.night(wolves="vic")
    assert game.winner is None


def test_minion_knows_the_werewolves_is_unknown_to_them_and_wins_with_them(deal):
    game = deal(ana="werewolf", ben="minion", villagers=2)
    assert (game.view("ben").card.pack, game.view("ana").card.pack) == (("ana",), ())
    game.night(wolves="ben")
    game.vote_out("vic")
    assert game.winners == {"ana", "ben"}


@pytest.mark.parametrize(("role", "nod"), [("minion", False), ("lycan", True)])
def test_minion_looks_innocent_and_lycan_looks_like_a_werewolf(deal, role, nod):
    game = deal(ana="werewolf", ben=role, cy="mystic", villagers=2)
    game.night(look="ben")
    assert game.view("cy").card.looks[0].answer == nod


def test_lycan_and_masons_are_town_and_masons_know_each_other(deal):
    game = deal(ana="werewolf", ben="lycan", cy="mason", di="mason")
    assert [game.view(seat).card.kin for seat in ("ben", "cy", "di")] == [(), ("di",), ("cy",)]
    game.night()
    game.vote_out("ana")
    assert game.winners == {"ben", "cy", "di"}


@pytest.mark.parametrize("bystanders", [{}, {"cy": "tanner"}])
def test_last_werewolf_and_last_of_the_town_dying_together_is_a_draw(deal, bystanders):
    game = deal(ana="werewolf", ben="witch", **bystanders)
    game.night(wolves="ben", poison="ana")
    assert (game.winner, game.winners) == ("draw", set())


def test_other_powers_still_work_on_a_first_night_without_a_victim(deal):
    game = deal(ana="werewolf", ben="witch", villagers=4, options={"first_night_victim": False})
    game.night(wolves="vic", poison="val")
    assert game.dead == {"val"}
    game.quiet_day()
    game.night(wolves="vic")
    assert game.dead == {"val", "vic"}


def test_custom_role_that_hunts_counts_as_a_werewolf_however_it_looks(deal):
    sly = Role("sly", "werewolves", hunts=True, name="Sly Fox", text="Hides.", picture="p1")
    game = deal(ana=sly, ben="mystic", villagers=1)
    game.night(wolves="vic", look="ana")
    assert (game.view("ana").card.role, game.winners) == (sly, {"ana"})
    assert not game.view("ben").card.looks[0].answer


def test_custom_role_plays_its_power_for_its_own_side(deal):
    game = deal(
        ana="werewolf",
        ben=Role("quack", "werewolves", abilities=BUILT_IN["witch"].abilities),
        villagers=2,
    )
    game.night(wolves="vic", poison="val")
    assert game.winners == {"ana", "ben"}
