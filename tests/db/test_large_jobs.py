"""Large jobs and scoreboard pages take turns, and never hold up a game."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from io import BytesIO

import pytest
from msgspec import Struct
from PIL import Image
from sqlalchemy import event

from partynight.db.base import db
from partynight.db.jobs import take_turn
from partynight.db.writes import writing
from partynight.files import pictures
from partynight.files.messages import Unreadable
from partynight.groups import uploads
from partynight.pictures.store import store_pictures
from partynight.scores.views import scoreboard
from tests.files.files import blank_png, photo, repeating_workbook, saved, swatch
from tests.phones import Party


@contextmanager
def another_large_job(app):
    started, over = threading.Event(), threading.Event()

    def job():
        with app.app_context():
            take_turn()
            started.set()
            over.wait()

    threading.Thread(target=job).start()
    started.wait()
    try:
        yield
    finally:
        over.set()


def test_a_large_job_waits_for_its_turn_and_an_ordinary_photo_does_not(app, party):
    deck = party.host.post(f"{party.group}/decks/new", name="Pets").path

    def send(data):
        file = BytesIO(data), "cat.png"
        return party.host.post(f"{deck}/photos/{'0' * 16}", htmx=True, photos=file).status

    with ThreadPoolExecutor() as pool:
        with another_large_job(app):
            large = pool.submit(send, blank_png(5000, 4000))
            assert pool.submit(send, photo(800, 600)).result(60) == 200
            with pytest.raises(TimeoutError):
                large.result(1)
        assert large.result(60) == 200


def test_the_second_of_two_taps_that_waited_their_turn_is_shown_the_import(app, party):
    preview = party.host.post(f"{party.group}/decks/import", words="Owl\nHen").path
    phones = [party.host.copy(), party.host.copy()]
    with ThreadPoolExecutor() as pool, another_large_job(app):
        taps = [pool.submit(each.post, preview, confirm="y", name="Birds") for each in phones]
        assert not wait(taps, 1).done
    first, second = (tap.result() for tap in taps)
    assert first.path == second.path != preview
    assert "already imported" in first.words + second.words


def test_one_groups_scoreboards_take_one_connection_and_hold_up_no_other(app, party, monkeypatch):
    others, real = Party(app, host="Oz"), scoreboard.table_for
    reading, go_on = threading.Semaphore(0), threading.Event()

    def slow_table(group, arguments):
        if group.name.startswith("Ana"):
            reading.release()
            go_on.wait(60)
        return real(group, arguments)

    monkeypatch.setattr(scoreboard, "table_for", slow_table)
    with ThreadPoolExecutor(30) as pool:
        pages = [pool.submit(party.host.copy().get, f"{party.group}/scores") for _ in range(30)]
        assert reading.acquire(timeout=60)
        assert others.host.get(f"{others.group}/scores").status == 200
        assert party.host.stage().phase == "lobby"
        is_second_reading = reading.acquire(blocking=False)
        go_on.set()
    assert not is_second_reading
    assert {page.result().status for page in pages} == {200}


class Parcel(Struct, tag=True):
    data: bytes


@pytest.mark.both_engines
def test_an_upload_waits_in_parts_that_go_once_it_is_used(app, party, monkeypatch):
    monkeypatch.setattr(uploads, "PART_BYTES", 100)
    parcel = Parcel(bytes(range(256)))
    with app.app_context():
        with writing():
            upload = uploads.store_upload(party.group.split("/")[-1], parcel)
        assert db.session.query(uploads.UploadPart).count() == 2
        assert uploads.content_of(upload, Parcel) == parcel
        with writing():
            uploads.mark_used(upload, upload)
        assert db.session.query(uploads.UploadPart).count() == 0


@pytest.mark.parametrize("options", [{}, {"lossless": True}, {"xmp": b"<x/>"}], ids=str)
def test_a_webp_is_measured_before_it_is_opened(options, monkeypatch):
    data = saved(Image.new("RGB", (2000, 1001)), "WEBP", method=0, **options)
    monkeypatch.setattr("partynight.files.pixels._MOST_PIXELS", {"WEBP": 2_002_000})
    assert pictures.convert(data).width == 1024
    monkeypatch.setattr("partynight.files.pixels._MOST_PIXELS", {"WEBP": 2_001_999})
    monkeypatch.delattr(Image, "open")
    with pytest.raises(Unreadable, match="2 megapixels, which is too many for its format"):
        pictures.convert(data)


def test_only_a_picture_that_takes_little_memory_is_small():
    assert pictures.is_small_picture(swatch())
    assert not pictures.is_small_picture(blank_png(5000, 4000))
    assert not pictures.is_small_picture(b"Owl\nHen\n")


def test_a_text_that_every_row_repeats_counts_each_time(party):
    rows = [["Game", "Winner", "Notes"], *[["Azul", "Ana", "word " * 6400]] * 40_000]
    file = BytesIO(repeating_workbook(rows)), "plays.xlsx"
    page = party.host.post(f"{party.group}/scores/imports", file=file)
    assert "hold more than 200 MB of text" in page.words


def test_running_out_of_memory_is_named(party, monkeypatch):
    monkeypatch.setattr(scoreboard, "table_for", lambda *anything: bytes(sys.maxsize // 2))
    page = party.host.get(f"{party.group}/scores")
    assert (page.status, "ran out of memory" in page.words) == (503, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.long
def test_under_a_cap_of_1_gb_the_server_converts_two_of_the_largest_pictures():
    from benchmarks.rough.__main__ import send_photos
    from benchmarks.rough.server import capped_server

    with capped_server() as capped:
        assert send_photos(capped.party, blank_png(11_000, 10_000), phones=2) == "added"
        assert capped.peak_megabytes("VmHWM") < 700


@pytest.mark.sqlite_only
def test_no_statement_carries_more_than_one_picture(app, party):
    """SQLite copies a statement's values, and keeps them for as long as it keeps the statement."""
    batch = [pictures.convert(blank_png(side, side)) for side in (20, 30, 40)]
    group_id, blobs = party.group.rpartition("/")[2], []

    def count(connection, cursor, statement, values, context, is_many):
        blobs.append(statement.count("(?, ") if "INTO pictures" in statement else 0)

    with app.app_context(), writing(group_id):
        event.listen(db.engine, "before_cursor_execute", count)
        store_pictures(group_id, batch)
    assert max(blobs) == 1
