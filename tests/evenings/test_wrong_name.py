"""A tap on the wrong name, or a name that has gone, leaves nothing behind."""

import pytest

from tests.members.club import Club
from tests.phones import fields_of


@pytest.fixture
def as_ben(party):
    """Cy's new phone, after a tap on Ben's name."""
    party.fill(3).next_evening()
    phone = party.new_phone()
    phone.tap("Ben", on=party.join_url)
    return phone


def offered_username(phone):
    return fields_of(phone.get("/account").form("Save"))["username"]


def test_every_request_after_thats_not_me_leads_to_the_names(party, as_ben):
    form, other_tab = as_ben.stage().form("That's not me"), as_ben.copy()
    assert as_ben.submit(form).path == party.join_url
    assert other_tab.stage().response.headers["HX-Redirect"] == party.join_url
    assert other_tab.get(party.url).path == party.join_url
    assert other_tab.submit(form).path == party.join_url


def test_a_phone_that_gave_a_name_back_is_not_told_a_new_code(party, as_ben):
    as_ben.tap("That's not me")
    party.host.post(f"{party.url}/code")
    assert as_ben.stage().response.headers["HX-Redirect"] == "/?left"
    assert as_ben.get(party.url).status == 404


def test_a_slip_long_ago_does_not_hide_that_the_name_has_moved(party, as_ben, clock):
    as_ben.tap("That's not me")
    clock.advance(minutes=1)
    as_ben.tap("Cy", on=party.join_url)
    party.new_phone().tap("Cy", on=party.join_url)
    party.host.tap("That's right")
    assert as_ben.stage().response.headers["HX-Redirect"] == "/?left"


def test_the_right_name_replaces_the_wrong_one_everywhere(party, as_ben):
    as_ben.tap("That's not me")
    as_ben.tap("Cy", on=party.join_url)
    assert offered_username(as_ben) == "Cy"
    home = as_ben.post("/groups/new", name="Chess club")
    assert "Hello, Cy" in home.words
    new_group = home.find("h2", string="Chess club").find_next("a", string="People")["href"]
    assert [name.text for name in as_ben.get(new_group).select(".rows .name")] == ["Cy"]


def test_a_typed_name_replaces_the_wrong_one(party, as_ben):
    form = as_ben.tap("That's not me").form("Join")
    assert fields_of(form)["name"] == ""
    as_ben.submit(form, name="Di")
    assert offered_username(as_ben) == "Di"


def test_a_name_from_another_group_outlasts_a_wrong_tap(party, outsider):
    party.fill(2).next_evening()
    outsider.tap("Ben", on=party.join_url)
    assert offered_username(outsider) == "Oz"


def test_nobody_hears_of_an_old_phone_that_never_was(party):
    party.host.post(party.group, name="Dan")
    phone = party.new_phone()
    phone.tap("Dan", on=party.join_url)
    phone.tap("That's not me")
    assert "Dan" not in party.host.stage().words


def test_after_a_merge_the_log_in_has_the_name_that_stayed(party):
    benny, club = party.join("Benny"), Club(party)
    club.played("Azul", Ben=9, Ana=1)
    preview = party.host.get(club.players_preview("Ben", "Benny"))
    party.host.submit(preview.form("Merge"), keep=club.player_id("Ben"))
    assert offered_username(benny) == "Ben"


def test_someone_in_no_group_starts_one_under_the_name_they_type(as_ben):
    as_ben.tap("That's not me")
    lobby = as_ben.tap("Start a game night", on="/", name="Cyril")
    assert lobby.h1.text == "Cyril's game night"
    assert offered_username(as_ben) == "Cyril"


def test_someone_in_no_group_can_log_out(as_ben):
    as_ben.tap("That's not me")
    assert as_ben.tap("Sign out", on="/").form("Sign out") is None
    assert as_ben.get("/account").status == 404
