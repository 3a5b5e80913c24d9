"""How connections to the database are pooled and set up."""

import sqlite3
from time import monotonic
from typing import Any

from flask import Flask
from sqlalchemy import URL, Connection, Engine, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from partynight.common import limits
from partynight.db.base import db

# By itself, a link that has died without a word takes hours to notice.
NOTICE_SILENCE = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 2,
    "tcp_user_timeout": 20_000,
}
# Seconds. A ping at every checkout would double a poll's trips to the database.
PING_AFTER = 2


def connect(app: Flask, url: URL) -> None:
    options: dict[str, Any] = {
        # A held poll has no connection, so a few serve many phones.
        "pool_size": 10,
        "max_overflow": 10,
        "pool_timeout": limits.LOCK_TIMEOUT_SECONDS,
        "pool_use_lifo": True,
        # An error's text goes to the log, and a statement's values can be roles or keys.
        "hide_parameters": True,
    }
    if url.get_backend_name() == "postgresql":
        # As on SQLite, all that one page reads is from one moment.
        options["isolation_level"] = "REPEATABLE READ"
        options["connect_args"] = NOTICE_SILENCE
        options["pool_events"] = [(_limit_waiting, "connect"), (_ping_if_idle, "checkout")]
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    db.init_app(app)
    with app.app_context():
        tune_sqlite(db.engine)


def tune_sqlite(engine: Engine, *, foreign_keys: bool = True) -> None:
    """Take over from the driver's transactions, which lose simultaneous writes."""
    if engine.dialect.name != "sqlite":
        return

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, record: Any) -> None:
        connection.isolation_level = None
        connection.execute(f"PRAGMA busy_timeout={limits.LOCK_TIMEOUT_SECONDS * 1000:.0f}")
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        # On macOS, a plain fsync leaves the write in the drive's cache.
        connection.execute("PRAGMA fullfsync=ON")
        # The log would otherwise stay as large as the largest import.
        connection.execute("PRAGMA journal_size_limit=16000000")
        connection.execute(f"PRAGMA foreign_keys={int(foreign_keys)}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if not options.get("reads_once"):
            connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("will_write") else "BEGIN")


def _limit_waiting(connection: Any, entry: ConnectionPoolEntry) -> None:
    connection.execute(f"SET lock_timeout = {limits.LOCK_TIMEOUT_SECONDS * 1000:.0f}")
    connection.commit()


def _ping_if_idle(connection: Any, entry: ConnectionPoolEntry, proxy: object) -> None:
    """PostgreSQL may have restarted meanwhile. The pool then opens a new connection."""
    last_used, entry.info["used"] = entry.info.get("used", monotonic()), monotonic()
    if monotonic() - last_used > PING_AFTER:
        try:
            connection.execute("SELECT 1")
            connection.rollback()
        except connection.Error as error:
            raise DisconnectionError from error
