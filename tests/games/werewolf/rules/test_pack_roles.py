"""The Werewolves' roles, and those that change their card or side."""

from random import Random

import pytest

from partynight.engine.protocol import Table, TableSeat
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules.role_sets import set_of
from tests.games.werewolf.rules import table
from tests.games.werewolf.rules.table import MO, NOW


def test_alpha_wolf_once_makes_the_victim_join_the_pack_with_their_abilities(deal):
    game = deal(ana="alpha_wolf", ben="mystic", villagers=4)
    game.night(wolves="ben", convert="ben")
    assert (game.dead, game.news) == (set(), [("died",)])
    assert (game.view("ana").card.pack, game.view("ben").card.pack) == (("ben",), ("ana",))
    game.quiet_day()
    game.night(wolves="vic", convert="vic", look="val")
    assert (game.dead, game.answers("ben")) == ({"vic"}, [False])


def test_turned_player_loses_a_win_of_their_own(deal):
    game = deal(ana="alpha_wolf", ben="tanner", villagers=4)
    game.night(wolves="ben", convert="ben")
    game.vote_out("ben")
    assert game.winner is None


@pytest.mark.parametrize(
    ("role", "picks"),
    [("elder", {}), ("villager", {"protect": "ben"}), ("cursed", {"guard": "ben"})],
)
def test_shield_or_the_elders_spare_life_stops_the_alpha_wolf(deal, role, picks):
    game = deal(ana="alpha_wolf", ben=role, cy="doctor", di="bodyguard", villagers=2)
    game.night(wolves="ben", convert="ben", **picks)
    assert ("ben" in game.dead, game.view("ana").card.pack) == (False, ())


def test_someone_who_was_turned_did_not_die_and_sets_nothing_off(deal):
    game = deal(ana="alpha_wolf", ben="hunter", cy="cupid", villagers=4)
    game.night(link="ben vic", wolves="ben", convert="ben")
    assert (game.phase, game.dead) == ("day", set())


def test_information_comes_after_turning_and_stays_as_it_was_learnt(deal):
    game = deal(ana="werewolf", ben="cursed", cy="mystic", villagers=4)
    game.night(look="ben")
    game.quiet_day()
    game.night(wolves="ben", look="ben")
    assert game.answers("cy") == [False, True]


def test_minion_is_not_told_of_those_who_join_the_pack_later(deal):
    game = deal(ana="werewolf", ben="cursed", cy="minion", villagers=3)
    game.night(wolves="ben")
    assert game.view("cy").card.pack == ("ana",)


def test_pack_has_two_victims_on_the_night_after_the_wolf_cub_dies_and_only_then(deal):
    game = deal(ana="werewolf", ben="wolf_cub", cy="villager", villagers=6)
    game.night(attack_again="cy")
    game.vote_out("ben")
    game.night(wolves="vic", attack_again="val")
    game.quiet_day()
    game.night(wolves="van", attack_again="viv")
    assert game.dead == {"ben", "vic", "val", "van"}


def test_great_wolf_takes_a_second_victim_until_any_of_the_pack_has_died(deal):
    game = deal(ana="great_wolf", ben="werewolf", villagers=6)
    game.night(wolves="vic", maul="val")
    assert game.dead == {"vic", "val"}
    game.vote_out("ben")
    assert not game.may_pick("ana", "maul")


@pytest.mark.parametrize(
    ("picks", "dead"),
    [
        ({"protect": "vic"}, {"vic"}),
        ({"heal": "vic"}, {"vic"}),
        ({"protect": "vic", "heal": "vic"}, set()),
    ],
)
def test_doctor_and_potion_each_stop_one_attack(deal, picks, dead):
    game = deal(ana="great_wolf", ben="doctor", cy="witch", villagers=3)
    game.night(wolves="vic", maul="vic", **picks)
    assert game.dead == dead


def test_great_wolfs_victim_is_the_packs_too_so_the_witch_may_choose_them(deal):
    game = deal(ana="great_wolf", ben="witch", villagers=4)
    game.night(wolves="vic", maul="val", heal="val")
    assert game.dead == {"vic"}


def test_hidden_wolf_hunts_and_looks_innocent(deal):
    game = deal(ana="hidden_wolf", ben="mystic", villagers=3)
    game.night(wolves="vic", look="ana")
    assert (game.dead, game.answers("ben")) == ({"vic"}, [False])


def test_vengeful_wolf_shoots_before_victory_is_checked(deal):
    game = deal(ana="vengeful_wolf", ben="werewolf", villagers=3)
    game.night()
    game.vote_out("ana")
    game.shoot("ana", "vic")
    assert game.dead == {"ana", "vic"}


def test_wolf_mystic_hunts_and_learns_one_players_role(deal):
    game = deal(ana="wolf_mystic", ben="doctor", villagers=3)
    game.night(wolves="vic", unmask="ben")
    assert (game.dead, game.view("ana").card.findings[0].role.key) == ({"vic"}, "doctor")


def test_nightmare_wolf_hunts_and_blocks(deal):
    game = deal(ana="nightmare_wolf", ben="doctor", villagers=3)
    game.night(wolves="vic", protect="vic", block="ben")
    assert game.dead == {"vic"}


@pytest.mark.parametrize(("seat", "answer"), [("cy", True), ("di", False)])
def test_sorcerer_seeks_the_mystic_looks_innocent_and_wins_with_the_pack(deal, seat, answer):
    game = deal(ana="werewolf", ben="sorcerer", cy="mystic", di="false_mystic")
    game.night(wolves="di", seek=seat, cy_look="ben")
    assert (game.answers("ben"), game.answers("cy")) == ([answer], [False])
    assert (game.view("ana").card.pack, game.view("ben").card.pack) == ((), ())
    game.vote_out("cy")
    assert game.winners == {"ana", "ben"}


def test_cursed_joins_the_pack_and_is_told_in_a_note_that_everyone_gets(deal):
    game = deal(ana="werewolf", ben="cursed", villagers=4)
    game.night(wolves="ben")
    notes = {seat: game.view(seat).note.findings for seat in game.state.living}
    assert [(seat, each.kind) for seat in notes for each in notes[seat]] == [("ben", "turn")]
    assert (game.dead, len(notes)) == (set(), 6)


def test_moderator_touches_the_turned_and_makes_that_call_even_when_there_are_none():
    game = table.deal(ana="werewolf", ben="cursed", villagers=4)
    game.run_to("meet_turned", wolves="vic")
    assert game.call.about == ()
    game.night()
    game.quiet_day()
    game.run_to("meet_turned", wolves="ben")
    assert game.call.about == ("ben",)


def test_scoreboard_keeps_the_role_that_was_dealt_and_the_side_at_the_end(deal):
    game = deal(ana="werewolf", ben="heir", villagers=2)
    game.night(choose="ana")
    game.vote_out("ana")
    game.night(wolves="vic")
    (heir,) = [each for each in werewolf.outcome(game.state) if each.seat == "ben"]
    assert (heir.role, heir.side, heir.won) == ("heir", "werewolves", True)


def test_traitor_turns_as_the_last_werewolf_dies_before_victory_is_checked(deal):
    game = deal(ana="werewolf", ben="werewolf", cy="traitor", villagers=3)
    game.night()
    game.vote_out("ana")
    assert not game.view("cy").card.role.hunts
    game.night()
    game.vote_out("ben")
    assert (game.winner, game.view("cy").card.role.hunts) == (None, True)


def test_last_werewolf_who_leaves_turns_no_traitor(deal):
    game = deal(ana="traitor", ben="werewolf", villagers=3)
    game.leave("ben")
    assert "ana" in game.winners


def test_wild_child_joins_the_pack_when_their_model_dies(deal):
    game = deal(ana="werewolf", ben="wild_child", villagers=5)
    game.night(choose="vic", wolves="val")
    assert game.view("ben").card.pack == ()
    game.vote_out("vic")
    assert game.view("ben").card.pack == ("ana",)


def test_player_who_is_changed_by_day_is_told_as_the_night_begins(deal):
    game = deal(ana="werewolf", ben="mystic", cy="apprentice", villagers=3)
    game.night()
    game.vote_out("ben")
    if game.state.narrated:
        assert game.view("cy").task.news[0].role.key == "mystic"
    else:
        assert (game.call.act, game.call.about) == ("meet_changed", ("cy",))


@pytest.mark.parametrize("role", ["wild_child", "heir"])
def test_choice_of_a_model_or_benefactor_that_is_passed_falls_to_chance(deal, role):
    chosen = set()
    for seed in range(1, 13):
        game = deal(ana="werewolf", ben=role, villagers=2, seed=seed)
        game.dusk()
        while game.phase == "night":
            game.wait() if game.state.narrated else game.night()
        chosen |= {*game.view("ben").card.findings[0].about}
    assert chosen == {"ana", "vic", "val"}


def test_heir_takes_the_role_with_what_is_left_of_its_uses(deal):
    game = deal(ana="werewolf", ben="heir", cy="witch", villagers=4)
    game.night(choose="cy", wolves="vic", heal="vic")
    game.vote_out("cy")
    assert (game.card("ben"), game.view("ben").card.unspent) == ("witch", ("poison",))
    game.night(poison="ana")
    assert game.winner == "town"


def test_heir_who_dies_with_their_benefactor_inherits_nothing(deal):
    game = deal(ana="werewolf", ben="heir", cy="hunter", di="cupid", villagers=3)
    game.night(link="ben cy", choose="cy", wolves="cy")
    assert (game.player("ben").role.key, game.state.hunters) == ("heir", ("cy",))


@pytest.mark.parametrize("other", ["apprentice", "heir"])
def test_calls_do_not_tell_whether_two_have_inherited_one_card(other):
    scripts = []
    for benefactor in ("ben", "vic"):
        game = table.deal(ana="werewolf", ben="mystic", cy="heir", di=other, villagers=3)
        game.night(cy_choose=benefactor, di_choose="ben")
        game.vote_out("ben")
        scripts.append(game.script())
    assert scripts[0] == scripts[1]
    assert scripts[0].count("look") == 2


def test_thief_may_take_a_spare_card_and_use_it_that_night(deal):
    game = deal(ana="werewolf", ben="thief", villagers=3, spare=("cupid", "werewolf"))
    game.night(take="first_card", link="vic val")
    assert (game.card("ben"), game.view("vic").card.lover) == ("cupid", "val")


@pytest.mark.parametrize(("other", "card"), [("villager", "thief"), ("wolf_cub", "werewolf")])
def test_thief_may_pass_unless_both_spare_cards_hunt(deal, other, card):
    game = deal(ana="werewolf", ben="thief", villagers=4, spare=("werewolf", other))
    game.night()
    assert (game.card("ben"), bool(game.view("ana").card.pack)) == (card, card == "werewolf")


def test_undo_gives_the_thief_their_card_back():
    game = table.deal(ana="werewolf", ben="thief", villagers=4, spare=("werewolf", "mystic"))
    game.dusk()
    before = [game.view(seat) for seat in ("ana", "ben")]
    game.do(MO, "point", "first_card")
    game.do(MO, "undo")
    assert [game.view(seat) for seat in ("ana", "ben")] == before


def test_set_with_a_thief_has_two_cards_left_over_and_always_deals_a_werewolf():
    seats = Table(tuple(TableSeat(name) for name in "abcde"), host="a")
    options = werewolf.Options(werewolf.NARRATOR, set_of("werewolf", "thief"))
    for seed in range(40):
        state = werewolf.start(seats, options, (), NOW, Random(seed))
        assert (len(state.pack), len(state.spare), state.role_set.size) == (1, 2, 7)


@pytest.mark.parametrize(("role", "card"), [("apprentice", "mystic"), ("angel", "villager")])
def test_turned_player_stays_in_the_pack_when_their_card_changes(deal, role, card):
    game = deal(ana="alpha_wolf", ben=role, cy="mystic", villagers=4)
    game.night(wolves="ben", convert="ben")
    game.vote_out("cy")
    assert (game.card("ben"), game.state.pack) == (card, ("ana", "ben"))


def test_heir_of_someone_who_was_turned_is_told_that_they_hunt(deal):
    game = deal(ana="werewolf", ben="heir", cy="cursed", villagers=4)
    game.night(choose="cy", wolves="cy")
    game.vote_out("cy")
    assert [each.kind for each in game.view("ben").card.findings] == ["choose", "inherit", "turn"]


def test_turned_false_mystic_still_has_the_card_of_a_turned_mystic(deal):
    cards = []
    for role in ("mystic", "false_mystic"):
        game = deal(ana="alpha_wolf", ben=role, villagers=4)
        game.night(wolves="ben", convert="ben")
        cards.append(game.view("ben").card)
    assert cards[0] == cards[1]


def test_witch_chooses_between_the_two_victims_after_the_wolf_cub(deal):
    game = deal(ana="werewolf", ben="wolf_cub", cy="witch", villagers=4)
    game.night()
    game.vote_out("ben")
    game.night(wolves="vic", attack_again="val", heal="val")
    assert game.dead == {"ben", "vic"}


def test_alpha_wolf_cannot_spend_the_bite_on_one_of_the_pack(deal):
    game = deal(ana="alpha_wolf", ben="werewolf", cy="magician", villagers=3)
    game.night(swap="ben vic", wolves="vic", convert="ben")
    assert (game.dead, game.view("ana").card.unspent) == ({"ben"}, ("convert",))


def test_minion_knows_a_werewolf_whose_card_the_thief_took(deal):
    game = deal(ana="werewolf", ben="thief", cy="minion", villagers=4, spare=("werewolf", "mystic"))
    game.night(take="first_card")
    assert game.view("cy").card.pack == ("ana", "ben")


def test_alpha_wolf_can_turn_a_serial_killer_who_has_no_spare_life(deal):
    game = deal(ana="alpha_wolf", ben="serial_killer", villagers=4)
    game.night(wolves="ben", convert="ben")
    assert game.view("ana").card.pack == ("ben",)


def test_cursed_who_is_attacked_twice_in_a_night_turns_once(deal):
    game = deal(ana="great_wolf", ben="cursed", villagers=4)
    game.night(wolves="ben", maul="ben")
    assert [each.kind for each in game.view("ben").card.findings] == ["turn"]


def test_wild_child_who_is_of_the_pack_already_does_not_turn_again(deal):
    game = deal(ana="alpha_wolf", ben="wild_child", villagers=5)
    game.night(choose="vic", wolves="ben", convert="ben")
    game.vote_out("vic")
    assert [each.kind for each in game.state.story].count("turn") == 1


def test_traitor_does_not_turn_at_a_later_death_when_the_last_werewolf_had_left(deal):
    game = deal(ana="traitor", ben="werewolf", cy="serial_killer", villagers=3)
    game.leave("ben")
    game.night(kill="vic")
    assert not game.view("ana").card.role.hunts


def test_second_victim_is_called_for_only_on_the_night_after_the_cubs_death():
    game = table.deal(ana="werewolf", ben="wolf_cub", cy="witch", villagers=4)
    game.night(poison="ben")
    for is_called in (True, False):
        game.quiet_day()
        assert ("attack_again" in game.script()) == is_called


def test_each_hunters_shot_is_told_as_their_own(deal):
    game = deal(ana="werewolf", ben="hunter", cy="hunter", di="witch", villagers=3)
    game.night(wolves="ben", poison="cy")
    game.shoot("ben", "vic")
    assert game.view().news[-1].actors == ("ben",)
