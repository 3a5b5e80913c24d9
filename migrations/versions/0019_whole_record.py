"""A play's location, length, expansions, starter and photo, and a game's picture"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("results", sa.Column("location", sa.String(), nullable=False, server_default=""))
    op.add_column("results", sa.Column("minutes", sa.Integer(), nullable=True))
    op.add_column(
        "results", sa.Column("expansions", sa.String(), nullable=False, server_default="")
    )
    for table, name in (("result_lines", "started"), ("games", "is_expansion")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("games", sa.Column("imported_as", sa.String(), nullable=True))
    op.add_column("import_overlaps", sa.Column("added_details", sa.JSON(), nullable=True))
    has_picture = sa.text("picture_id IS NOT NULL")
    for table in ("results", "games"):
        with op.batch_alter_table(table) as batch:
            batch.add_column(sa.Column("picture_id", sa.String(length=16), nullable=True))
            batch.create_foreign_key(f"fk_{table}_picture_id", "pictures", ["picture_id"], ["id"])
        op.create_index(
            f"ix_{table}_picture_id",
            table,
            ["picture_id"],
            sqlite_where=has_picture,
            postgresql_where=has_picture,
        )
    op.create_table(
        "undone_photos",
        sa.Column("import_id", sa.String(length=16), nullable=False),
        sa.Column("picture_id", sa.String(length=16), nullable=False),
        sa.ForeignKeyConstraint(
            ["import_id"],
            ["undone_imports.id"],
            name=op.f("fk_undone_photos_import_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["pictures.id"], name=op.f("fk_undone_photos_picture_id")
        ),
        sa.PrimaryKeyConstraint("import_id", "picture_id", name=op.f("pk_undone_photos")),
    )
    op.create_index(op.f("ix_undone_photos_picture_id"), "undone_photos", ["picture_id"])
