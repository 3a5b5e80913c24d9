"""What the busiest requests ask of the database, counted rather than timed."""

from contextlib import contextmanager

import pytest
from flask import template_rendered
from sqlalchemy import event

from partynight.db.base import db
from tests.phones import Party, Phone
from tests.shared_templates import stop_sharing_templates

pytestmark = pytest.mark.sqlite_only


@contextmanager
def counting(app):
    queries, templates = [], []

    def note(statement):
        if not statement.startswith(("BEGIN", "COMMIT", "ROLLBACK")):
            queries.append(statement)

    def trace(connection, *details):
        connection.set_trace_callback(note)

    with app.app_context():
        engine = db.engine
    event.listen(engine, "checkout", trace)
    with template_rendered.connected_to(lambda app, **what: templates.append(what), app):
        yield queries, templates
    event.remove(engine, "checkout", trace)
    engine.dispose()


def answer(party):
    next(phone for phone in party if phone.stage().moves("yes")).move("yes")


@pytest.mark.parametrize("screen", ["phone", "tv"])
def test_an_unchanged_poll_makes_one_query_and_renders_nothing(app, party, screen):
    party.fill(3).start("whoami")
    phone = party["Ben"] if screen == "phone" else Phone(app, party.tv_url)
    seen = phone.stage().token
    with counting(app) as (queries, templates):
        assert phone.stage(seen).response.data == b""
    assert (len(queries), templates) == (1, [])


def test_a_held_poll_makes_one_query_when_it_runs_out(make_app):
    party = Party(make_app(hold=0.01))
    seen = party.host.stage().token
    with counting(party.app) as (queries, _):
        assert party.host.stage(seen).response.data == b""
    assert len(queries) == 1


def test_after_a_move_only_the_match_is_read_again(app, party):
    party.fill(3).start("whoami")
    before = party.host.stage().token
    answer(party)
    with counting(app) as (queries, _):
        assert party.host.stage().token != before
    assert len(queries) == 2


def test_a_rename_between_two_moves_still_shows(party):
    party.fill(3).start("whoami")
    referee = next(phone for phone in party if phone.stage().moves("yes"))
    form = referee.stage().moves("yes")[0]
    party.host.post(f"{party.group}/players/{party.player_id('Ana')}/edit", name="Anna")
    assert referee.submit(form, htmx=True).status == 200
    assert "Anna" in party.host.stage().words


def test_a_move_makes_no_more_queries_at_a_larger_table(app):
    counts = []
    for size in (3, 30):
        party = Party(app).fill(size)
        party.start("whoami")
        referee = next(phone for phone in party if phone.stage().moves("yes"))
        form = referee.stage().moves("yes")[0]
        with counting(app) as (queries, _):
            assert referee.submit(form, htmx=True).status == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_referees_share_one_drawing_of_their_screen(app, party, monkeypatch):
    stop_sharing_templates(app)
    party.fill(6).start("whoami", first_owl=party.player_id("Ana"))
    asked, get_template = [], app.jinja_env.get_template

    def note(name, *rest):
        asked.append(name)
        return get_template(name, *rest)

    monkeypatch.setattr(app.jinja_env, "get_template", note)
    assert sum(bool(phone.stage().moves("yes")) for phone in party) == 5
    assert asked.count("games/whoami/_referee.html") == 1


def test_guests_share_one_drawing_of_the_score_pad(app, party, monkeypatch):
    stop_sharing_templates(app)
    party.fill(6).start("score_pad", name="Rummy")
    asked, get_template = [], app.jinja_env.get_template
    monkeypatch.setattr(
        app.jinja_env, "get_template", lambda *args: asked.append(args[0]) or get_template(*args)
    )
    lines = [phone.stage().select_one("#my-line")["y"] for phone in party]
    assert lines == [f"{number}em" for number in range(6)]
    assert asked.count("games/score_pad/_pad.html") <= 2
