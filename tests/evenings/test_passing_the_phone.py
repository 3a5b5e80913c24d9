"""Unless the phone goes on to another borrower, the next screen only asks for it back."""

import pytest

from tests.phones import fields_of


@pytest.fixture(params=["werewolf", "deal_only"])
def lent(request, party):
    party.fill(6).seat_without_phone("Gran", "Tot")
    party.start(request.param, moderator=party.player_id("Ana"))
    if request.param == "deal_only":
        # The host has a card too, and the phone would go on to it if it were still unseen.
        party.host.move("hand_over", party.seat_id("Ana"))
        party.host.move("seen")
    party.host.move("hand_over", party.seat_id("Gran"))
    return party


def assert_only_asks_for_the_phone(party):
    page = party.host.stage()
    # The host's menu can always pause, which shows no secret.
    assert [fields_of(form)["move"] for form in page.moves()] == ["pause", "take_back"]
    assert not page.select(".cover")
    party.host.move("take_back")
    assert party.host.stage().moves("hand_over")


def test_the_last_borrower_to_look_passes_back(lent):
    lent.host.tap("Pass to Tot")
    lent.host.tap("I have seen my card")
    assert_only_asks_for_the_phone(lent)


def test_not_now_leads_to_passing_back(lent):
    lent.host.tap("Not now")
    assert_only_asks_for_the_phone(lent)


def test_so_does_the_borrower_being_marked_as_gone(lent):
    lent.host.post(f"{lent.url}/seats/{lent.seat_id('Gran')}/remove")
    assert_only_asks_for_the_phone(lent)


def test_a_program_takes_the_phone_back_in_one_post(lent):
    step = lent.host.stage().select_one("[data-step]")["data-step"]
    assert lent.host.post(f"{lent.url}/moves", move="take_back", step=step).moves("hand_over")
