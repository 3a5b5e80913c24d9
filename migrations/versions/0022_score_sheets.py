"""A game's score sheet: its categories, target and number of teams"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("games", sa.Column("categories", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("games", sa.Column("target", sa.Integer(), nullable=True))
    op.add_column("games", sa.Column("team_count", sa.Integer(), nullable=True))
