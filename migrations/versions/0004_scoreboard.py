"""The scoreboard: ways of scoring, corrections, imports and seasons"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

LINE_COLUMNS = "result_id, position, player_id, won, score, place, side, role, points"


def upgrade() -> None:
    _extend_people()
    _create_imports()
    _rebuild_lines()
    _extend_results()
    _extend_games()
    _create_changes()
    _create_seasons()


def _reference(name: str, table: str, ondelete: str | None = None, **options: bool) -> sa.Column:
    return sa.Column(
        name, sa.String(16), sa.ForeignKey(f"{table}.id", ondelete=ondelete), **options
    )


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, list(columns))


def _extend_people() -> None:
    op.add_column(
        "players", sa.Column("retired", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("groups", sa.Column("share_key", sa.String()))
    op.create_index("ix_groups_share_key", "groups", ["share_key"], unique=True)


def _create_imports() -> None:
    op.create_table(
        "imports",
        sa.Column("id", sa.String(16), primary_key=True),
        _reference("group_id", "groups", "CASCADE", nullable=False),
        _reference("player_id", "players", "SET NULL"),
        sa.Column("file_name", sa.String(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("new_player_ids", sa.JSON(), nullable=False),
        sa.Column("new_game_ids", sa.JSON(), nullable=False),
    )
    _index("imports", "group_id")


def _rebuild_lines() -> None:
    op.execute("CREATE TABLE old_lines AS SELECT * FROM result_lines")
    op.drop_table("result_lines")
    op.create_table(
        "result_lines",
        _reference("result_id", "results", "CASCADE", primary_key=True),
        sa.Column("position", sa.Integer(), primary_key=True),
        _reference("player_id", "players"),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("score", sa.Double()),
        sa.Column("place", sa.Integer()),
        sa.Column("side", sa.String()),
        sa.Column("role", sa.String()),
        sa.Column("points", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(f"INSERT INTO result_lines ({LINE_COLUMNS}) SELECT {LINE_COLUMNS} FROM old_lines")
    op.drop_table("old_lines")
    _index("result_lines", "player_id")


def _extend_results() -> None:
    required = {
        "number": sa.Integer(),
        "scoring": sa.String(16),
        "just_for_fun": sa.Boolean(),
        "note": sa.String(),
    }
    for name, kind in required.items():
        op.add_column("results", sa.Column(name, kind))
    op.execute("""
        UPDATE results SET just_for_fun = false, note = '', scoring = (
            SELECT CASE WHEN count(score) > 0 THEN 'highest'
                        WHEN count(side) > 0 THEN 'teams' ELSE 'winner' END
            FROM result_lines WHERE result_id = results.id
        ), number = (
            SELECT count(*) FROM results AS earlier
            WHERE earlier.group_id = results.group_id
              AND (earlier.recorded_at, earlier.id) <= (results.recorded_at, results.id)
        )
    """)
    references = {
        "moderator_id": ("players", None),
        "recorded_by_id": ("players", "SET NULL"),
        "import_id": ("imports", "CASCADE"),
    }
    op.drop_index("ix_results_group_id_date", "results")
    with op.batch_alter_table("results") as results:
        for name in required:
            results.alter_column(name, nullable=False)
        results.alter_column("has_winner", new_column_name="decided")
        results.add_column(sa.Column("deleted_at", sa.DateTime()))
        results.add_column(sa.Column("import_key", sa.String()))
        for name, (table, ondelete) in references.items():
            results.add_column(sa.Column(name, sa.String(16)))
            results.create_foreign_key(
                f"fk_results_{name}", table, [name], ["id"], ondelete=ondelete
            )
        for name in ("number", "import_key"):
            results.create_unique_constraint(f"uq_results_group_id_{name}", ["group_id", name])
    for name in references:
        _index("results", name)
    _index("results", "group_id", "date", "number")


def _extend_games() -> None:
    op.add_column("games", sa.Column("scoring", sa.String(16)))
    op.execute("""
        UPDATE games SET scoring = coalesce(
            (SELECT min(scoring) FROM results WHERE game_id = games.id), 'winner'
        )
    """)
    with op.batch_alter_table("games") as games:
        games.alter_column("scoring", nullable=False)
    op.create_table(
        "game_aliases",
        _reference("group_id", "groups", "CASCADE", primary_key=True),
        sa.Column("name_key", sa.String(), primary_key=True),
        _reference("game_id", "games", nullable=False),
    )
    _index("game_aliases", "game_id")
    # Until now, only the app recorded games.
    op.execute("""
        INSERT INTO game_aliases (group_id, name_key, game_id)
        SELECT group_id, name_key, id FROM games
    """)


def _create_changes() -> None:
    op.create_table(
        "result_changes",
        _reference("result_id", "results", "CASCADE", primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        _reference("player_id", "players", "SET NULL"),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("token", sa.String(), nullable=True),
        sa.Column("before", sa.JSON()),
        sa.Column("after", sa.JSON()),
    )
    _index("result_changes", "player_id")


def _create_seasons() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.String(16), primary_key=True),
        _reference("group_id", "groups", "CASCADE", nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("ranking", sa.String(16), nullable=False),
        sa.Column("least_plays", sa.Integer(), nullable=False),
    )
    _index("seasons", "group_id")
    op.create_table(
        "season_games",
        _reference("season_id", "seasons", "CASCADE", primary_key=True),
        _reference("game_id", "games", primary_key=True),
    )
    _index("season_games", "game_id")
