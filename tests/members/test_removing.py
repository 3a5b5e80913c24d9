"""A removed member is told so, and comes back only if a host agrees."""

import pytest

from tests.members.club import Club

TOLD = "The owner of Ana's game night has removed you."


def edit_url(party, name):
    return f"{party.group}/players/{party.player_id(name)}/edit"


@pytest.fixture
def ben(party):
    party.fill(3).host.tap("Remove Ben", on=edit_url(party, "Ben"))
    party.join_url = "/join/" + party.host.stage().select_one("[data-code]")["data-code"]
    return party["Ben"]


def test_removing_asks_first(party):
    form = party.fill(2).host.get(edit_url(party, "Ben")).form("Remove Ben")
    question = form.find_parent("details")
    assert not question.has_attr("open")
    assert "only come back if a host lets them in" in question.text


def test_the_owner_is_told_how_to_stop_a_return_under_a_new_name(party, ben):
    assert "If they do, remove that name too." in party.host.get(edit_url(party, "Cy")).words
    ben.tap("Sign out", on="/")
    assert ben.tap("Join", on=party.join_url, name="Benny").path == party.url
    party.host.tap("Remove Benny", on=edit_url(party, "Benny"))
    ben.tap("Sign out", on="/")
    assert ben.get(party.join_url).status == 404


def test_they_are_told_on_every_page_and_never_to_scan(party, ben):
    after_poll = ben.stage().response.headers["HX-Redirect"]
    for url in (after_poll, party.url, party.group, f"{party.group}/scores"):
        page = ben.get(url)
        assert page.status == (200 if url == after_poll else 404)
        assert TOLD in page.words
        assert "scan" not in page.words.lower()


@pytest.mark.both_engines
def test_they_come_back_once_the_host_agrees(party, ben):
    assert "up to Ana" in ben.tap("Ask to come back as Ben", on=party.join_url).words
    assert "was removed from the group asks to come back as Ben" in party.host.stage().words
    party.host.tap("Refuse")
    assert "You weren't let back in" in ben.get(party.join_url).words
    assert party.seated() == ["Ana", "Cy"]
    ben.tap("Ask to come back as Ben", on=party.join_url)
    party.host.tap("Let them in")
    assert party.seated() == ["Ana", "Cy", "Ben"]

    ben.post(f"{party.group}/leave")
    assert ben.tap("Ben", on=party.join_url).path == party.url


def test_another_name_is_no_way_round(party, ben):
    party.host.post(party.group, name="Dan")
    assert "can't join under a new name" in ben.post(party.join_url, name="Benny").words
    assert "Almost in" in ben.post(party.join_url, player=party.player_id("Dan")).words
    assert party.seated() == ["Ana", "Cy"]


def test_another_phone_is_no_way_round(party, ben):
    party.host.post(edit_url(party, "Ben").replace("/edit", "/remove"))
    assert "Almost in" in party.new_phone().tap("Ben", on=party.join_url).words
    assert party.seated() == ["Ana", "Cy"]


def test_a_merge_keeps_them_out(party, ben):
    party.host.post(party.group, name="Benny")
    club = Club(party)
    preview = party.host.get(club.players_preview("Ben", "Benny"))
    party.host.submit(preview.form("Merge"), keep=club.player_id("Benny"))
    assert "Almost in" in ben.tap("Ask to come back as Benny", on=party.join_url).words
