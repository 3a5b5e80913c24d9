"""Bringing the tables up to this release, in one process at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, func, inspect, select, text

from partynight.db.engines import tune_sqlite
from partynight.db.installation.copies import keep_copy, open_read_only, sqlite_file
from partynight.settings import RESOURCES, CannotStart

MIGRATIONS = RESOURCES / "migrations"
# Any number that nothing else in the database locks.
MIGRATION_LOCK = 0x7061727479


class NewerRelease(CannotStart):
    def __init__(self) -> None:
        super().__init__("This database is from a newer partynight. Upgrade to open it.")


def migrate(url: URL) -> None:
    file, newest = sqlite_file(url), known_migrations()[-1]
    # Most starts have nothing to migrate, and need no lock to find that out.
    if file and file.exists() and migration_of_file(file) == newest:
        return
    with sole_writer(url) as connection:
        current = migration_in(connection)
        if current == newest:
            return
        if current and file:
            keep_copy(file, "before-upgrade", current)
        upgrade(connection)


@contextmanager
def sole_writer(url: URL) -> Iterator[Connection]:
    """One transaction in which tables may change. A SQLite file is made if there is none."""
    if file := sqlite_file(url):
        _create_private(file)
        # Before the engine connects, since its pragmas write to the file.
        require_known(migration_of_file(file))
    engine = create_engine(url, poolclass=NullPool, execution_options={"will_write": True})
    # With foreign keys on, SQLite's way of altering a table deletes its children.
    tune_sqlite(engine, foreign_keys=False)
    with engine.begin() as connection:
        # Workers start together, and only the first may migrate. SQLite's BEGIN has waited already.
        if connection.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        require_known(migration_in(connection))
        yield connection


def upgrade(connection: Connection, migration: str = "head") -> None:
    # Most starts have nothing to migrate, and Alembic takes 11 MB and a fifth of a second to load.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, migration)
    if connection.dialect.name == "sqlite":
        broken = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
        if broken:
            raise CannotStart(f"The upgrade would break the table {broken[0]}, so it was undone.")


def migration_in(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalars(text("SELECT version_num FROM alembic_version")).first()


def migration_of_file(file: Path) -> str | None:
    with open_read_only(file) as database:
        if not database.execute("PRAGMA table_info(alembic_version)").fetchall():
            return None
        rows = database.execute("SELECT version_num FROM alembic_version").fetchall()
    return str(rows[0][0]) if rows else None


def require_known(migration: str | None) -> None:
    if migration and migration not in known_migrations():
        raise NewerRelease


def known_migrations() -> list[str]:
    """In order. Each file's name begins with its number."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def _create_private(file: Path) -> None:
    # The database holds the key that signs log-ins.
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        # It gets its header at once, since an empty file counts as damaged.
        with closing(sqlite3.connect(file, timeout=90)) as database:
            database.execute("PRAGMA user_version=0")
