"""A full disk, a locked database and a restart: a clear error, and then all is well again."""

import errno
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from io import BytesIO

import pytest
from sqlalchemy import event, exc

from partynight.common import limits
from partynight.db import engines
from partynight.db.base import db
from partynight.db.writes import writing
from tests.phones import Party


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "LOCK_TIMEOUT_SECONDS", 0.2)


def rename(party, name):
    return party.host.post(f"{party.group}/settings", name=name, time_zone="UTC")


def check_recovered(party):
    assert party.host.get(party.group).h1.text == "Ana's game night"
    assert rename(party, "The Owls").status == 200
    assert "The Owls" in party.host.stage().words


def engine_of(app):
    with app.app_context():
        return db.engine


@contextmanager
def locked_by_another_process(app):
    with engine_of(app).connect() as other:
        other.exec_driver_sql("UPDATE revisions SET number = number")
        yield


@contextmanager
def locked_by_this_process(app, group_id):
    with app.app_context(), writing(group_id):
        yield


@pytest.mark.both_engines
def test_a_locked_database_refuses_writes_and_still_shows_pages(app, party):
    with locked_by_another_process(app):
        refused = rename(party, "Lost")
        assert party.host.stage().phase == "lobby"
    assert refused.status == 503
    assert "The database is busy, so nothing was changed." in refused.words
    check_recovered(party)


@pytest.mark.both_engines
def test_a_write_does_not_queue_for_ever_behind_another(app, party):
    with ThreadPoolExecutor() as pool, locked_by_this_process(app, party.group.split("/")[-1]):
        refused = pool.submit(rename, party, "Lost").result(30)
    assert (refused.status, "busy" in refused.words) == (503, True)
    check_recovered(party)


@pytest.mark.postgresql_only
def test_on_postgresql_one_groups_write_holds_up_no_other(app, party):
    other = Party(app, host="Oz")
    with ThreadPoolExecutor() as pool, locked_by_this_process(app, party.group.split("/")[-1]):
        assert pool.submit(rename, other, "The Larks").result(30).status == 200


@pytest.mark.sqlite_only
def test_a_full_disk_is_named_and_loses_nothing(app, party, data_dir):
    def no_more_room(connection, *details):
        connection.execute("PRAGMA max_page_count = 1")  # It can't go below today's size.

    engine = engine_of(app)
    event.listen(engine, "checkout", no_more_room)
    answers = (party.host.post(party.group, name=f"Guest {number}") for number in range(1000))
    added, refused = next((n, page) for n, page in enumerate(answers) if page.status != 200)
    assert refused.status == 503
    assert "The server's disk is full, so nothing was saved." in refused.words

    event.remove(engine, "checkout", no_more_room)
    engine.dispose()
    check_recovered(party)
    with closing(sqlite3.connect(data_dir / "partynight.sqlite3")) as file:
        assert file.execute("SELECT count(*) FROM players").fetchone() == (added + 1,)


def test_a_write_that_could_not_be_flushed_is_not_said_to_be_lost(party, monkeypatch):
    def commit():
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorname = "SQLITE_IOERR_FSYNC"
        raise exc.OperationalError("COMMIT", None, error)

    monkeypatch.setattr(db.session, "commit", commit)
    assert "check whether your change was saved" in rename(party, "Maybe").words


def test_an_upload_with_no_room_to_wait_in_names_the_disk(party, monkeypatch):
    def full(*details, **more):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("werkzeug.wrappers.request.default_stream_factory", full)
    refused = party.host.post(f"{party.group}/decks/new", file=(BytesIO(b"Cat"), "words.txt"))
    assert (refused.status, "disk is full" in refused.words) == (503, True)


@pytest.mark.postgresql_only
def test_a_restart_of_postgresql_needs_none_of_ours(make_app, postgres):
    party = Party(make_app(hold=60)).fill(2)
    party.host = party.host.copy(make_app())
    with ThreadPoolExecutor() as pool:
        held = pool.submit(party["Ben"].stage, party["Ben"].stage().token)
        postgres.stop()
        try:
            refused, health = rename(party, "Lost"), party.host.get("/healthz")
        finally:
            postgres.start()
        assert (refused.status, health.status) == (503, 503)
        assert "The database isn't answering." in refused.words
        check_recovered(party)
        assert "The Owls" in held.result(30).words


@pytest.mark.postgresql_only
def test_a_restart_while_nobody_plays_goes_unnoticed(party, postgres, monkeypatch):
    monkeypatch.setattr(engines, "PING_AFTER", 0)
    postgres.stop()
    postgres.start()
    check_recovered(party)


def test_a_form_that_was_cut_off_is_not_saved(party):
    whole = f"csrf_token={party.host.csrf}&name=Bartholomew".encode()
    as_gunicorn = {"wsgi.input_terminated": True, "CONTENT_LENGTH": str(len(whole))}
    answer = party.host.client.post(
        f"{party.url}/table",
        data=whole[:-7],
        content_type="application/x-www-form-urlencoded",
        environ_overrides=as_gunicorn,
    )
    assert (answer.status_code, party.seated()) == (400, ["Ana"])
