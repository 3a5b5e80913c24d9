from partynight.engine.parts import ballot
from partynight.engine.parts.ballot import Tally

FOUR = ("ana", "ben", "cy", "di")


def test_the_leaders_include_whoever_ties_for_the_last_place():
    votes = {"ana": "di", "ben": "di", "cy": "ana", "di": "ben"}
    assert ballot.leaders(votes, places=1) == {"di"}
    assert ballot.leaders(votes, places=2) == {"di", "ana", "ben"}


def test_nobody_leads_without_votes():
    assert ballot.leaders({}, places=2) == set()


def test_votes_by_and_for_a_leaver_are_void():
    votes = {"ana": "di", "ben": "cy", "di": "ana"}
    assert ballot.without_leavers(votes, {"di"}) == {"ben": "cy"}


def test_tallies_hold_only_the_shown_voters_and_not_the_order_of_voting():
    votes = {"di": "cy", "cy": "ben", "ben": "cy", "ana": "di"}
    assert ballot.tallies(votes, shown=("ben", "cy", "di"), choices=FOUR) == (
        Tally("ben", ("cy",)),
        Tally("cy", ("ben", "di")),
    )


def test_only_those_above_a_tie_for_the_last_place_are_elected():
    votes = {"ana": "di", "ben": "di", "cy": "ana", "di": "ben"}
    assert ballot.elected(votes, places=1) == {"di"}
    assert ballot.elected(votes, places=2) == {"di"}
    assert ballot.elected(votes, places=3) == {"di", "ana", "ben"}
    assert ballot.elected({"ana": "ben", "ben": "ana"}, places=1) == set()
