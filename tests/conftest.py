import shutil
import sys
from datetime import UTC, datetime, timedelta

import pytest
from jinja2 import FileSystemBytecodeCache

from partynight.app import create_app
from partynight.cli import main
from partynight.core.db import db
from tests.phones import Party, Phone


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


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Every test has a new app, and compiling its templates would be most of its time."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def data_dir(migrated, tmp_path):
    return shutil.copytree(migrated, tmp_path / "data")


@pytest.fixture
def make_app(data_dir, clock, compiled_templates):
    """Each call is a restart on the same data. Polls answer at once unless `hold` is given."""
    apps = []

    def make(**options):
        app = create_app(clock=clock, **{"data_dir": data_dir, "hold": 0, **options})
        app.testing = True
        app.jinja_env.bytecode_cache = compiled_templates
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
def party(app):
    """An open evening with only its host, Ana, who owns the group."""
    return Party(app)


@pytest.fixture
def stranger(app):
    return Phone(app)


@pytest.fixture
def outsider(app):
    """Logged in, but as the owner of another group."""
    return Party(app, host="Oz").host
