"""A child with no phone is the owl, or borrows a phone for the party pile."""

import json

import pytest
from sqlalchemy import select

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.match_models import Match
from tests.games.whoami.rounds import card_on, play_round


@pytest.fixture
def family(party):
    party.fill(2).seat_without_phone("Kim")
    return party


def picture_of(party, name):
    chips = party.host.stage().select(".chips li")
    return next(chip for chip in chips if name in chip.text).select_one(".avatar img")["src"]


@pytest.mark.parametrize(("headband", "onward"), [("", "continue"), ("y", "ready")])
def test_other_phones_and_the_tv_first_show_who_must_look_away(family, stranger, headband, onward):
    kim, tv_url = picture_of(family, "Kim"), family.tv_url
    # No player has a vehicle as their own picture.
    options = {"deck": "vehicles", "back_to_tv": "y", "headband": headband}
    family.start("whoami", first_owl=family.player_id("Kim"), **options)
    before = [family["Ben"].stage(), stranger.get(tv_url)]
    family.host.move(onward)
    for page, after in zip(before, [family["Ben"].stage(), stranger.get(tv_url)], strict=True):
        assert page.h1.text == "Kim, look away!"
        assert page.select_one(".look-away .avatar img")["src"] == kim
        card = after.select_one(".big-card .card")
        secrets = [f">{card.select_one('.word').text}<", *(img["src"] for img in card("img"))]
        assert not any(secret in str(page) for secret in secrets)


def test_the_wait_ends_by_itself(family, clock):
    family.start("whoami", first_owl=family.player_id("Kim"))
    waiting = family["Ben"].stage()
    assert card_on(waiting) is None
    clock.advance(seconds=10)
    assert card_on(family["Ben"].stage(seen=waiting.token))


def test_the_wait_counts_down_at_each_refresh(family, clock):
    family.start("whoami", first_owl=family.player_id("Kim"))
    before = family["Ben"].stage().select_one(".timer").text
    clock.advance(seconds=3)
    assert family["Ben"].stage().select_one(".timer").text < before


def test_a_script_that_knows_nothing_of_the_wait_plays_to_the_end(family):
    family.start("whoami", first_owl=family.player_id("Kim"))
    for misses in (0, 1, 2):
        play_round(family, misses)
    assert family.host.stage().h1.text.strip() == "Kim wins!"


def test_a_round_stored_before_there_was_a_wait_goes_on(family):
    family.start("whoami", first_owl=family.player_id("Kim"))
    with family.app.test_request_context(), writing(family.group.split("/")[-1]):
        match = db.session.scalars(select(Match)).one()
        state = json.loads(match.state)
        for newer in ("hidden_until", "went_home"):
            del state[newer]
        match.state = json.dumps(state).encode()
    assert play_round(family)


def test_the_borrowers_done_leads_only_to_passing_the_phone_back(party, pile):
    party.seat_without_phone("Kim")
    party.host.post(pile, text="Yeti")
    lent = f"{pile}?seat={party.seat_id('Kim')}"
    assert party.host.get(lent).select("a[href]:not([href$='/pass-back'])") == []
    page = party.host.post(lent, text="Kraken", done="yes")
    assert page.h1.text == "Pass the phone back to Ana"
    assert [(link.text, link["href"]) for link in page.select("main a")] == [
        ("Ana has the phone back", party.url)
    ]
    assert not party.host.get(pile).select_one("#my-cards").parent.has_attr("open")


def test_a_borrower_whom_the_start_overtakes_passes_the_phone_back_too(party, pile):
    party.seat_without_phone("Kim")
    party.host.post(pile, text="Yeti")
    for word in ("Kraken", "Troll"):
        party["Ben"].post(pile, text=word)
    party.host.move("begin")
    page = party["Ben"].post(f"{pile}?seat={party.seat_id('Kim')}", text="Elf")
    assert page.h1.text == "Pass the phone back to Ben"
