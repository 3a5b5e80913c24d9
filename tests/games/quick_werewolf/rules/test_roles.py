from collections import Counter

import pytest

from partynight.games.quick_werewolf.rules.roles import MIDDLE, role_set
from tests.games.quick_werewolf.village import Village

FIRST = "werewolf werewolf mystic robber switcher"


@pytest.mark.parametrize(
    ("players", "cards"),
    [
        (3, f"{FIRST} villager"),
        (5, f"{FIRST} villager villager villager"),
        (6, f"{FIRST} night_owl minion villager villager"),
        (7, f"{FIRST} night_owl minion sleepwalker villager villager"),
        (8, f"{FIRST} night_owl minion sleepwalker tanner villager villager"),
        (9, f"{FIRST} night_owl minion sleepwalker tanner mason mason villager"),
        (10, f"{FIRST} night_owl minion sleepwalker tanner mason mason hunter villager"),
    ],
)
def test_the_suggested_set_grows_with_the_table(players, cards):
    assert Counter(role_set((), players)) == Counter(cards.split())


def test_werewolves_see_each_other_and_no_middle_card():
    game = Village(ana="werewolf", ben="werewolf", cy="villager").night(ana="middle1")
    assert game.knows("ana") == {"ben": "werewolf"}


def test_a_lone_werewolf_may_look_at_one_middle_card():
    game = Village("werewolf mystic switcher", ana="werewolf", ben="villager", cy="villager")
    assert game.knows("ana") == {}
    assert game.night(ana="middle2 middle3").knows("ana") == {"middle2": "mystic"}


def test_the_minion_sees_the_werewolves_who_do_not_see_the_minion():
    game = Village(ana="minion", ben="werewolf", cy="villager").night()
    assert (game.knows("ana"), game.knows("ben")) == ({"ben": "werewolf"}, {})


def test_masons_see_each_other_as_they_were_dealt():
    game = Village(ana="mason", ben="mason", cy="robber").night(cy="ben")
    assert game.knows("ana") == {"ben": "mason"}


@pytest.mark.parametrize(
    ("picks", "seen"),
    [
        ("ben cy", {"ben": "werewolf"}),
        ("ben middle1", {"ben": "werewolf"}),
        ("middle1 middle3", {"middle1": "tanner", "middle3": "switcher"}),
        ("middle3 ben", {"middle3": "switcher", "middle1": "tanner"}),
        ("", {}),
    ],
)
def test_the_mystic_sees_one_players_card_or_two_in_the_middle_before_any_move(picks, seen):
    game = Village("tanner hunter switcher", ana="mystic", ben="werewolf", cy="robber")
    assert game.night(ana=picks, cy="ben").knows("ana") == seen


def test_the_robber_trades_and_sees_the_new_card_but_does_not_act_as_it():
    game = Village(ana="robber", ben="werewolf", cy="werewolf").night(ana="ben")
    assert (game.cards["ana"], game.cards["ben"]) == ("werewolf", "robber")
    assert game.knows("ana") == {"ana": "werewolf"}
    assert game.view("ben").secret.role == "werewolf"


def test_the_switcher_swaps_two_others_unseen_after_the_robber():
    game = Village(ana="switcher", ben="robber", cy="werewolf", di="tanner")
    game.night(ana="ben di", ben="cy")
    assert [game.cards[seat] for seat in ("ben", "cy", "di")] == ["tanner", "robber", "werewolf"]
    assert (game.knows("ana"), game.knows("ben")) == ({}, {"ben": "werewolf"})


def test_the_robber_and_the_switcher_may_leave_the_cards_alone():
    game = Village(ana="switcher", ben="robber", cy="werewolf").night(ana="cy", ben="middle1")
    assert game.cards == game.state.dealt


def test_the_sleepwalker_trades_with_the_middle_unseen():
    game = Village("tanner werewolf mason", ana="sleepwalker", ben="villager", cy="villager")
    game.night(ana="middle2")
    assert (game.cards["ana"], game.cards["middle2"]) == ("werewolf", "sleepwalker")
    assert game.knows("ana") == {}


def test_a_sleepwalker_who_picks_no_card_gets_one_by_chance():
    game = Village(ana="sleepwalker", ben="villager", cy="villager")
    game.wait()
    assert "sleepwalker" in [game.cards[place] for place in MIDDLE]


def test_the_night_owl_sees_their_own_card_after_every_swap():
    game = Village(ana="night_owl", ben="switcher", cy="werewolf").night(ben="ana cy")
    assert game.knows("ana") == {"ana": "werewolf"}


@pytest.mark.parametrize("role", ["villager", "hunter", "tanner"])
def test_the_other_roles_picks_do_nothing(role):
    game = Village(ana=role, ben="werewolf", cy="villager").night(ana="ben middle1")
    assert (game.knows("ana"), game.cards) == ({}, game.state.dealt)


def test_whoever_holds_the_hunter_takes_their_vote_along():
    game = Village(ana="robber", ben="hunter", cy="werewolf").night(ana="ben")
    game.vote(ana="cy", ben="ana", cy="ana")
    assert (game.out, game.winners) == ({"ana", "cy"}, {"ana", "ben"})


def test_the_end_replays_the_swaps_in_order():
    game = Village(ana="switcher", ben="robber", cy="werewolf").night(ana="ben cy", ben="ana")
    replay = game.vote().view().ending.replay
    assert [[(card.place, card.role) for card in each.moved] for each in replay] == [
        [("ben", "switcher"), ("ana", "robber")],
        [("ben", "werewolf"), ("cy", "switcher")],
    ]


@pytest.mark.parametrize("place", ["middle1", "middle2", "middle3"])
def test_the_sleepwalker_gets_the_middle_card_that_they_picked(place):
    game = Village("mason mystic robber", ana="sleepwalker", ben="werewolf", cy="villager")
    assert game.night(ana=place).cards[place] == "sleepwalker"


def test_a_hunter_takes_nobody_along_who_is_out_already():
    game = Village(ana="hunter", ben="werewolf", cy="villager", di="villager").night()
    verdict = game.vote(ana="ben", cy="ben", ben="ana", di="ana").view().ending.verdict
    assert (verdict.voted_out, verdict.shot) == (("ana", "ben"), ())
