"""The database, and the base classes of its models."""

import secrets
from datetime import UTC, datetime
from typing import Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import DateTime, Dialect, Executable, MetaData, Row, String, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry


class UtcDateTime(TypeDecorator[datetime]):
    """SQLite drops time zones, so times go in as UTC and get their zone back on the way out."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # A migration can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    registry = registry(metadata=metadata, type_annotation_map={datetime: UtcDateTime})


def new_id() -> str:
    return secrets.token_hex(8)


class Record(Base):
    """A row with a random id, which can stand in a URL and is never reused."""

    __abstract__ = True

    id: Mapped[str] = mapped_column(String(16), primary_key=True, default=new_id, sort_order=-1)


db = SQLAlchemy(metadata=Base.metadata)


def read_row(query: Executable, **values: object) -> Row[*tuple[Any, ...]] | None:
    """One query with no transaction around it, which saves two trips to the database."""
    # Or enough requests that each had a connection would all be waiting for a second.
    release_connection()
    with db.engine.connect() as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        alone = {"reads_once": True} if is_sqlite else {"isolation_level": "AUTOCOMMIT"}
        return connection.execution_options(**alone).execute(query, values).first()


def release_connection() -> None:
    """End this request's reading, and give its connection back, if it has one."""
    if db.session.registry.has():
        if db.session.info.get("writing"):
            raise RuntimeError("this would discard a write, or hold up every other")
        db.session.rollback()
