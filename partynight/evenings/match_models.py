from datetime import datetime
from typing import Literal

from sqlalchemy import JSON, ForeignKey, String, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from partynight.accounts.models import Account
from partynight.common.clock import now
from partynight.db.base import Base, Record
from partynight.engine.game import Fields
from partynight.evenings.models import Evening
from partynight.groups.models import Player
from partynight.scores.models import Result

# A finish can be undone until the next match starts, which makes it past.
MatchStatus = Literal["running", "finished", "past", "abandoned"]
# The owner reverses a claim, and the claimant disowns one.
ClaimStatus = Literal["waiting", "granted", "refused", "reversed", "disowned"]


class Match(Record):
    """One play of a game that the app runs."""

    __tablename__ = "matches"
    __table_args__ = (UniqueConstraint("evening_id", "number"),)

    evening_id: Mapped[str] = mapped_column(ForeignKey("evenings.id", ondelete="CASCADE"))
    number: Mapped[int]
    game: Mapped[str]
    options: Mapped[Fields] = mapped_column(JSON)
    state: Mapped[bytes]
    # A `Schedule` from moments.py, as JSON.
    moments: Mapped[bytes | None]
    status: Mapped[MatchStatus] = mapped_column(String(16))
    # False once the host has gone back to the lobby.
    on_stage: Mapped[bool] = mapped_column(default=True)
    result_id: Mapped[str | None] = mapped_column(
        ForeignKey("results.id", ondelete="SET NULL"), index=True
    )
    started_at: Mapped[datetime] = mapped_column(default=now)

    evening: Mapped[Evening] = relationship()
    result: Mapped[Result | None] = relationship()
    pictures: Mapped[list["MatchPicture"]] = relationship(cascade="all, delete-orphan")


class Sketch(Base):
    """The strokes of a drawing, kept while its match is on the stage. They are only added to."""

    __tablename__ = "sketches"

    match_id: Mapped[str] = mapped_column(
        ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True
    )
    name: Mapped[str] = mapped_column(primary_key=True)
    strokes: Mapped[bytes]


class MatchPicture(Base):
    """Keeps a picture that a match's state names, whatever happens to its deck."""

    __tablename__ = "match_pictures"

    match_id: Mapped[str] = mapped_column(
        ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True
    )
    picture_id: Mapped[str] = mapped_column(ForeignKey("pictures.id"), primary_key=True, index=True)


class LoggedMove(Base):
    """A move that release 0.1.0 logged. Nothing writes or reads these now.

    They stay in the database and its backups until their match is deleted.
    """

    __tablename__ = "moves"

    id: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[str] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), index=True)
    # None for the clock, and for a change at the table.
    seat_id: Mapped[str | None] = mapped_column(String(16))
    name: Mapped[str]
    targets: Mapped[list[str]] = mapped_column(JSON)
    made_at: Mapped[datetime] = mapped_column(default=now)


class SeenCard(Base):
    """How often a group has had a card, so that it meets all the others before it again."""

    __tablename__ = "seen_cards"

    group_id: Mapped[str] = mapped_column(
        ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True
    )
    card_key: Mapped[str] = mapped_column(primary_key=True)
    times: Mapped[int]


class Claim(Record):
    """Someone on a new device says that they are one of the group's players."""

    __tablename__ = "claims"

    # Where it was made known first: where the player sits, or else where they are joining.
    evening_id: Mapped[str] = mapped_column(
        ForeignKey("evenings.id", ondelete="CASCADE"), index=True
    )
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"))
    previous_account_id: Mapped[str | None] = mapped_column(
        ForeignKey("accounts.id", ondelete="SET NULL")
    )
    status: Mapped[ClaimStatus] = mapped_column(String(16))
    # The ids of the players who have said that it is true.
    vouchers: Mapped[list[str]] = mapped_column(JSON, default=list)
    # The player has a password, so the owner has to agree too.
    forgot_password: Mapped[bool] = mapped_column(default=False, server_default=false())
    changed_at: Mapped[datetime] = mapped_column(default=now)

    evening: Mapped[Evening] = relationship()
    player: Mapped[Player] = relationship()
    account: Mapped[Account] = relationship(foreign_keys=account_id)
    previous_account: Mapped[Account | None] = relationship(foreign_keys=previous_account_id)
