import gc
import os
import shutil
import signal
import sys
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from werkzeug.security import generate_password_hash

from partynight.accounts import passwords
from partynight.app import App, create_app
from partynight.cli import main
from partynight.db.base import db
from tests import long_runs  # noqa: F401 - registers the long profile
from tests.local_party import LocalParty
from tests.long_runs import is_long, with_long
from tests.phones import Phone
from tests.postgres import Postgres, find_programs
from tests.shared_map import SharedMap
from tests.shared_statements import share_statements
from tests.shared_templates import share_templates

pytest_plugins = ["tests.demo.visit"]

LONGEST = (
    "tests/browser/test_evening.py",
    "tests/browser/test_every_page.py",
    "tests/browser/engines/",
    "tests/browser/games/test_every_screen.py",
)
ALWAYS_ON_BOTH_ENGINES = ("tests/db/", "tests/guards/", "tests/releases/", "tests/backups/")


def pytest_collection_modifyitems(config, items):
    if not is_long():
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    # Idle workers take from the end of a queue, so these would come last, and to one worker.
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def pytest_collection_finish():
    App.url_map_class = SharedMap
    share_statements()
    # Only real servers spend the tenth of a second that makes a hash hard to crack.
    passwords.generate_password_hash = partial(generate_password_hash, method="scrypt:1024:8:1")
    # Parsed pages are many small cycles, and the default would look for them all the time.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption(
        "--engine",
        choices=["sqlite", "postgresql"],
        help="Run every test that has a database on this one alone.",
    )


def pytest_generate_tests(metafunc):
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    if "engine" not in metafunc.fixturenames or "sqlite_only" in marks:
        return
    if chosen := "postgresql" if "postgresql_only" in marks else metafunc.config.option.engine:
        metafunc.parametrize("engine", [chosen])
    elif "both_engines" in marks:
        engines = ["sqlite", "postgresql"]
        is_central = metafunc.definition.nodeid.startswith(ALWAYS_ON_BOTH_ENGINES)
        metafunc.parametrize("engine", engines if is_central else with_long(engines, "postgresql"))


class Clock:
    def __init__(self):
        self.time = datetime(2026, 3, 14, 19, 0, tzinfo=UTC)

    def __call__(self):
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)


def close(app):
    with app.app_context():
        db.engine.dispose()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    close(create_app(data_dir=folder))
    return folder


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("These tests need PostgreSQL's initdb on the PATH.")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_postgres(postgres):
    url = postgres.create()
    close(create_app(database_url=url))
    return url


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture
def data_dir(engine, migrated, tmp_path, request, monkeypatch):
    """A migrated installation. On PostgreSQL, a variable leads apps, commands and servers to it."""
    if engine == "sqlite":
        yield shutil.copytree(migrated, tmp_path / "data")
        return
    server = request.getfixturevalue("postgres")
    # The template is made first, while no variable is set.
    url = server.create(like=request.getfixturevalue("migrated_postgres"))
    monkeypatch.setenv("PARTYNIGHT_DATABASE_URL", url)
    yield tmp_path / "data"
    server.drop(url)


@pytest.fixture
def make_app(data_dir, clock):
    """Each call is a restart on the same data. Polls answer at once unless `hold` is given,
    and games pause for effect only with `moments`."""
    apps = []

    def make(moments=False, **options):
        app = create_app(**{"clock": clock, "data_dir": data_dir, "hold": 0, **options})
        app.testing = True
        app.config["MOMENTS"] = moments
        share_templates(app)
        apps.append(app)
        return app

    yield make
    for app in apps:
        close(app)


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def command(monkeypatch, capsys, data_dir):
    """Gives the exit code, which for a refusal is its message, and what was printed."""

    def run(*arguments):
        words = ["partynight", *arguments, "--data-dir", data_dir]
        monkeypatch.setattr(sys, "argv", list(map(str, words)))
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, capsys.readouterr().out

    return run


@pytest.fixture
def hangups():
    """Lets servers hear SIGHUP under nohup: a child inherits an ignored signal, but no handler."""
    before = signal.signal(signal.SIGHUP, lambda *details: None)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.fixture
def party(app):
    """An open evening with only its host, Ana, who owns the group."""
    return LocalParty(app)


@pytest.fixture
def stranger(app):
    return Phone(app)


@pytest.fixture
def outsider(app):
    """Logged in, but as the owner of another group."""
    return LocalParty(app, host="Oz").host
