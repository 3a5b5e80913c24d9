"""How connections to the database are pooled and set up."""

from time import monotonic
from typing import Any

from flask import Flask
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from partynight.core import db
from partynight.core.settings import Settings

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


def init_app(app: Flask, settings: Settings) -> None:
    options: dict[str, Any] = {
        # A held poll has no connection, so a few serve many phones.
        "pool_size": 10,
        "max_overflow": 10,
        "pool_timeout": db.PATIENCE,
        "pool_use_lifo": True,
        # An error's text goes to the log, and a statement's values can be roles or keys.
        "hide_parameters": True,
    }
    if (settings.database_url or "").startswith("postgres"):
        # As on SQLite, all that one page reads is from one moment.
        options["isolation_level"] = "REPEATABLE READ"
        options["connect_args"] = NOTICE_SILENCE
        options["pool_events"] = [(_limit_waiting, "connect"), (_ping_if_idle, "checkout")]
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = options


def _limit_waiting(connection: Any, entry: ConnectionPoolEntry) -> None:
    connection.execute(f"SET lock_timeout = {db.PATIENCE * 1000:.0f}")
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
