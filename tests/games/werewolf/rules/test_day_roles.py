"""The roles that change the day's vote, or are turned up by day."""

import pytest

from partynight.games.werewolf.rules import NOBODY
from tests.games.werewolf.rules import table
from tests.games.werewolf.rules.table import MO


def test_gunner_turns_up_their_card_and_shoots_once_and_the_day_goes_on(deal):
    game = deal(ana="werewolf", ben="gunner", villagers=4)
    game.night()
    game.do("ben", "use_card", "vic")
    game.do("ben", "use_card", "val")
    assert (game.phase, game.view().number, game.dead) == ("day", 1, {"vic"})
    assert game.player("ben").role.key == "gunner"


def test_day_goes_on_after_the_shot_of_a_hunter_whom_the_gunner_shot(deal):
    game = deal(ana="werewolf", ben="gunner", cy="hunter", villagers=4)
    game.night()
    game.do("ben", "use_card", "cy")
    game.shoot("cy", "vic")
    assert (game.phase, game.view().number) == ("day", 1)


def test_gunner_who_shoots_the_last_werewolf_ends_the_game(deal):
    game = deal(ana="werewolf", ben="gunner", villagers=3)
    game.night()
    game.do("ben", "use_card", "ana")
    assert game.winner == "town"


@pytest.mark.parametrize("role", ["gunner", "mayor"])
def test_every_living_player_has_the_button_and_it_does_nothing_for_other_cards(deal, role):
    game = deal(ana="werewolf", ben=role, villagers=3)
    game.night()
    assert all("use_card" in game.offers(seat) for seat in game.state.living)
    before = game.state
    game.do("ana", "use_card", game.choices("ana", "use_card")[-1])
    assert game.state == before


def test_moderator_can_use_the_card_of_someone_with_no_phone_and_undo_it():
    game = table.deal(ana="werewolf", ben="gunner", villagers=4, phoneless=["ben"])
    game.night()
    game.do(MO, "enter_card", "ben", "vic")
    assert game.dead == {"vic"}
    game.do(MO, "undo")
    assert (game.dead, game.player("ben").role) == (set(), None)
    assert game.view("ben").card.unspent == ("shoot",)


def test_mayors_vote_counts_twice_once_turned_up_and_the_majority_counts_it(deal):
    game = deal(ana="werewolf", ben="mayor", villagers=3)
    game.night()
    game.vote(ben="vic", val="vic", van="vic")
    assert (game.view().ballot.votes_for("vic"), game.view().ballot.needed) == (3, 3)
    game.do("ben", "use_card", NOBODY)
    assert (game.view().ballot.votes_for("vic"), game.view().ballot.needed) == (4, 4)
    game.close_ballot()
    assert (game.dead, game.player("ben").role.key) == ({"vic"}, "mayor")


def test_ravens_mark_is_two_votes_against_and_the_majority_counts_them(deal):
    game = deal(ana="werewolf", ben="raven", villagers=3)
    game.night(accuse="vic")
    assert (game.view().ballot.votes_for("vic"), game.view().ballot.needed) == (2, 4)
    game.vote(ana="vic", ben="vic")
    game.close_ballot()
    assert game.dead == {"vic"}


def test_ravens_votes_count_in_one_ballot_only(deal):
    game = deal(ana="werewolf", ben="raven", villagers=3)
    game.night(accuse="vic")
    game.close_ballot()
    assert (game.view().ballot.votes_for("vic"), game.view().ballot.needed) == (0, 3)


def test_mark_on_a_dead_player_is_void(deal):
    game = deal(ana="werewolf", ben="raven", cy="silencer", villagers=3)
    game.night(wolves="vic", accuse="vic", silence="vic")
    assert (game.news, game.view().ballot.needed) == ([("died", "vic")], 3)


def test_silenced_player_cannot_vote_for_one_day_and_is_not_picked_again_at_once(deal):
    game = deal(ana="werewolf", ben="silencer", villagers=4)
    game.night(silence="vic")
    assert ("vote" in game.offers("vic"), game.view().ballot.needed) == (False, 3)
    game.quiet_day()
    assert "vic" not in game.may_pick("ben", "silence")
    game.night()
    assert ("vote" in game.offers("vic"), game.view().ballot.needed) == (True, 4)


@pytest.mark.parametrize(("role", "may_vote"), [("prince", True), ("fool", False)])
def test_prince_and_fool_live_through_one_verdict_and_the_fool_loses_the_vote(deal, role, may_vote):
    game = deal(ana="werewolf", ben=role, villagers=3, options={"reveal": "nothing"})
    game.night()
    game.vote_out("ben")
    assert (game.phase, game.dead, game.player("ben").role.key) == ("night", set(), role)
    game.night()
    assert ("vote" in game.offers("ben")) == may_vote
    game.vote_out("ben")
    assert game.dead == {"ben"}


def test_turned_up_card_does_not_show_a_change_of_side(deal):
    game = deal(ana="alpha_wolf", ben="prince", villagers=4)
    game.night(wolves="ben", convert="ben")
    game.vote_out("ben")
    assert (game.player("ben").side, game.player("ben").role.hunts) == ("town", False)


def end_day_with(game, **votes):
    """The Narrator's last ballot is the runoff. A Moderator's is the one before they give up."""
    for _ in range(2 if game.state.narrated and votes else 1):
        game.vote(**votes)
        game.close_ballot()
    if game.phase == "day":
        game.do(MO, "spare_everyone")


@pytest.mark.parametrize(
    ("votes", "dead"),
    [
        ({"ana": "vic", "vic": "ana"}, {"ben"}),
        ({"ana": "vic", "val": "vic", "vic": "ana"}, set()),
        ({}, set()),
    ],
)
def test_scapegoat_dies_when_the_last_ballot_is_a_tie_for_the_lead_above_zero(deal, votes, dead):
    game = deal(ana="werewolf", ben="scapegoat", villagers=4)
    game.night()
    end_day_with(game, **votes)
    assert (game.phase, game.dead) == ("night", dead)


def test_scapegoat_lives_through_a_tie_that_a_later_ballot_breaks(deal):
    game = deal(ana="werewolf", ben="scapegoat", villagers=3)
    game.night()
    game.vote(ana="vic", vic="val")
    game.close_ballot()
    game.vote(ana="vic", ben="vic", val="vic")
    game.close_ballot()
    assert game.dead == {"vic"}


def test_mayor_is_announced_once_however_often_they_tap(deal):
    game = deal(ana="werewolf", ben="mayor", villagers=3)
    game.night()
    game.do("ben", "use_card", NOBODY)
    game.do("ben", "use_card", NOBODY)
    assert game.news.count(("doubled", "ben")) == 1


def test_gunner_shoots_only_another_and_only_while_alive(deal):
    game = deal(ana="werewolf", ben="gunner", cy="gunner", villagers=3)
    game.night(wolves="cy")
    assert "ben" not in game.choices("ben", "use_card")
    assert game.offers("cy") == set()


@pytest.mark.parametrize(
    ("ending", "dead"), [("spare_everyone", {"ben"}), ("show_of_hands", set())]
)
def test_open_ballot_that_is_tied_blames_the_scapegoat_unless_hands_decide(ending, dead):
    game = table.deal(ana="werewolf", ben="scapegoat", villagers=3)
    game.night()
    game.vote(ana="vic", vic="ana")
    game.do(MO, ending, *[NOBODY] * (ending == "show_of_hands"))
    assert game.dead == dead
