"""Opening the database at start: create it, migrate it, and read the installation's key."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy import URL, Connection, NullPool, create_engine, func, make_url, select
from sqlalchemy.exc import SQLAlchemyError

from partynight.core.db import db, tune_sqlite
from partynight.core.models import Installation
from partynight.core.settings import RESOURCES, CannotStart, Settings
from partynight.core.writes import writing

MIGRATIONS = RESOURCES / "migrations"
# Any number that nothing else in the database locks.
MIGRATION_LOCK = 0x7061727479


def open_database(app: Flask, settings: Settings) -> None:
    try:
        url = _database_url(settings)
        migrate(url)
    except (OSError, ImportError, SQLAlchemyError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise CannotStart(f"The database can't be opened: {cause}") from error

    app.config["SQLALCHEMY_DATABASE_URI"] = url
    db.init_app(app)
    Migrate(app, db, directory=str(MIGRATIONS))
    with app.app_context():
        tune_sqlite(db.engine)
        installation = _installation()
        app.secret_key = installation.secret_key
        # Cookies ignore ports, so two installations on one laptop need different names.
        app.config["SESSION_COOKIE_NAME"] = f"partynight-{installation.id}"


def migrate(url: URL) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    engine = create_engine(url, poolclass=NullPool, execution_options={"will_write": True})
    # With foreign keys on, SQLite's way of altering a table deletes its children.
    tune_sqlite(engine, foreign_keys=False)
    with engine.begin() as connection:
        _wait_for_other_processes(connection)
        current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current and current not in {script.revision for script in scripts.walk_revisions()}:
            raise CannotStart("This database is from a newer partynight. Upgrade to open it.")
        if current and (file := _sqlite_file(url)):
            _copy(file, file.with_name(f"{file.stem}-before-upgrade-{current}{file.suffix}"))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        _check_foreign_keys(connection)


def _wait_for_other_processes(connection: Connection) -> None:
    """Workers start together, and only the first may migrate. SQLite's BEGIN has waited already."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))


def _database_url(settings: Settings) -> URL:
    if settings.database_url:
        url = make_url(settings.database_url)
    else:
        url = URL.create("sqlite", database=str(settings.folder / "partynight.sqlite3"))
    if file := _sqlite_file(url):
        file.parent.mkdir(parents=True, exist_ok=True)
        _create_private(file)
        # Flask-SQLAlchemy would look for a relative path in another folder.
        return url.set(database=str(file))
    if url.get_backend_name() == "sqlite":
        raise CannotStart("A database in memory would lose everything. Name a file.")
    return url


def _sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return Path(url.database).resolve()
    return None


def _create_private(file: Path) -> None:
    # The database holds the key that signs log-ins.
    if not file.exists():
        file.touch(mode=0o600)


def _copy(source: Path, target: Path) -> None:
    _create_private(target)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)


def _check_foreign_keys(connection: Connection) -> None:
    if connection.dialect.name != "sqlite":
        return
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise CannotStart(f"The upgrade would break the table {broken[0]}, so it was undone.")


def _installation() -> Installation:
    with writing():
        installation = db.session.scalar(select(Installation))
        if installation is None:
            installation = Installation(secret_key=secrets.token_hex(32))
            db.session.add(installation)
    return installation
