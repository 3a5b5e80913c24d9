"""A link for any table, and whether a group wants a game rated"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

TARGETS = {
    "group_id": "groups.id",
    "season_id": "seasons.id",
    "evening_id": "evenings.id",
    "game_id": "games.id",
    "rated_game_id": "games.id",
}


def upgrade() -> None:
    op.add_column("games", sa.Column("wants_rating", sa.Boolean()))
    op.create_table(
        "table_links",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("period", sa.String()),
        *(sa.Column(name, sa.String(length=16), nullable=name != "group_id") for name in TARGETS),
        *(
            sa.ForeignKeyConstraint(
                [name], [target], name=op.f(f"fk_table_links_{name}"), ondelete="CASCADE"
            )
            for name, target in TARGETS.items()
        ),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_table_links")),
    )
    for name in TARGETS:
        op.create_index(f"ix_table_links_{name}", "table_links", [name])
