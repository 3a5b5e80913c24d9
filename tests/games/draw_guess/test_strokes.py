"""The pad on the stage, through the game that shows it live."""

from concurrent.futures import ThreadPoolExecutor, wait
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image
from sqlalchemy import func, select

from partynight.common.limits import SKETCH_BYTES
from partynight.db.base import db
from partynight.evenings.match_models import Sketch
from partynight.evenings.snapshot_cache import heard_snapshot
from partynight.games.draw_guess import rules
from partynight.pictures.strokes import Clear, write_steps
from tests.backups.archives.steps import download, open_archive, records_in
from tests.files.files import swatch
from tests.games.draw_guess.easel import BOX, RED, draw, got_it, pad_fields, pick, strokes_on
from tests.phones import Party


@pytest.fixture
def artist(party):
    party.fill(3).start("draw_guess", turns=1)
    return pick(party)


def another(party, artist):
    return next(phone for phone in party if phone is not artist)


def shown_drawing(phone, url=None):
    address = phone.get(url or phone.evening).select_one("img.drawing")["src"]
    return Image.open(BytesIO(phone.client.get(address).data))


def is_red_box(image):
    inside, outside = image.getpixel((image.width // 2,) * 2), image.getpixel((9, 9))
    return inside == pytest.approx((0xE0, 0x2D, 0x2D), abs=8) and min(outside) > 245


@pytest.mark.both_engines
def test_strokes_reach_the_phones_and_the_tv_and_change_no_stage(party, artist):
    tokens = [phone.stage().token for phone in party]
    assert draw(artist, BOX) == draw(artist, RED, after=len(BOX)) == 200
    assert strokes_on(party.new_phone(), party.tv_url) == BOX + RED
    assert strokes_on(another(party, artist), after=len(BOX)) == RED
    assert [phone.stage().token for phone in party] == tokens
    assert strokes_on(party.join("Late")) == BOX + RED


def test_strokes_that_are_sent_again_are_stored_once(artist):
    for strokes in (BOX, BOX, BOX + RED, BOX):
        assert draw(artist, strokes) == 200
    assert strokes_on(artist) == BOX + RED


@pytest.mark.parametrize("after", [0, len(BOX) - 1, len(BOX) + 1])
def test_a_pad_that_is_out_of_step_is_told_and_spoils_nothing(artist, after):
    draw(artist, BOX)
    assert draw(artist, RED, after=after) == 412
    assert strokes_on(artist) == BOX


def test_only_whole_known_steps_are_stored(artist):
    bad = (b"\n", RED[:-1], b'["fill","red",[1,1]]\n', b'["more",[[800,0]]]\n', b'["erase"]\n')
    assert {draw(artist, strokes) for strokes in bad} == {draw(artist, BOX, after=-1)} == {400}
    assert strokes_on(artist) == b""


def test_a_drawing_has_a_limit_and_can_still_be_handed_in(artist):
    clear = write_steps([Clear()])
    full = clear * ((SKETCH_BYTES - len(BOX + RED)) // len(clear)) + BOX + RED
    half = len(clear) * 20_000
    assert draw(artist, full[:half]) == draw(artist, full[half:], after=half) == 200
    assert draw(artist, BOX, after=len(full)) == 409
    got_it(artist)
    assert is_red_box(shown_drawing(artist))


def test_only_the_artist_draws_and_only_during_the_turn(party, artist):
    fields = pad_fields(artist) | {"strokes": BOX.decode()}
    assert draw(another(party, artist), BOX) == 409
    got_it(artist)
    assert artist.post(f"{party.url}/strokes", **fields).status == 409


def test_a_sketch_that_the_view_does_not_show_is_secret(party, artist, monkeypatch):
    view = rules.view
    monkeypatch.setattr(rules, "view", lambda *given: replace(view(*given), live_sketch=""))
    draw(artist, BOX)
    query = pad_fields(artist)
    party.join("Late")
    seen = {
        phone.name: phone.client.get(f"{party.url}/strokes", query_string=query) for phone in party
    }
    assert {name for name, answer in seen.items() if answer.data} == {artist.name}
    assert artist.client.get(f"{party.tv_url}/strokes", query_string=query).data == b""


def test_a_restart_keeps_the_drawing_and_the_bell_hands_it_in(party, artist, make_app, clock):
    draw(artist, BOX + RED)
    party.restart(make_app())
    assert strokes_on(party[artist.name]) == BOX + RED
    clock.advance(seconds=90)
    tv = party.new_phone()
    assert "Time is up" in tv.get(party.tv_url).words
    assert is_red_box(shown_drawing(tv, party.tv_url))


def test_a_photo_is_taken_in_place_of_the_pad(artist):
    draw(artist, BOX + RED)
    got_it(artist, picture=(BytesIO(swatch("blue")), "paper.png"))
    assert shown_drawing(artist).getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=8)


def test_undo_brings_the_strokes_back_and_the_next_game_drops_them(party, artist):
    draw(artist, BOX)
    got_it(artist)
    artist.move("undo")
    assert strokes_on(artist) == BOX
    table = party.host.get(f"{party.url}/table")
    party.host.submit(table.select_one("form[action$='/abandon']"))
    with party.app.app_context():
        assert db.session.scalar(select(func.count()).select_from(Sketch)) == 0


@pytest.mark.both_engines
def test_a_stroke_ends_a_poll_that_another_process_holds(party, artist, make_app):
    """Two apps share only the database, as gunicorn's workers do."""
    other_worker = make_app(hold=60)
    guesser = another(party, artist).copy(other_worker)
    with ThreadPoolExecutor() as pool:
        try:
            for before, strokes in ((b"", BOX), (BOX, RED)):
                held = pool.submit(strokes_on, guesser, after=len(before))
                assert not wait([held], 0.3).done
                draw(artist, strokes, after=len(before))
                assert held.result(20) == strokes
        finally:
            other_worker.extensions["wakeups"].close()


def play_to_the_end(party):
    while party.host.stage().phase != "finished":
        artist = pick(party)
        draw(artist, BOX + RED)
        got_it(artist)
        party.host.move("next")


def test_one_tap_makes_a_deck_signed_by_the_artists_even_on_one_phone(party):
    party.seat_without_phone("Ben", "Cy")
    party.start("draw_guess", turns=1)
    play_to_the_end(party)
    words = {word.text for word in party.host.stage().select(".drawn-gallery .word")}
    party.host.tap("Save the drawings as a deck")
    link = party.host.get(f"{party.url}/history").select_one("#piles a")
    deck = party.host.get(link["href"])
    assert "Drawings" in deck.h1.text
    assert {word.text for word in deck.select(".card .word")} == words
    party.start("whoami", deck=link["href"].split("/")[-1])
    assert all(name in link.parent.text for name in ("Ana", "Ben", "Cy"))


def test_a_full_quota_stops_neither_the_game_nor_its_deck_nor_its_archive(make_app):
    party = Party(make_app(picture_quota_mb=0)).fill(2)
    party.start("draw_guess", turns=1)
    artist = pick(party)
    draw(artist, BOX + RED)
    got_it(artist)
    assert shown_drawing(artist).size == (320, 320)
    party.host.move("next")
    play_to_the_end(party)
    party.start("draw_guess")
    party.host.tap("Save as a deck", on=f"{party.url}/history")
    assert party.host.get(f"{party.url}/history").select("#piles a")
    opened = open_archive(party.host, archive := download(party))
    assert (opened.status, opened.select(".is-error")) == (200, []), opened.words
    assert [match["game"] for match in records_in(archive)["matches"]] == ["draw_guess"]


def test_two_are_shown_their_best_for_that_many_turns(party):
    party.fill(2).start("draw_guess", turns=1)
    play_to_the_end(party)
    assert "Ana and Ben win!" in party.host.stage().words
    party.start("draw_guess", turns=1)
    play_to_the_end(party)
    assert (
        "You didn't beat your best score this time Together: 4 · Best so far: 4"
        in party.host.stage().words
    )
    party.start("draw_guess", turns=2)
    got_it(pick(party))
    assert "Best so far" not in party.host.stage().words


def test_the_bell_keeps_strokes_that_its_process_has_not_heard_of(party, artist, make_app, clock):
    other_worker = make_app()
    assert strokes_on(artist.copy(other_worker)) == b""
    draw(artist, BOX + RED)
    clock.advance(seconds=90)
    with other_worker.test_request_context():
        heard_snapshot(party.url.split("/")[-1])
    assert is_red_box(shown_drawing(artist))


def test_another_card_gets_blank_paper_and_the_first_keeps_its_drawing(artist):
    draw(artist, BOX)
    for card, strokes in (("1", b""), ("0", BOX)):
        artist.move("undo")
        artist.move("pick", card)
        assert strokes_on(artist) == strokes
