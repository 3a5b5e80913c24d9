"""The key of the TV that stays paired with a group"""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.add_column("groups", sa.Column("tv_key", sa.String()))
    # The TV that a group used last is its TV.
    op.execute(
        "UPDATE groups SET tv_key = (SELECT tv_key FROM evenings"
        " WHERE evenings.group_id = groups.id ORDER BY opened_at DESC LIMIT 1)"
    )
