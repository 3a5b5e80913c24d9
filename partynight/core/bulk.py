"""Inserting many rows while the write lock is held."""

from operator import itemgetter
from typing import Any

from sqlalchemy import Table

from partynight.core.db import db

# The driver makes its own copy of all the rows that it is given at once.
BATCH = 2_000


def insert_directly(table: Table, rows: list[dict[str, Any]]) -> None:
    """Straight to the driver, which shortens the lock. No value is converted on the way."""
    connection = db.session.connection()
    statement = table.insert().compile(dialect=connection.dialect, column_keys=list(rows[0]))
    order = statement.positiontup
    values = list(map(itemgetter(*order), rows)) if order else rows
    connection.exec_driver_sql(str(statement), values)
