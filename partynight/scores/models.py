import datetime as dt
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import JSON, Column, ForeignKey, Index, String, Table, UniqueConstraint, false, text
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from partynight.common.clock import now
from partynight.db.base import Base, Record
from partynight.db.names import key_for
from partynight.groups.models import Group, Player
from partynight.scores.files.records import Scoring

Ranking = Literal["points", "average"]


def _picture_index() -> Index:
    """Few rows have a picture, and an import is quicker if the others stay out of the index."""
    has_one = text("picture_id IS NOT NULL")
    return Index(None, "picture_id", sqlite_where=has_one, postgresql_where=has_one)


class ShelvedGame(Record):
    """A game on the group's shelf."""

    __tablename__ = "games"
    __table_args__ = (UniqueConstraint("group_id", "name_key"), _picture_index())

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    name: Mapped[str]
    name_key: Mapped[str]
    # How its next play is entered. Each result keeps its own.
    scoring: Mapped[Scoring] = mapped_column(String(16))
    is_expansion: Mapped[bool] = mapped_column(default=False, server_default=false())
    picture_id: Mapped[str | None] = mapped_column(ForeignKey("pictures.id"))
    # Its name in the file that brought it, by which a game with no plays is known after a rename.
    imported_as: Mapped[str | None]
    # None until the group switches its ratings off or on.
    wants_rating: Mapped[bool | None]

    # Its score sheet. The categories are None until it has had one, and empty for plain rounds.
    categories: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    target: Mapped[int | None]
    team_count: Mapped[int | None]

    @validates("name")
    def _keep_key(self, column: str, name: str) -> str:
        self.name_key = key_for(name, self.name_key)
        return name


class GameAlias(Base):
    """The name under which the app records a game. It outlasts a rename, and a merge moves it."""

    __tablename__ = "game_aliases"

    group_id: Mapped[str] = mapped_column(
        ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True
    )
    name_key: Mapped[str] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), index=True)

    game: Mapped[ShelvedGame] = relationship(lazy="joined")


class PlayerAlias(Base):
    """Which player a name in an imported file was said to be. A merge moves it."""

    __tablename__ = "player_aliases"

    group_id: Mapped[str] = mapped_column(
        ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True
    )
    name_key: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)


class Import(Record):
    """One file's plays. Deleting the row deletes its results."""

    __tablename__ = "imports"

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    # None from the command line.
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"))
    file_name: Mapped[str]
    made_at: Mapped[datetime] = mapped_column(default=now)
    # What it added besides plays, so that an undo can take away those that are still unused.
    new_player_ids: Mapped[list[str]] = mapped_column(JSON, default=list)
    new_game_ids: Mapped[list[str]] = mapped_column(JSON, default=list)
    new_season_ids: Mapped[list[str]] = mapped_column(JSON, default=list, server_default="[]")

    player: Mapped[Player | None] = relationship()


class Overlap(Base):
    """What an import's file held that the group had already. Imports by 0.1.0 have no such row."""

    __tablename__ = "import_overlaps"

    import_id: Mapped[str] = mapped_column(
        ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True
    )
    # Of plays and seasons.
    known_keys: Mapped[list[str]] = mapped_column(JSON)
    # By a play's key, the `PlayDetails` that it lacked and this import gave it.
    added_details: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class UndoneImport(Record):
    """An import that can be brought back, under the id that it had.

    Its rows are packed away here and not marked as gone, so no other query has to leave them out.
    """

    __tablename__ = "undone_imports"

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    file_name: Mapped[str]
    undone_at: Mapped[datetime] = mapped_column(default=now)
    # An `ImportSnapshot`, in MessagePack.
    snapshot: Mapped[bytes] = mapped_column(deferred=True)
    # For each player or game that has been merged away since, the id of the one that was kept.
    merged: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)


class UndonePhoto(Base):
    """Keeps the photo of an undone import's play for as long as the play can be brought back."""

    __tablename__ = "undone_photos"

    import_id: Mapped[str] = mapped_column(
        ForeignKey("undone_imports.id", ondelete="CASCADE"), primary_key=True
    )
    picture_id: Mapped[str] = mapped_column(ForeignKey("pictures.id"), primary_key=True, index=True)


class Result(Record):
    """A finished play."""

    __tablename__ = "results"
    __table_args__ = (
        Index(None, "group_id", "date", "number"),
        UniqueConstraint("group_id", "number"),
        UniqueConstraint("group_id", "import_key"),
        _picture_index(),
    )

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), index=True)
    evening_id: Mapped[str | None] = mapped_column(
        ForeignKey("evenings.id", ondelete="SET NULL"), index=True
    )
    date: Mapped[dt.date]
    # Counts the group's results as they are recorded, and so orders those of one date.
    number: Mapped[int]
    scoring: Mapped[Scoring] = mapped_column(String(16))
    # Whether a team's score is the sum of its players', or stands beside each of them.
    scores_per_player: Mapped[bool] = mapped_column(server_default=false())
    just_for_fun: Mapped[bool]
    note: Mapped[str]
    location: Mapped[str] = mapped_column(server_default="")
    minutes: Mapped[int | None]
    # Their names, one on each line.
    expansions: Mapped[str] = mapped_column(server_default="")
    picture_id: Mapped[str | None] = mapped_column(ForeignKey("pictures.id"))
    # On no side and with no points, so not one of the lines.
    moderator_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"), index=True)
    # False for a solo, just-for-fun or deleted play: the one test that standings make.
    counts: Mapped[bool]
    # A draw is a play, but not part of a win rate. A co-operative loss is.
    decided: Mapped[bool]
    recorded_at: Mapped[datetime] = mapped_column(default=now)
    recorded_by_id: Mapped[str | None] = mapped_column(
        ForeignKey("players.id", ondelete="SET NULL"), index=True
    )
    deleted_at: Mapped[datetime | None]
    import_id: Mapped[str | None] = mapped_column(
        ForeignKey("imports.id", ondelete="CASCADE"), index=True
    )
    # How a later import knows the play again.
    import_key: Mapped[str | None]

    game: Mapped[ShelvedGame] = relationship(lazy="joined")
    moderator: Mapped[Player | None] = relationship(foreign_keys=moderator_id, lazy="joined")
    recorded_by: Mapped[Player | None] = relationship(foreign_keys=recorded_by_id)
    lines: Mapped[list["ResultLine"]] = relationship(
        order_by="ResultLine.position", cascade="all, delete-orphan", lazy="selectin"
    )
    changes: Mapped[list["ResultChange"]] = relationship(
        order_by="ResultChange.number", cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def is_lost(self) -> bool:
        """A co-operative play in which the game beat everyone."""
        return self.decided and not any(line.won for line in self.lines)


class ResultLine(Base):
    """One player's part in a result: the game's own facts, and the points that follow from them."""

    __tablename__ = "result_lines"
    # Stored in the order of its key, a result's lines cost one look-up instead of one each.
    __table_args__ = ({"sqlite_with_rowid": False},)

    result_id: Mapped[str] = mapped_column(
        ForeignKey("results.id", ondelete="CASCADE"), primary_key=True
    )
    position: Mapped[int] = mapped_column(primary_key=True)
    # None for someone anonymous, who is an opponent but has no row in the standings.
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"), index=True)
    won: Mapped[bool]
    score: Mapped[float | None]
    place: Mapped[int | None]
    side: Mapped[str | None]
    role: Mapped[str | None]
    started: Mapped[bool] = mapped_column(server_default=false())
    points: Mapped[int]

    player: Mapped[Player | None] = relationship(lazy="joined")


class ResultChange(Base):
    """Who corrected a result, and how. Each side is a `Play` as JSON, or None while deleted."""

    __tablename__ = "result_changes"

    result_id: Mapped[str] = mapped_column(
        ForeignKey("results.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str | None] = mapped_column(
        ForeignKey("players.id", ondelete="SET NULL"), index=True
    )
    made_at: Mapped[datetime] = mapped_column(default=now)
    # Names the form that made it, so that the same form sent again is known.
    token: Mapped[str | None]
    before: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    after: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    player: Mapped[Player | None] = relationship(lazy="joined")


season_games = Table(
    "season_games",
    Base.metadata,
    Column("season_id", ForeignKey("seasons.id", ondelete="CASCADE"), primary_key=True),
    Column("game_id", ForeignKey("games.id"), primary_key=True, index=True),
)


class Season(Record):
    """A named range of dates, its first and last day included."""

    __tablename__ = "seasons"

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    first_day: Mapped[dt.date]
    last_day: Mapped[dt.date]
    ranking: Mapped[Ranking] = mapped_column(String(16))
    # Ranked by points per play, anyone with fewer plays has no rank.
    least_plays: Mapped[int]

    # With none, every game counts.
    games: Mapped[list[ShelvedGame]] = relationship(
        secondary=season_games, order_by=ShelvedGame.name_key
    )


def _optional_key(target: str) -> Mapped[str | None]:
    return mapped_column(ForeignKey(target, ondelete="CASCADE"), index=True)


class TableLink(Base):
    """A read-only link to one table. The all-time table's is `Group.share_key`."""

    __tablename__ = "table_links"

    key: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    made_at: Mapped[datetime] = mapped_column(default=now)
    # A year or a date.
    period: Mapped[str | None]
    # A link goes with what it names, and so never widens to a larger table.
    season_id: Mapped[str | None] = _optional_key("seasons.id")
    evening_id: Mapped[str | None] = _optional_key("evenings.id")
    game_id: Mapped[str | None] = _optional_key("games.id")
    # For a game's ratings, in place of all the above.
    rated_game_id: Mapped[str | None] = _optional_key("games.id")

    group: Mapped[Group] = relationship()
