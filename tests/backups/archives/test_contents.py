"""Whoever adds a table or a column has to say whether it belongs in a group's archive."""

from partynight.backups.archives import records
from partynight.db.base import Base
from partynight.scores import points

LEFT_OUT = {
    # The installation's own, and anything that lets someone in.
    "installation",
    "accounts",
    "login_links",
    "claims",
    "players.account_id",
    "players.removed_account_id",
    "groups.share_key",
    "groups.tv_key",
    "table_links",
    "evenings.code",
    "evenings.tv_key",
    # They give a running match away.
    "moves",
    "seen_cards",
    "sketches",
    # Of the moment.
    "revisions",
    "uploads",
    "upload_parts",
    "evenings.ended",
    "evenings.host_changed_at",
    "evenings.successor_id",
    "evenings.succession_at",
    "seats.has_phone",
    "seats.sees_shelf",
    "seats.wish",
    "groups.speaker",
    "groups.speaker_browser",
    "groups.speaker_host_id",
    "matches.moments",
    "matches.options",
    "matches.status",
    "matches.on_stage",
    "result_changes.token",
    "custom_roles.edition",
    "role_sets.edition",
    "cards.batch",
    # Only for undoing a deletion.
    "undone_imports",
    "undone_photos",
    "decks.deleted_at",
    "cards.deleted_at",
    "cards.deleted_by",
    "cards.successor_id",
    "custom_roles.deleted_at",
    "role_sets.deleted_at",
    # Made again on opening. The pictures are files in the zip.
    "pictures",
    "match_pictures",
    "groups.created_at",
    "players.name_key",
    "games.name_key",
    "cards.text_key",
}


def test_every_column_is_in_the_archive_or_is_left_out_on_purpose():
    shapes = records.ROW_TYPES | {"groups": records.GroupRow}
    absent = set(Base.metadata.tables) - set(shapes)
    for name, shape in shapes.items():
        columns = set(Base.metadata.tables[name].c.keys()) - {"group_id"}
        absent |= {f"{name}.{column}" for column in columns - set(shape.__struct_fields__)}
    assert absent == LEFT_OUT


def test_a_correction_is_archived_with_all_its_facts():
    assert set(records.PlayRow.__struct_fields__) == set(points.Play.__struct_fields__)
    assert set(records.FinishRow.__struct_fields__) == set(points.Finish.__struct_fields__)
