"""The town's roles that ask, shield, block and strike at night."""

import pytest

from tests.games.werewolf.rules import table
from tests.games.werewolf.rules.table import MO


def test_apprentice_becomes_the_mystic_when_the_mystic_dies(deal):
    game = deal(ana="werewolf", ben="mystic", cy="apprentice", villagers=3)
    game.night(wolves="ben", look="vic")
    assert (game.card("cy"), game.answers("cy")) == ("mystic", [])
    game.quiet_day()
    game.night(look="ana")
    assert game.answers("cy") == [True]


def test_one_mystic_has_one_successor_and_a_false_one_has_none(deal):
    game = deal(
        ana="werewolf",
        ben="false_mystic",
        cy="mystic",
        di="apprentice",
        ed="apprentice",
        villagers=2,
    )
    game.night(wolves="ben")
    assert game.card("di") == "apprentice"
    game.vote_out("cy")
    assert (game.card("di"), game.card("ed")) == ("mystic", "apprentice")


def test_apprentice_of_a_mystic_who_was_turned_stays_with_the_town(deal):
    game = deal(ana="alpha_wolf", ben="mystic", cy="apprentice", villagers=4)
    game.night(wolves="ben", convert="ben")
    game.vote_out("ben")
    assert (game.card("cy"), game.view("cy").card.pack) == ("mystic", ())
    game.night()
    game.vote_out("ana")
    assert "cy" in game.winners


def test_false_mystic_is_shown_the_mystics_card_until_a_death_tells(deal):
    game = deal(ana="werewolf", ben="false_mystic", cy="mystic", villagers=3)
    assert game.view("ben").card.role == game.view("cy").card.role
    game.night(wolves="ben")
    assert (game.card("ben"), game.player("ben").role.key) == ("false_mystic", "false_mystic")


def test_false_mystics_answers_come_by_chance_but_never_contradict_each_other(deal):
    answers = set()
    for seed in range(1, 9):
        game = deal(ana="werewolf", ben="false_mystic", villagers=3, seed=seed)
        game.night(look="ana")
        game.quiet_day()
        game.night(look="ana")
        answers.add(tuple(game.answers("ben")))
    assert answers == {(True, True), (False, False)}


def test_two_mystics_are_woken_by_touch_in_an_order_drawn_at_the_deal():
    firsts = set()
    for seed in range(1, 9):
        game = table.deal(ana="werewolf", ben="mystic", cy="false_mystic", villagers=2, seed=seed)
        game.run_to("look")
        assert (game.call.role.key, game.call.by_touch) == ("mystic", True)
        (first,) = game.call.awake
        game.do(MO, "point", "ana")
        nod = game.call.nod
        game.night()
        assert game.answers(first) == [nod]
        firsts.add(first)
    assert firsts == {"ben", "cy"}


@pytest.mark.parametrize(
    ("pair", "same"), [("vic val", True), ("ana cy", True), ("ana vic", False), ("di ed", False)]
)
def test_detective_learns_whether_two_others_are_on_the_same_side(deal, pair, same):
    game = deal(
        ana="werewolf", ben="detective", cy="minion", di="tanner", ed="survivor", villagers=2
    )
    game.night(compare=pair)
    assert game.answers("ben") == [same]


def test_fox_sniffs_a_player_and_their_living_neighbours_until_told_no(deal):
    game = deal(ana="werewolf", ben="villager", cy="villager", di="fox", villagers=4)
    game.night(sniff="viv")
    game.vote_out("ben")
    for seat in ("cy", "di"):
        game.night(sniff=seat)
        game.quiet_day()
    assert game.answers("di") == [True, True, False]
    assert not game.may_pick("di", "sniff")


def test_everyone_hears_at_dawn_whether_a_werewolf_is_the_bear_keepers_living_neighbour(deal):
    game = deal(ana="werewolf", ben="villager", cy="bear_keeper", villagers=3)
    game.night()
    assert game.view().news[-1].answer is False
    game.quiet_day()
    game.night(wolves="ben")
    assert game.view().news[-1].answer is True


@pytest.mark.parametrize("picks", [{"block": "ben"}, {"wolves": "ben"}])
def test_dead_or_blocked_bear_keeper_sounds_like_no(deal, picks):
    hidden = {"reveal": "nothing"}
    game = deal(ana="werewolf", ben="bear_keeper", cy="jailer", villagers=3, options=hidden)
    game.night(**picks)
    assert (game.news[-1], game.view().news[-1].answer) == (("growled",), False)


@pytest.mark.parametrize(
    ("picks", "dead"),
    [
        ({"wolves": "vic"}, {"ben"}),
        ({"wolves": "vic", "protect": "vic"}, set()),
        ({"wolves": "vic", "heal": "vic"}, set()),
        ({"poison": "vic"}, {"vic"}),
    ],
)
def test_bodyguard_dies_in_the_place_of_whoever_the_pack_would_kill(deal, picks, dead):
    game = deal(ana="werewolf", ben="bodyguard", cy="doctor", di="witch", villagers=2)
    game.night(guard="vic", **picks)
    assert game.dead == dead


def test_jailer_cancels_a_players_abilities_but_not_the_same_two_nights_running(deal):
    game = deal(ana="werewolf", ben="jailer", cy="doctor", villagers=3)
    game.night(block="cy", protect="vic", wolves="vic")
    assert game.dead == {"vic"}
    game.quiet_day()
    assert game.may_pick("ben", "block") == ("ana", "val", "van")


@pytest.mark.parametrize(("other", "dead"), [("werewolf", {"vic"}), ("villager", set())])
def test_pack_is_stopped_only_if_all_of_it_is_blocked(deal, other, dead):
    game = deal(ana="werewolf", ben=other, cy="jailer", villagers=4)
    game.night(block="ana", wolves="vic")
    assert game.dead == dead


def test_block_cannot_be_blocked(deal):
    game = deal(ana="nightmare_wolf", ben="jailer", villagers=3)
    game.night(ana_block="ben", ben_block="ana", wolves="vic")
    assert game.dead == set()


def test_blocked_player_is_told_nothing_and_spends_no_use(deal):
    game = deal(ana="werewolf", ben="jailer", cy="mystic", di="witch", villagers=3)
    game.night(block="cy", look="ana")
    assert game.answers("cy") == [None]
    game.quiet_day()
    game.night(block="di", poison="ana")
    assert (game.dead, game.view("di").card.unspent) == (set(), ("heal", "poison"))


def test_blocked_witch_is_not_shown_the_victim():
    roles = {"ana": "werewolf", "ben": "jailer", "cy": "witch", "villagers": 3}
    game = table.deal(**roles)
    game.run_to("heal", block="cy", wolves="vic")
    assert (game.call.about, game.call.blocked) == ((), True)
    game = table.deal(**roles, narrated=True)
    game.run_to("heal", block="cy", wolves="vic")
    assert (game.view("cy").task.victims, game.view("cy").task.blocked) == ((), True)


def test_what_happens_on_a_blocked_players_death_still_happens(deal):
    game = deal(ana="werewolf", ben="jailer", cy="hunter", villagers=3)
    game.night(block="cy", wolves="cy")
    assert game.view().hunter == "cy"


@pytest.mark.parametrize(
    ("picks", "dead"),
    [
        ({"visit": "vic", "wolves": "ben", "kill": "ben"}, set()),
        ({"wolves": "ben"}, {"ben"}),
        ({"visit": "ana"}, {"ben"}),
        ({"visit": "vic", "wolves": "vic"}, {"ben", "vic"}),
        ({"visit": "vic", "kill": "vic"}, {"vic"}),
    ],
)
def test_wanderer_is_missed_at_home_and_dies_with_a_werewolf_or_its_victim(deal, picks, dead):
    game = deal(ana="werewolf", ben="wanderer", cy="serial_killer", villagers=4)
    game.night(**picks)
    assert game.dead == dead


def test_two_wanderers_at_each_others_houses_are_both_found_at_home(deal):
    game = deal(ana="werewolf", ben="wanderer", cy="wanderer", villagers=3)
    game.night(ben_visit="cy", cy_visit="ben", wolves="ben")
    assert game.dead == {"ben"}


def test_whatever_is_aimed_at_one_of_the_magicians_two_lands_on_the_other(deal):
    game = deal(ana="werewolf", ben="magician", cy="mystic", villagers=4)
    game.night(swap="ben val", wolves="ben")
    assert game.dead == {"val"}
    game.quiet_day()
    game.night(swap="ana vic", look="vic")
    assert [(look.about, look.answer) for look in game.view("cy").card.looks] == [(("vic",), True)]


def test_magician_comes_before_blocks_and_so_moves_them(deal):
    game = deal(ana="werewolf", ben="magician", cy="jailer", villagers=3)
    game.night(swap="ana ben", block="ben", wolves="vic")
    assert game.dead == set()


def test_witch_heals_whoever_the_attack_lands_on(deal):
    game = deal(ana="werewolf", ben="magician", cy="witch", villagers=3)
    game.night(swap="vic val", wolves="vic", heal="val")
    assert game.dead == set()


@pytest.mark.parametrize(("target", "dead"), [("ana", "ana"), ("vic", "cy"), ("di", "cy")])
def test_vigilante_kills_one_who_hunts_and_otherwise_dies_instead(deal, target, dead):
    game = deal(ana="hidden_wolf", ben="werewolf", cy="vigilante", di="lycan", villagers=4)
    game.night(execute=target)
    assert game.dead == {dead}


def test_vigilante_attacks_only_once(deal):
    game = deal(ana="werewolf", ben="werewolf", cy="vigilante", villagers=4)
    game.night(execute="ana")
    game.quiet_day()
    assert not game.may_pick("cy", "execute")


@pytest.mark.parametrize("saved", [{"protect": "ben"}, {"heal": "ben"}])
def test_elder_survives_the_packs_first_attack_that_was_not_shielded_or_healed(deal, saved):
    game = deal(ana="werewolf", ben="elder", cy="doctor", di="witch", villagers=2)
    for picks in (saved, {}):
        game.night(wolves="ben", **picks)
        game.quiet_day() if picks else game.vote_out("val")
    assert game.dead == {"val"}
    game.night(wolves="ben")
    assert game.dead == {"ben", "val"}


def test_pack_that_kills_the_diseased_has_no_victim_the_next_night_only(deal):
    game = deal(ana="werewolf", ben="diseased", villagers=4)
    for victim in ("ben", "vic", "val"):
        game.night(wolves=victim)
        game.quiet_day()
    assert game.dead == {"ben", "val"}


@pytest.mark.parametrize("role", ["diseased", "knight"])
def test_diseased_and_knight_do_nothing_to_a_pack_that_did_not_kill_them(deal, role):
    game = deal(ana="werewolf", ben=role, cy="witch", villagers=4)
    game.night(poison="ben")
    game.quiet_day()
    game.night(wolves="vic")
    assert game.dead == {"ben", "vic"}


def test_knights_nearest_werewolf_clockwise_dies_at_the_dawn_after_the_next_night(deal):
    game = deal(ana="werewolf", ben="knight", cy="villager", di="werewolf", villagers=4)
    game.night(wolves="ben")
    game.quiet_day()
    assert game.dead == {"ben"}
    game.night(wolves="vic")
    assert game.news[-1] == ("died", "di", "vic")


def test_knights_wound_is_void_if_its_werewolf_dies_first(deal):
    game = deal(ana="werewolf", ben="knight", cy="werewolf", villagers=4)
    game.night(wolves="ben")
    game.vote_out("cy")
    game.night()
    assert game.news[-1] == ("died",)


def test_two_witches_each_have_their_own_potions(deal):
    game = deal(ana="werewolf", ben="witch", cy="witch", villagers=3)
    game.night(ben_poison="vic")
    unspent = [game.view(seat).card.unspent for seat in ("ben", "cy")]
    assert unspent == [("heal",), ("heal", "poison")]


def test_bodyguard_saves_only_the_one_whom_they_guard(deal):
    game = deal(ana="werewolf", ben="bodyguard", villagers=3)
    game.night(guard="val", wolves="vic")
    assert game.dead == {"vic"}


def test_bodyguard_can_die_only_once_in_a_night(deal):
    game = deal(ana="great_wolf", ben="bodyguard", villagers=4)
    game.night(guard="vic", wolves="vic", maul="vic")
    assert game.dead == {"ben", "vic"}


def test_elders_spare_life_stops_one_of_two_attacks_in_a_night(deal):
    game = deal(ana="great_wolf", ben="elder", villagers=3)
    game.night(wolves="ben", maul="ben")
    assert game.dead == {"ben"}


def test_only_ones_own_last_pick_is_barred_and_powers_outlive_a_werewolf(deal):
    game = deal(ana="werewolf", ben="doctor", cy="werewolf", di="mystic", villagers=3)
    game.night(protect="vic", look="val")
    game.vote_out("cy")
    assert game.may_pick("ben", "protect") == ("ana", "ben", "di", "val", "van")


def test_vigilante_misses_a_wanderer_who_is_away_and_lives(deal):
    game = deal(ana="werewolf", ben="wanderer", cy="vigilante", villagers=2)
    game.night(visit="vic", execute="ben")
    assert game.dead == set()


def test_bear_is_heard_no_more_once_its_keeper_is_turned_up(deal):
    game = deal(ana="werewolf", ben="bear_keeper", villagers=3)
    game.night(wolves="ben")
    assert game.news == [("died", "ben")]


def test_blocked_mystic_has_no_look_on_their_card(deal):
    game = deal(ana="werewolf", ben="jailer", cy="mystic", villagers=2)
    game.night(block="cy", look="ana")
    assert game.view("cy").card.looks == ()


def test_witch_who_heals_and_names_the_victim_does_not_poison_them_but_one_who_says_no_does():
    for answer, dead in (("yes", set()), ("no", {"vic"})):
        game = table.deal(ana="werewolf", ben="witch", cy="doctor", villagers=2, narrated=True)
        game.run_to("heal", wolves="vic", protect="vic")
        game.do("ben", "pick", answer, "vic")
        passes = game.view("ben").task.question("poison").passes
        game.wait()
        assert (game.dead, passes) == (dead, {} if dead else {"vic": "saved"})
