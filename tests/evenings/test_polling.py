import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from sqlalchemy import exc

from partynight.db.base import db
from partynight.evenings import access
from partynight.realtime import watcher
from partynight.realtime.wakeups import Wakeups
from tests.phones import Party


class WatchedWakeups(Wakeups):
    """Tells the test when a poll has gone to sleep."""

    def __init__(self, usual):
        super().__init__(usual.most_held, usual._watch)
        self.asleep = threading.Semaphore(0)

    def _take(self, group_id):
        if bell := super()._take(group_id):
            wait = bell.wait
            bell.wait = lambda seconds: self.asleep.release() or wait(seconds)
        return bell


@pytest.fixture
def party(make_app):
    app = make_app(hold=60)
    app.extensions["wakeups"] = WatchedWakeups(app.extensions["wakeups"])
    return Party(app).fill(3)


@pytest.fixture
def hold(party):
    """Start a poll for an up-to-date phone, and return its future once it is held."""
    wakeups = party.app.extensions["wakeups"]

    def start(phone):
        future = pool.submit(phone.stage, phone.stage().token)
        assert wakeups.asleep.acquire(timeout=30)
        return future

    with ThreadPoolExecutor() as pool:
        yield start
        wakeups.close()


def test_a_stale_token_gets_the_stage_and_a_fresh_one_gets_nothing(make_app):
    host = Party(make_app(hold=0)).host
    stage = host.stage(seen="old")
    answer = host.stage(seen=stage.token).response
    assert stage.phase == "lobby"
    assert (answer.status_code, answer.data, answer.headers["HX-Reswap"]) == (200, b"", "none")
    assert "HX-Trigger" not in answer.headers


def test_a_held_poll_answers_when_its_stage_changes(party, hold):
    poll = hold(party["Ben"])
    party.join("Di")
    assert "Di" in poll.result(30).words


def test_a_rename_reaches_a_held_poll(party, hold):
    poll = hold(party["Ben"])
    party.host.post(f"{party.group}/settings", name="The Owls", time_zone="UTC")
    assert "The Owls" in poll.result(30).words


def test_a_write_that_changes_nothing_on_screen_leaves_the_poll_held(party, hold):
    poll = hold(party["Ben"])
    party.host.post(party.group, name="Gran")
    assert party.app.extensions["wakeups"].asleep.acquire(timeout=30)
    assert not poll.done()


@pytest.mark.both_engines
def test_a_held_poll_holds_no_database_connection(party, hold):
    hold(party["Ben"])
    with party.app.app_context():
        assert db.engine.pool.checkedout() == 0


def test_a_held_poll_ends_when_its_player_is_taken_away(party, hold):
    poll = hold(party["Ben"])
    party.host.post(f"{party.group}/players/{party.player_id('Ben')}/remove")
    answer = poll.result(30).response
    assert (answer.status_code, answer.headers["HX-Redirect"]) == (404, "/?left")


def test_a_held_poll_applies_a_deadline(party, hold, clock):
    party.start("whoami", seconds=5)
    clock.advance(seconds=4.9)
    poll = hold(party["Ben"])
    clock.advance(seconds=1)
    assert "ran out of time" in poll.result(30).words


def test_a_poll_does_not_sleep_through_a_change_that_came_as_it_lay_down(
    party, hold, clock, monkeypatch
):
    wakeups = party.app.extensions["wakeups"]
    listening = wakeups.listening
    monkeypatch.setattr(wakeups, "listening", lambda *to: clock.advance(days=2) or listening(*to))
    assert hold(party["Ben"]).result(30).phase == "closed"


def test_a_stored_move_is_acknowledged_even_if_reading_it_back_fails(party, hold, monkeypatch):
    party.start("whoami", first_owl=party.player_id("Ana"))
    form, poll = party["Ben"].stage().moves("no")[0], hold(party["Cy"])
    monkeypatch.setattr(access, "snapshot_at", Mock(side_effect=exc.TimeoutError))
    assert party["Ben"].submit(form, htmx=True).status == 200
    assert access.snapshot_at.called
    assert "9 dice left" in poll.result(30).words


def test_stopping_releases_held_polls(party, hold):
    poll = hold(party["Ben"])
    party.app.extensions["wakeups"].close()
    assert poll.result(30).response.data == b""


def test_past_the_cap_a_poll_answers_at_once_and_is_not_invited_back(party):
    party.app.extensions["wakeups"].most_held = 0
    answer = party.host.stage(party.host.stage().token).response
    assert answer.data == b""
    assert "HX-Trigger" not in answer.headers


def test_a_logged_out_poll_is_sent_home(party):
    answer = party.new_phone().stage().response
    assert (answer.status_code, answer.headers["HX-Redirect"], answer.data) == (401, "/?left", b"")


@pytest.mark.both_engines
def test_a_write_in_another_process_reaches_a_held_poll(party, hold, make_app):
    elsewhere = party.host.copy(make_app())
    poll = hold(party["Ben"])
    elsewhere.post(f"{party.group}/settings", name="The Owls", time_zone="UTC")
    assert "The Owls" in poll.result(30).words


@pytest.mark.both_engines
def test_a_write_elsewhere_between_two_polls_is_not_missed(party, make_app):
    seen = party["Ben"].stage().token
    party.host.copy(make_app()).post(f"{party.group}/settings", name="The Owls", time_zone="UTC")
    assert "The Owls" in party["Ben"].stage(seen).words


@pytest.mark.both_engines
def test_deleting_the_group_elsewhere_ends_a_held_poll(party, hold, make_app):
    elsewhere = party.host.copy(make_app())
    poll = hold(party["Ben"])
    elsewhere.post(f"{party.group}/delete", name="Ana’s game night")
    assert poll.result(30).status == 404


@pytest.mark.postgresql_only
def test_postgresql_wakes_a_poll_without_waiting_for_a_sweep(party, hold, make_app, monkeypatch):
    swept = threading.Event()
    monkeypatch.setattr(watcher, "_sweep", lambda *details: swept.set())
    elsewhere = party.host.copy(make_app())
    poll = hold(party["Ben"])
    assert swept.wait(30)
    elsewhere.post(f"{party.group}/settings", name="The Owls", time_zone="UTC")
    assert "The Owls" in poll.result(30).words


@pytest.mark.both_engines
def test_a_new_password_ends_the_old_cookies_poll(party, hold):
    ben = party["Ben"]
    ben.post("/account", username="ben", password="first password")
    poll = hold(ben.copy())
    ben.post("/account", username="ben", password="second password")
    assert poll.result(30).status == 401
    assert ben.stage().phase == "lobby"


def test_a_stuck_watcher_leaves_a_phone_one_hold_behind(make_app, monkeypatch):
    monkeypatch.setattr(watcher, "_sweep", lambda *details: None)
    party = Party(make_app(hold=0.01))
    seen = party.host.stage().token
    party.host.copy(make_app()).post(f"{party.group}/settings", name="The Owls", time_zone="UTC")
    assert "The Owls" in party.host.stage(seen).words


def test_sending_a_phone_home_leaves_its_cookie_alone(party):
    party.host.post(f"{party.group}/players/{party.player_id('Ben')}/remove")
    answer = party["Ben"].stage().response
    assert "Set-Cookie" not in answer.headers
    assert "no longer part of that evening" in party["Ben"].get(answer.headers["HX-Redirect"]).words


def test_a_write_just_before_a_poll_listens_still_wakes_it():
    wakeups = Wakeups(most_held=2, watch=lambda wakeups: None)
    wakeups.ring("group", 5)
    with (
        wakeups.listening("group", after=4) as behind,
        wakeups.listening("group", after=5) as level,
    ):
        assert (behind.is_set(), level.is_set()) == (True, False)


@pytest.mark.both_engines
def test_moves_alone_keep_an_evening_open(party, clock):
    party.start("whoami", first_owl=party.player_id("Ana"))
    for _ in range(2):
        clock.advance(hours=11)
        party["Ben"].move("yes")
    clock.advance(hours=11, minutes=59)
    assert party["Cy"].stage().phase == "asking"
    clock.advance(minutes=1)
    assert party["Cy"].stage().phase == "closed"
