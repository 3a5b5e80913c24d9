"""Waking this process's polls for what other processes write."""

import logging
import os
import time
from functools import partial

from flask import Flask
from sqlalchemy import Connection, Engine, NullPool, create_engine

from partynight.core.db import db
from partynight.core.revisions import CHANNEL, revisions_of
from partynight.core.settings import Settings
from partynight.core.slow import under_gevent
from partynight.core.wakeups import Wakeups

# Seconds between readings of the awaited revisions. On PostgreSQL they only back up NOTIFY.
SWEEP = {"sqlite": 0.25, "postgresql": 1.0}
RETRY = 0.5

log = logging.getLogger(__name__)


def init_app(app: Flask, settings: Settings) -> None:
    most_held = _most_held() if settings.most_held is None else settings.most_held
    app.extensions["wakeups"] = Wakeups(most_held, partial(_watch, app))


def _most_held() -> int:
    if under_gevent():
        return 900  # gunicorn's workers take 1,000 connections unless told otherwise.
    # Its other workers have a few threads at most, and the moves need those.
    return 0 if os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn") else 256


def _watch(app: Flask, wakeups: Wakeups) -> None:
    with app.app_context():
        pooled = db.engine
    # Its connection is kept for hours, so it stays out of the pool.
    engine = create_engine(
        pooled.url, poolclass=NullPool, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True
    )
    while True:
        try:
            return _follow(engine, wakeups)
        # The driver's own errors come through unwrapped, and nothing may end the watch.
        except Exception as error:
            log.warning("Waiting for the database: %s", type(error).__name__)
            # If it has restarted, the pooled connections are dead too.
            pooled.dispose()
            time.sleep(RETRY)
            if not wakeups.groups_to_watch():
                return None


def _follow(engine: Engine, wakeups: Wakeups) -> None:
    notifies = engine.name == "postgresql"
    with engine.connect() as connection:
        if notifies:
            connection.exec_driver_sql(f"LISTEN {CHANNEL}")
        while group_ids := wakeups.groups_to_watch():
            _sweep(connection, wakeups, group_ids)
            if notifies:
                _listen(connection, wakeups)
            else:
                time.sleep(SWEEP[engine.name])


def _sweep(connection: Connection, wakeups: Wakeups, group_ids: list[str]) -> None:
    heard = {group_id: wakeups.newest(group_id) for group_id in group_ids}
    stored = revisions_of(connection, group_ids)
    for group_id, number in heard.items():
        # A group whose count has gone has been deleted, which is news too.
        wakeups.ring(group_id, stored.get(group_id, number and number + 1))


def _listen(connection: Connection, wakeups: Wakeups) -> None:
    driver = connection.connection.dbapi_connection
    assert driver is not None
    for notice in driver.notifies(timeout=SWEEP["postgresql"]):
        group_id, number = notice.payload.split()
        wakeups.ring(group_id, int(number))
