"""A screen that was drawn a while ago still tells the truth."""

import pytest

from tests.phones import HTMX


def test_someone_who_has_left_is_not_told_that_they_are_in(party):
    lobby = party.fill(2)["Ben"].tap("Leave the table", on=f"{party.url}/table")
    assert "You're in" not in lobby.words
    assert "You're in" in party["Ben"].tap("Take a seat").words


def test_an_ended_evening_leads_to_the_one_that_has_begun(party):
    party.fill(2).host.post(f"{party.url}/close")
    seen = party["Ben"].stage().token
    new = party.host.tap("Start a new evening").path
    lobby = party["Ben"].submit(party["Ben"].stage(seen).form("Join Ana's evening"))
    assert lobby.path == new != party.url
    assert "You're in" in lobby.words


def test_it_stops_leading_there_when_that_one_has_ended_too(party, clock):
    party.fill(2).host.post(f"{party.url}/close")
    party.host.tap("Start a new evening")
    assert party["Ben"].stage().form("Join Ana's evening")
    clock.advance(hours=13)
    assert party["Ben"].stage().form("Join Ana's evening") is None


@pytest.mark.parametrize(
    ("url", "label"), [(None, "Start a new evening"), ("/", "Start a game night")]
)
def test_a_stale_start_button_opens_no_second_table(party, url, label):
    party.fill(2).host.post(f"{party.url}/close")
    stale = party.host.get(url or party.url).form(label)
    bens = party["Ben"].tap("Start a game night", on="/").path
    answer = party.host.submit(stale)
    assert answer.path == bens
    assert "Ben has already started an evening" in answer.words
    assert party.host.tap("Start a second evening", on="/").path not in (bens, party.url)


def test_reopening_beside_another_evening_asks(party):
    party.fill(2).host.post(f"{party.url}/close")
    party["Ben"].tap("Start a game night", on="/")
    page = party.host.stage()
    assert page.form("Start a new evening") is page.form("Reopen this one") is None
    assert page.form("Start a second evening").find_parent("details")
    assert party.host.tap("Start a second evening").phase == "lobby"


def test_the_table_pages_poll_brings_newcomers_and_requests(party):
    def poll(seen):
        return party.host.get(f"{party.url}/table", query_string={"seen": seen}, headers=HTMX)

    seen = party.host.get(f"{party.url}/table").token
    assert poll(seen).response.data == b""
    party.join("Ben")
    page = poll(seen)
    assert [name.text for name in page.select(".seat-row .name")] == ["Ana", "Ben"]
    party.new_phone().tap("Ben", on=party.join_url)
    assert poll(page.token).form("That's right")


def test_the_table_pages_poll_shows_an_outsider_nothing(party, outsider, stranger):
    for phone in (outsider, stranger):
        answer = phone.get(f"{party.url}/table?seen=", headers=HTMX).response
        assert (answer.headers["HX-Redirect"], answer.data) == ("/?left", b"")
        assert phone.get(f"{party.url}/table?seen=").status == 404


@pytest.mark.parametrize("path", ["/link/spent", "/welcome/spent", "/tv/BBBBBB", "/nowhere"])
def test_a_dead_link_does_not_say_to_scan_a_code(stranger, path):
    page = stranger.get(path)
    assert page.status in (403, 404)
    assert "scan" not in page.words.lower()
