import datetime as dt
from datetime import datetime, timedelta

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from partynight.common.clock import now
from partynight.db.base import Record
from partynight.groups.models import Group, Player

IDLE_LIMIT = timedelta(hours=12)
# How long after its host ends an evening the TV goes on showing who was there.
FINALE_LASTS = timedelta(minutes=10)


class Evening(Record):
    __tablename__ = "evenings"

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    # Fixed at the start, in the group's zone, so that games past midnight stay with it.
    date: Mapped[dt.date]
    code: Mapped[str] = mapped_column(unique=True)
    tv_key: Mapped[str] = mapped_column(unique=True)
    host_id: Mapped[str] = mapped_column(ForeignKey("players.id"))
    host_changed_at: Mapped[datetime | None]
    # Someone who has asked to be the host, and when that succeeds unless it is refused.
    successor_id: Mapped[str | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"))
    succession_at: Mapped[datetime | None]
    opened_at: Mapped[datetime] = mapped_column(default=now)
    # Pushed back by everything that happens, so an idle evening closes with no scheduler.
    closes_at: Mapped[datetime] = mapped_column(default=lambda: now() + IDLE_LIMIT)
    # By the host. The time alone would open it again if the clock were set back.
    ended: Mapped[bool] = mapped_column(default=False, server_default=false())

    group: Mapped[Group] = relationship()
    host: Mapped[Player] = relationship(foreign_keys=host_id)
    successor: Mapped[Player | None] = relationship(foreign_keys=successor_id)
    all_seats: Mapped[list["Seat"]] = relationship(order_by="Seat.position", passive_deletes=True)

    @property
    def is_open(self) -> bool:
        return not self.ended and now() < self.closes_at

    @property
    def seats(self) -> list["Seat"]:
        """Who is here now, in table order."""
        present = (seat for seat in self.all_seats if not seat.gone)
        return sorted(present, key=lambda seat: seat.position)

    def seat_of(self, player: Player) -> "Seat | None":
        return next((seat for seat in self.seats if seat.player is player), None)

    def drop_succession(self) -> None:
        self.successor = self.succession_at = None

    def keep_open(self) -> None:
        self.closes_at, self.ended = now() + IDLE_LIMIT, False


class Seat(Record):
    """A player's place in an evening. It outlasts their leaving, because matches name it."""

    __tablename__ = "seats"

    evening_id: Mapped[str] = mapped_column(
        ForeignKey("evenings.id", ondelete="CASCADE"), index=True
    )
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    position: Mapped[int]
    playing: Mapped[bool] = mapped_column(default=True)
    has_phone: Mapped[bool]
    gone: Mapped[bool] = mapped_column(default=False)
    # A guest's phone gets the lobby's shelf only on request, so that joining stays light.
    sees_shelf: Mapped[bool] = mapped_column(default=False, server_default=false())
    # The key of the game that they would like to play, until it starts.
    wish: Mapped[str | None]

    player: Mapped[Player] = relationship(lazy="joined")
