"""A custom role's abilities"""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("custom_roles", sa.Column("abilities", sa.JSON(), nullable=True))
