"""Whatever an earlier release wrote still opens. scripts/keep_release.py adds a release."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from types import SimpleNamespace

import pytest
from itsdangerous import TimestampSigner
from sqlalchemy import select

from partynight.db.base import db
from partynight.evenings.match_models import LoggedMove
from partynight.evenings.models import Evening
from tests.backups.archives.steps import deck_named, open_archive
from tests.decks.maker import DeckPage
from tests.games.listed import GAMES
from tests.games.suite.by_phone import play_on
from tests.phones import Phone
from tests.releases.release_files import FOLDER, RELEASES, details_of, drawing_digest
from tests.scores.imports import steps as imports


@pytest.fixture(params=RELEASES)
def release(request, clock, monkeypatch):
    folder = FOLDER / request.param
    facts = json.loads((folder / "facts.json").read_bytes())
    # The first release had no details to keep.
    kept = SimpleNamespace(folder=folder, **{"detail_columns": {}, "details": {}} | facts)
    clock.time = datetime.fromisoformat(kept.clock)
    # Cookies last a year by the wall clock, and these tests have to outlast that.
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda self: kept.cookies_signed_by)
    return kept


def phones_at(app, match):
    phones = {name: Phone(app, match["evening"], name) for name in match["cookies"]}
    for name, cookie in match["cookies"].items():
        phones[name].client.set_cookie(cookie["name"], cookie["value"])
    return phones


def check_group(release, group, deck):
    assert imports.table(SimpleNamespace(host=deck.phone, group=group)) == release.standings
    assert deck.words() == release.words
    assert drawing_digest(deck) == release.drawing
    assert details_of(deck.phone, group, release.detail_columns) == release.details


def tables_in(release, app):
    tables = [phones_at(app, match) for match in release.matches.values()]
    check_group(release, release.group, DeckPage(tables[0]["Ana"], release.deck))
    for phones, match in zip(tables, release.matches.values(), strict=True):
        assert {phone.stage().phase for phone in phones.values()} == {match["phase"]}
    return tables


def test_every_game_that_a_release_had_is_still_listed(release):
    assert {match.get("game", name) for name, match in release.matches.items()} <= set(GAMES)


@pytest.mark.sqlite_only
def test_its_database_opens_and_every_match_plays_on(release, make_app, clock, tmp_path):
    shutil.copy(release.folder / "partynight.sqlite3", tmp_path)
    for phones in tables_in(release, make_app(data_dir=tmp_path)):
        assert play_on(phones, clock) == "finished"
        assert phones["Ben"].stage().phase == "finished"


@pytest.mark.both_engines
def test_its_backup_restores_with_everyone_logged_in(release, command, make_app, clock):
    assert command("restore", release.folder / "backup.zip")[0] == 0
    owls, *_ = tables_in(release, make_app())
    assert play_on(owls, clock, moves=1) == "running"


@pytest.mark.sqlite_only
@pytest.mark.parametrize("release", RELEASES[1:], indirect=True)
def test_its_shared_table_and_its_paired_tv_outlast_the_evening(release, make_app, clock, tmp_path):
    shutil.copy(release.folder / "partynight.sqlite3", tmp_path)
    stranger = Phone(make_app(data_dir=tmp_path))
    clock.advance(days=7)
    assert "Azul" in stranger.get(release.links["table"]).words
    assert stranger.get(release.links["tv"]).status == 200


@pytest.mark.both_engines
@pytest.mark.parametrize("release", ["0.1.0"], indirect=True)
def test_its_logged_moves_are_kept_and_no_more_are_written(release, command, make_app, clock):
    kept = f"{(release.folder / 'partynight.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(kept, uri=True)) as database:
        logged = database.execute("SELECT id, name FROM moves ORDER BY id").fetchall()
    assert command("restore", release.folder / "backup.zip")[0] == 0
    app = make_app()
    play_on(tables_in(release, app)[0], clock, moves=1)
    with app.app_context():
        moves = db.session.scalars(select(LoggedMove).order_by(LoggedMove.id))
        assert [(move.id, move.name) for move in moves] == logged != []


def test_its_group_archive_opens(release, party):
    group = open_archive(party.host, (release.folder / "group.zip").read_bytes()).path
    check_group(release, group, deck_named(party.host, group, "Doodles"))


def test_its_deck_imports(release, party):
    deck = DeckPage.new(party)
    deck.confirm(deck.preview(**{"deck.zip": (release.folder / "deck.zip").read_bytes()}))
    assert deck.words() == release.words
    assert drawing_digest(deck) == release.drawing


@pytest.mark.parametrize("name", ["plays.json", "plays.csv"])
def test_its_scores_import(release, party, name):
    imports.confirm(party, imports.preview(party, (release.folder / name).read_bytes(), name))
    assert imports.table(party) == release.standings


@pytest.mark.both_engines
@pytest.mark.parametrize("release", ["0.1.0"], indirect=True)
def test_its_tv_links_end_with_their_evenings_for_good(release, command, make_app, clock):
    assert command("restore", release.folder / "backup.zip")[0] == 0
    app = make_app()
    host, tv = tables_in(release, app)[0]["Ana"], Phone(app)
    with app.app_context():
        links = [f"/tv/{key}" for key in db.session.scalars(select(Evening.tv_key))]
    assert 200 in {tv.get(link).status for link in links}
    clock.advance(days=7)
    assert {tv.get(link).status for link in links} == {404}
    assert host.post(f"{host.evening}/reopen").phase != "closed"
    assert {tv.get(link).status for link in links} == {404}
