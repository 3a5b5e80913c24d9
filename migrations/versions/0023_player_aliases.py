"""Which player a name in an imported file was said to be"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"

TARGETS = {"group_id": "groups.id", "player_id": "players.id"}


def upgrade() -> None:
    op.create_table(
        "player_aliases",
        sa.Column("group_id", sa.String(length=16), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(length=16), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [name], [target], name=op.f(f"fk_player_aliases_{name}"), ondelete="CASCADE"
            )
            for name, target in TARGETS.items()
        ),
        sa.PrimaryKeyConstraint("group_id", "name_key", name=op.f("pk_player_aliases")),
    )
    op.create_index("ix_player_aliases_player_id", "player_aliases", ["player_id"])
