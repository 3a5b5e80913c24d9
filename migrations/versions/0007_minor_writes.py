"""Count the writes that only move a running match on"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("revisions", sa.Column("minor", sa.Integer(), nullable=False, server_default="0"))
