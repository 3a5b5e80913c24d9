from datetime import date, datetime

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from partynight.core.clock import now
from partynight.core.db import Base, Record
from partynight.groups.models import Player


class Game(Record):
    """A game on the group's shelf."""

    __tablename__ = "games"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    name: Mapped[str]
    name_key: Mapped[str]


class Result(Record):
    """A finished play."""

    __tablename__ = "results"
    __table_args__ = (Index(None, "group_id", "date"),)

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), index=True)
    evening_id: Mapped[str | None] = mapped_column(
        ForeignKey("evenings.id", ondelete="SET NULL"), index=True
    )
    date: Mapped[date]
    # A solo play stays in the history and out of the standings.
    counts: Mapped[bool]
    # A draw is a play, but not part of a win rate.
    has_winner: Mapped[bool]
    recorded_at: Mapped[datetime] = mapped_column(default=now)

    game: Mapped[Game] = relationship(lazy="joined")
    lines: Mapped[list["ResultLine"]] = relationship(
        order_by="ResultLine.position", cascade="all, delete-orphan", lazy="selectin"
    )


class ResultLine(Base):
    """One player's part in a result: the game's own facts, and the points that follow from them."""

    __tablename__ = "result_lines"

    result_id: Mapped[str] = mapped_column(
        ForeignKey("results.id", ondelete="CASCADE"), primary_key=True
    )
    position: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    won: Mapped[bool]
    score: Mapped[float | None]
    place: Mapped[int | None]
    side: Mapped[str | None]
    role: Mapped[str | None]
    points: Mapped[int]

    player: Mapped[Player] = relationship(lazy="joined")
