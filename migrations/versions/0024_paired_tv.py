"""The key of the TV that stays paired with a group"""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    # It starts empty: the keys given out so far were for one evening, and must not come back.
    op.add_column("groups", sa.Column("tv_key", sa.String()))
