"""A match's pauses for effect, and the device that plays a group's sound"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("matches", sa.Column("moments", sa.LargeBinary(), nullable=True))
    op.add_column("groups", sa.Column("speaker", sa.String(length=16), nullable=True))
