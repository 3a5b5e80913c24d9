from partynight.engine.parts.passing import PassesPhone, sharing_order
from partynight.engine.protocol import Move, OpenMove, Table, TableSeat

WITH_BEN = PassesPhone().pass_phone("ana", Move("hand_over", "", ("ben",)))


def moves(state):
    return [each.name for each in state.passing_moves(("ben",))]


def test_the_lender_is_offered_the_borrowers_if_there_are_any():
    assert list(PassesPhone().passing_moves(("ben",))) == [OpenMove("hand_over", (("ben",),))]
    assert list(PassesPhone().passing_moves(())) == []


def test_the_phone_shows_its_holders_secret_and_cannot_be_handed_on():
    assert (WITH_BEN.looking, moves(WITH_BEN)) == ("ben", ["seen", "take_back"])


def test_once_put_down_it_shows_nothing_until_the_lender_takes_it_back():
    down = WITH_BEN.put_down("ana")
    assert (down.holder, down.looking, moves(down)) == ("ben", None, ["take_back"])
    assert moves(down.pass_phone("ana", Move("take_back", ""))) == ["hand_over"]


def test_a_borrower_who_declines_still_has_to_give_it_back():
    declined = WITH_BEN.pass_phone("ana", Move("take_back", "", typed={"lent": "yes"}))
    assert declined == WITH_BEN.put_down("ana")


def test_the_lender_has_nobody_to_give_it_back_to():
    assert PassesPhone().handed_to("ana").put_down("ana").holder is None


def test_every_change_of_hands_is_a_new_cue_so_that_a_second_tap_goes_stale():
    down = WITH_BEN.put_down("ana")
    assert [each.cue for each in (WITH_BEN, down, down.handed_to(None))] == [1, 2, 3]


def test_the_phone_goes_round_from_the_hosts_seat_and_ends_with_the_host():
    seats = tuple(TableSeat(name, has_phone=name in "bd") for name in "abcde")
    assert sharing_order(Table(seats, host="b"), "abcde") == ("c", "e", "a", "b")
    assert sharing_order(Table(seats, host="b"), "acd") == ("c", "a")
    assert sharing_order(Table(seats, host="b"), "bd") == ()


def test_it_passes_straight_to_the_next_who_is_waiting_and_after_the_last_goes_back():
    assert WITH_BEN.pass_on("ana", ("ben", "cy")).looking == "cy"
    assert WITH_BEN.pass_on("ana", ()) == WITH_BEN.put_down("ana")


def test_a_phone_that_is_out_when_the_lender_changes_stays_lent_until_it_is_back():
    changed = WITH_BEN.with_new_lender("ana")
    assert (changed.holder, changed.still_lent) == (None, ("ana",))
    assert changed.pass_phone("ana", Move("take_back", "")).still_lent == ()
