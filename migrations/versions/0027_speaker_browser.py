"""Which of a host's browsers plays the sound"""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.add_column("groups", sa.Column("speaker_browser", sa.String()))
    op.add_column("groups", sa.Column("speaker_host_id", sa.String()))
