import time

import pytest

from tests.backups.archives.steps import download, open_archive
from tests.phones import Phone


@pytest.fixture
def set_back(clock, monkeypatch):
    def an_hour():
        real_time = time.time
        monkeypatch.setattr(time, "time", lambda: real_time() - 3600)
        clock.advance(hours=-1)

    return an_hour


def test_everyone_stays_logged_in_and_an_open_form_still_posts(party, set_back):
    form = party.fill(2)["Ben"].stage().form("Sit out the next game")
    set_back()
    assert party.host.stage().phase == "lobby"
    assert party["Ben"].submit(form).form("Count me in")


def test_a_one_time_link_still_works_once(app, party, stranger, set_back):
    link = party.host.post("/account/phone").select_one("#phone-link").text
    path = link[link.index("/link/") :]
    set_back()
    assert "Hello, Ana" in stranger.post(path).words
    assert Phone(app).post(path).status == 403


def test_an_ended_evening_stays_ended_until_it_is_reopened(party, stranger, set_back):
    tv_url = party.tv_url
    party.host.post(f"{party.url}/close")
    set_back()
    assert party.host.stage().phase == "closed"
    assert stranger.get(party.join_url).status == 404
    assert stranger.get(tv_url).h1.text == "See you next game night"
    assert party.host.get("/").form("Start a game night")
    assert party.host.tap("Reopen this one").phase == "lobby"


def test_the_evenings_of_an_opened_archive_stay_closed(party, set_back):
    open_archive(party.host, download(party))
    set_back()
    links = party.host.get("/").select("a[href^='/evenings/']")
    assert [link["href"] for link in links] == [party.url]
