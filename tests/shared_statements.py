"""Each test has a new engine. Those on SQLite share their SQL, which is slow to compile."""

from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite

COMPILED = {}


class SharingDialect(SQLiteDialect_pysqlite):
    """The dialect is part of a statement's key in the cache, so all of these count as one."""

    supports_statement_cache = True

    def __eq__(self, other):
        return isinstance(other, SharingDialect)

    def __hash__(self):
        return hash(SharingDialect)

    @classmethod
    def engine_created(cls, engine):
        engine.update_execution_options(compiled_cache=COMPILED)


def share_statements():
    registry.register("sqlite", __name__, SharingDialect.__name__)
