from datetime import date, datetime
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from sqlalchemy import ForeignKey, String, UniqueConstraint, event, false, select
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from partynight.accounts.models import Account
from partynight.common.clock import now
from partynight.db.base import Record, db
from partynight.db.names import key_for
from partynight.db.writes import also_changes

# The device that plays an evening's sound. The phone is the host's.
Speaker = Literal["tv", "phone", "none"]


class Group(Record):
    __tablename__ = "groups"

    name: Mapped[str]
    time_zone: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    # The key in the read-only link to the standings, or None while there is no link.
    share_key: Mapped[str | None] = mapped_column(unique=True, index=True)
    # The key in its TV's address. One evening has it too, and hands it on to the next.
    tv_key: Mapped[str | None]
    # None until a host has been asked.
    speaker: Mapped[Speaker | None] = mapped_column(String(16))
    # Who last answered, and in which browser. It is no foreign key: any other host is asked again.
    speaker_host_id: Mapped[str | None]
    speaker_browser: Mapped[str | None]

    players: Mapped[list["Player"]] = relationship(
        back_populates="group", order_by="Player.name_key", passive_deletes=True
    )

    @property
    def owner(self) -> "Player":
        return db.session.scalars(select(Player).filter_by(group_id=self.id, is_owner=True)).one()

    def first_players(self, how_many: int) -> list["Player"]:
        query = select(Player).filter_by(group_id=self.id).order_by(Player.name_key)
        return list(db.session.scalars(query.limit(how_many)))

    def today(self) -> date:
        return self.day_of(now())

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()


class Player(Record):
    """A person in one group, and what results point to. With an account, they are a member."""

    __tablename__ = "players"
    __table_args__ = (
        UniqueConstraint("group_id", "name_key"),
        UniqueConstraint("account_id", "group_id"),
    )

    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    account_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id", ondelete="SET NULL"))
    name: Mapped[str]
    name_key: Mapped[str]
    colour: Mapped[int]
    picture: Mapped[str]
    is_owner: Mapped[bool] = mapped_column(default=False)
    # One of common/levels.py, or None if nobody has set it.
    level: Mapped[int | None]
    # Left out of pickers, with their history kept.
    retired: Mapped[bool] = mapped_column(default=False, server_default=false())
    # The account that they had when the owner removed them.
    removed_account_id: Mapped[str | None] = mapped_column(
        ForeignKey("accounts.id", ondelete="SET NULL")
    )

    group: Mapped[Group] = relationship(back_populates="players")
    account: Mapped[Account | None] = relationship(foreign_keys=account_id)

    @property
    def is_removed(self) -> bool:
        return self.removed_account_id is not None and self.account_id is None

    @validates("name")
    def _keep_key(self, column: str, name: str) -> str:
        self.name_key = key_for(name, self.name_key)
        return name


@event.listens_for(Account.login_key, "set")
def _log_out_of_stages(account: Account, *change: object) -> None:
    """Mark the account's groups as changed, since snapshots know members by log-in key."""
    query = select(Player.group_id).filter_by(account_id=account.id).order_by(Player.group_id)
    for group_id in db.session.scalars(query).all() if account.id else ():
        also_changes(group_id)


@cache
def known_zones() -> tuple[str, ...]:
    """The time zones' names. It is cached, since finding them reads hundreds of files."""
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))
