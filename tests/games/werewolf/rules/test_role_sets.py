import pytest

from partynight.games.werewolf.rules.balance import balance, wrong_votes_allowed
from partynight.games.werewolf.rules.role_sets import (
    CLASSIC,
    Flaw,
    RoleCount,
    RoleSet,
    flaws,
    suggested,
)
from partynight.games.werewolf.rules.roles import BUILT_IN, MYSTIC, WEREWOLF, Role
from tests.games.werewolf.rules.table import MO, classic


def role_set(first_night_victim=True, **counts):
    cards = tuple(RoleCount(BUILT_IN[key], count) for key, count in counts.items())
    return RoleSet(cards, first_night_victim)


@pytest.mark.parametrize(("in_play", "werewolves"), [(5, 1), (7, 1), (8, 2), (15, 2), (16, 3)])
def test_suggested_werewolves(in_play, werewolves):
    assert suggested(in_play) == role_set(werewolf=werewolves, mystic=1)


def test_villagers_fill_the_rest():
    assert role_set(werewolf=1, villager=2).filled(6) == role_set(werewolf=1, villager=5)


@pytest.mark.parametrize(
    ("refused", "in_play", "flaw"),
    [
        (role_set(minion=1), 6, Flaw("no_werewolf")),
        (role_set(werewolf=1, minion=2, tanner=2), 5, Flaw("no_town")),
        (role_set(werewolf=1, cupid=2), 6, Flaw("two_cupids")),
        (role_set(werewolf=1, thief=2), 6, Flaw("two_thieves")),
        (role_set(werewolf=3), 7, Flaw("too_few_in_play", needed=8)),
        (role_set(False, werewolf=3), 6, Flaw("too_few_in_play", needed=7)),
        (role_set(werewolf=1, mason=6), 6, Flaw("too_many_cards", needed=7)),
        (RoleSet((RoleCount(WEREWOLF), RoleCount(Role("werewolf")))), 6, Flaw("repeated_role")),
    ],
)
def test_set_is_refused_with_the_reason(refused, in_play, flaw):
    assert flaws(refused, in_play) == (flaw,)


def test_set_can_be_checked_before_anyone_is_there():
    assert flaws(role_set(werewolf=9, cupid=2)) == (Flaw("two_cupids"),)


@pytest.mark.parametrize(
    ("role", "reason"),
    [
        (Role("x", "town", hunts=True), "pack_wins_together"),
        (Role("x", abilities=MYSTIC.abilities * 2), "repeated_ability"),
        (Role("x", abilities=BUILT_IN["heir"].abilities[1:]), "needs_choice"),
        (Role("x", abilities=BUILT_IN["great_wolf"].abilities), "needs_pack"),
        (Role("x", "alone"), "only_martyr_wins_alone"),
        (Role("x", "town", abilities=BUILT_IN["tanner"].abilities), "only_martyr_wins_alone"),
    ],
)
def test_custom_role_is_refused_with_the_reason(role, reason):
    assert flaws(CLASSIC.with_count(role, 1)) == (Flaw(reason, role=role),)


def test_built_in_roles_obey_the_rules_for_custom_ones():
    assert flaws(role_set(**dict.fromkeys(BUILT_IN, 1))) == ()


@pytest.mark.parametrize(("in_play", "allowed"), [(7, 0), (8, 1), (9, 1), (10, 2)])
def test_wrong_votes_that_the_town_can_afford(in_play, allowed):
    assert wrong_votes_allowed(CLASSIC, in_play) == allowed


def test_balance_is_given_in_words():
    hints = [balance(CLASSIC, 7), balance(CLASSIC, 14), balance(suggested(7), 14)]
    assert hints == ["favours_werewolves", "even", "favours_town"]


@pytest.mark.parametrize(
    ("reveal", "role", "side"),
    [("role", MYSTIC, "town"), ("side", None, "town"), ("nothing", None, None)],
)
def test_death_turns_up_role_side_or_nothing(reveal, role, side):
    game = classic(options={"reveal": reveal})
    game.night(wolves="cy")
    assert (game.player("cy").role, game.player("cy").side) == (role, side)


def test_hidden_votes_show_when_the_ballot_closes():
    game = classic(options={"open_votes": False})
    game.night()
    game.vote(cy="ana")
    assert (game.view("ben").ballot.tallies, game.view("cy").ballot.my_vote) == ((), "ana")
    game.do(MO, "close_ballot")
    assert ("voted", "ana") in game.news


def test_contents_of_the_set_are_public():
    assert classic().view().role_set == role_set(werewolf=2, mystic=1, villager=6)
