"""Decks, their cards, and uploads that wait for a preview"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "decks",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("group_id", sa.String(length=16), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_decks_group_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_decks")),
    )
    op.create_index(op.f("ix_decks_deleted_at"), "decks", ["deleted_at"])
    op.create_index(op.f("ix_decks_group_id"), "decks", ["group_id"])
    op.create_table(
        "cards",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("deck_id", sa.String(length=16), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("text_key", sa.String(), nullable=False),
        sa.Column("artist", sa.String(), nullable=False),
        sa.Column("picture_id", sa.String(length=16), nullable=True),
        sa.Column("bundled", sa.String(), nullable=True),
        sa.Column("batch", sa.String(length=16), nullable=True),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.Column("successor_id", sa.String(length=16), nullable=True),
        sa.ForeignKeyConstraint(
            ["successor_id"], ["cards.id"], name=op.f("fk_cards_successor_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["deck_id"], ["decks.id"], name=op.f("fk_cards_deck_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["picture_id"], ["pictures.id"], name=op.f("fk_cards_picture_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_cards")),
    )
    op.create_index(op.f("ix_cards_batch"), "cards", ["batch"])
    op.create_index(
        op.f("ix_cards_deck_id_deleted_at_position"), "cards", ["deck_id", "deleted_at", "position"]
    )
    op.create_index(
        op.f("ix_cards_deck_id_deleted_at_text_key"), "cards", ["deck_id", "deleted_at", "text_key"]
    )
    op.create_index(op.f("ix_cards_deleted_at"), "cards", ["deleted_at"])
    op.create_index(op.f("ix_cards_picture_id"), "cards", ["picture_id"])
    op.create_index(op.f("ix_cards_successor_id"), "cards", ["successor_id"])
    op.create_table(
        "deck_uploads",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("group_id", sa.String(length=16), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=True),
        sa.Column("deck_id", sa.String(length=16), nullable=True),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["deck_id"], ["decks.id"], name=op.f("fk_deck_uploads_deck_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_deck_uploads_group_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deck_uploads")),
    )
    op.create_index(op.f("ix_deck_uploads_expires_at"), "deck_uploads", ["expires_at"])
    op.create_index(op.f("ix_deck_uploads_group_id"), "deck_uploads", ["group_id"])
