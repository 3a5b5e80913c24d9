"""Saved role sets and custom roles"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "role_sets",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("group_id", sa.String(length=16), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("edition", sa.Integer(), nullable=False),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.Column("game_name", sa.String(), nullable=False),
        sa.Column("counts", sa.JSON(), nullable=False),
        sa.Column("first_night_victim", sa.Boolean(), nullable=False),
        sa.Column("reveal", sa.String(), nullable=False),
        sa.Column("open_votes", sa.Boolean(), nullable=False),
        sa.Column("night_seconds", sa.Integer(), nullable=False),
        sa.Column("day_seconds", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_role_sets_group_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_role_sets")),
    )
    op.create_index(op.f("ix_role_sets_group_id"), "role_sets", ["group_id"])
    op.create_table(
        "custom_roles",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("group_id", sa.String(length=16), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("edition", sa.Integer(), nullable=False),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("picture_id", sa.String(length=16), nullable=True),
        sa.Column("side", sa.String(), nullable=False),
        sa.Column("hunts", sa.Boolean(), nullable=False),
        sa.Column("looks_like_werewolf", sa.Boolean(), nullable=False),
        sa.Column("power", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_custom_roles_group_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["pictures.id"], name=op.f("fk_custom_roles_picture_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_custom_roles")),
    )
    op.create_index(op.f("ix_custom_roles_group_id"), "custom_roles", ["group_id"])
    op.create_index(op.f("ix_custom_roles_picture_id"), "custom_roles", ["picture_id"])
