"""A role set's rules for the day, and its gentle wording"""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    for column in (
        sa.Column("talk_seconds", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("verdict", sa.String(), nullable=False, server_default="majority"),
        sa.Column("defence_seconds", sa.Integer(), nullable=False, server_default="45"),
        sa.Column("tie", sa.String(), nullable=False, server_default="vote_again"),
        sa.Column("has_sheriff", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("last_words_seconds", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("waits_for_shots", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("gentle", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("role_sets", column)
