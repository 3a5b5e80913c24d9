import pytest

from partynight.engine.protocol import StaleMove
from tests.games.werewolf.rules.table import MO, classic, deal


def test_undoing_a_night_step_is_not_announced():
    game = classic()
    game.dusk()
    before = [game.view(seat) for seat in ("ana", "cy", None)]
    game.run_to("nod", wolves="vic", look="ana")
    game.do(MO, "undo")
    assert game.call.act == "look"
    assert [game.view(seat) for seat in ("ana", "cy", None)] == before


def test_undoing_something_public_is_announced():
    game = classic()
    game.night(wolves="vic")
    game.do(MO, "undo")
    assert (game.phase, game.dead, game.view().just_undone) == ("night", set(), True)
    game.night()
    assert (game.dead, game.view().just_undone) == ({"vic"}, False)


def test_undoing_a_closed_ballot_brings_its_votes_back():
    game = classic()
    game.night()
    game.vote(cy="ana")
    game.vote_out("vic")
    game.do(MO, "undo")
    assert (game.dead, game.view("cy").ballot.my_vote) == (set(), "ana")


def test_undo_reaches_through_this_phase_and_the_last_and_no_further():
    game = classic()
    game.night(wolves="vic")
    game.vote_out("val")
    game.run_to("wake", wolves="van")
    while "undo" in game.offers(MO):
        game.do(MO, "undo")
    assert (game.phase, game.view().number, game.dead) == ("day", 1, {"vic"})


def test_no_undo_once_the_end_shows_all_roles():
    game = deal(ana="werewolf", villagers=2)
    game.night(wolves="vic")
    assert game.offers(MO) == set()


def test_undo_makes_a_new_step_so_nothing_is_resent_into_it():
    game = classic()
    game.dusk()
    slip = game.move(MO, "point", "vic")
    game.send(MO, slip)
    undo = game.move(MO, "undo")
    game.send(MO, undo)
    for move in (slip, undo):
        with pytest.raises(StaleMove):
            game.send(MO, move)


def test_undo_never_brings_back_someone_who_has_gone():
    game = classic()
    game.night(wolves="vic")
    game.leave("vic", "val")
    game.do(MO, "undo")
    assert [game.player(seat).status for seat in ("vic", "val")] == ["gone", "gone"]
    assert (game.news, game.call.act) == ([("left", "vic", "val")], "attack")


def test_undo_returns_a_potion_and_a_shot():
    game = deal(ana="werewolf", ben="hunter", cy="witch", villagers=4)
    game.night(poison="ben")
    game.shoot(MO, "vic")
    game.do(MO, "undo")
    assert (game.view().hunter, game.dead) == ("ben", {"ben"})
    game.do(MO, "undo")
    assert (game.dead, game.view("cy").card.unspent) == (set(), ("heal", "poison"))
