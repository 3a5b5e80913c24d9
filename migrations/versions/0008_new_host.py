"""Note when an evening's host last changed"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("evenings", sa.Column("host_changed_at", sa.DateTime(), nullable=True))
