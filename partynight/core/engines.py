"""How connections to the database are pooled and set up."""

from typing import Any

from flask import Flask

from partynight.core import db
from partynight.core.settings import Settings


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
        options["connect_args"] = {"connect_timeout": 5}
        options["pool_events"] = [(_limit_waiting, "connect")]
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = options


def _limit_waiting(connection: Any, record: object) -> None:
    connection.execute(f"SET lock_timeout = {db.PATIENCE * 1000:.0f}")
    connection.commit()
