"""Categories, teams, a target, and who plays."""

import pytest

from partynight.engine.protocol import IllegalMove
from partynight.games.score_pad import rules as score_pad
from tests.games.score_pad.rules.pad import Pad

FOUR = ("ana", "ben", "cy", "di")


def teams(pad):
    return {line.seat: line.members for line in pad.view().lines}


def test_categories_are_filled_in_any_order_and_never_grow():
    pad = Pad("ana", "ben", categories=("Birds", "Eggs"))
    pad.write(in_round=2, ana=3, ben=4)
    assert (pad.view().round, pad.view().is_full) == (2, False)
    assert not pad.view("ana").offer("begin_round")
    assert [line.seat for line in pad.view().behind] == ["ana", "ben"]
    pad.write(in_round=1, ana=30, ben=20)
    assert (pad.totals, pad.view().is_full) == ({"ana": 33, "ben": 24}, True)


def test_only_the_chosen_have_lines_until_the_host_adds_someone():
    pad = Pad(*FOUR, chosen=("ben", "cy"))
    pad.arrive("ed")
    assert list(pad.totals) == ["ben", "cy"]
    with pytest.raises(IllegalMove):
        pad.write(ana=1)
    pad.do("add_player", "ed")
    pad.leave("di")
    assert list(pad.totals) == ["ben", "cy", "ed"]


def test_a_chosen_player_who_comes_back_has_their_line_again():
    pad = Pad(*FOUR, chosen=("ben", "cy"))
    pad.write(cy=8)
    pad.leave("cy")
    pad.arrive("cy again", earlier=("cy",))
    assert pad.totals == {"ben": 0, "cy again": 8}


def test_a_team_has_one_line_and_its_players_share_its_result():
    pad = Pad(*FOUR, team_count=2)
    assert teams(pad) == {"hearts": ("ana", "cy"), "diamonds": ("ben", "di")}
    pad.write(hearts=90, diamonds=120)
    pad.do("switch_team", "cy", "diamonds")
    pad.do("finish")
    assert {
        each.seat: (each.side, each.score, each.won) for each in score_pad.outcome(pad.state)
    } == {
        "ana": ("hearts", 90, False),
        **dict.fromkeys(("ben", "cy", "di"), ("diamonds", 120, True)),
    }


def test_last_times_teams_stand_only_if_everyone_was_in_one():
    last = {"ana": "hearts", "ben": "hearts", "cy": "diamonds", "di": "diamonds"}
    assert teams(Pad(*FOUR, team_count=2, last_teams=last))["hearts"] == ("ana", "ben")
    assert teams(Pad(*FOUR, "ed", team_count=2, last_teams=last))["hearts"] == ("ana", "cy", "ed")


def test_three_play_alone_although_the_game_has_teams():
    assert list(Pad(*FOUR[:3], team_count=2).totals) == ["ana", "ben", "cy"]


@pytest.mark.parametrize("wins", ["highest", "lowest"])
def test_the_target_is_reached_by_any_total_and_a_correction_takes_that_back(wins):
    pad = Pad("ana", "ben", wins=wins, target=100)
    pad.write(ana=100, ben=99)
    assert [line.seat for line in pad.view().at_target] == ["ana"]
    pad.write(in_round=1, ana=10)
    assert pad.view().at_target == []


def test_the_order_follows_the_totals_and_the_lines_stay_put():
    pad = Pad("ana", "ben", "cy", wins="lowest")
    pad.write(ana=9, cy=2)
    assert [each.seat for each in pad.view().standings] == ["cy", "ana"]
    assert list(pad.totals) == ["ana", "ben", "cy"]


def test_someone_taken_out_gets_no_result_and_has_their_scores_again_if_added_back():
    pad = Pad(*FOUR)
    pad.write(ana=1, di=5)
    pad.write(di=9)
    pad.do("remove_player", "di")
    assert (pad.totals, pad.view().correction) == ({"ana": 1, "ben": 0, "cy": 0}, None)
    pad.do("finish")
    assert pad.winners == ["ana"]
    pad.do("undo")
    pad.do("add_player", "di")
    assert pad.totals["di"] == 9


def test_someone_taken_out_leaves_their_team_and_the_last_player_stays():
    pad = Pad(*FOUR, "ed", team_count=2)
    pad.do("remove_player", "cy")
    assert teams(pad) == {"hearts": ("ana", "ed"), "diamonds": ("ben", "di")}
    assert not Pad(*FOUR, chosen=("ben",)).view("ana").offer("remove_player")
