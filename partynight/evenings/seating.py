"""Opening an evening, and who sits where. Call these inside `writing`."""

from flask_babel import gettext as _
from sqlalchemy import ColumnElement, select

from partynight.common.clock import now
from partynight.common.limits import SEATS
from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.evenings.codes import pair_tv, unused_code
from partynight.evenings.models import Evening, Seat
from partynight.groups.models import Player


def has_had_a_seat() -> ColumnElement[bool]:
    """True of the players who come to evenings, unlike most of those that an import brings."""
    return select(Seat.id).where(Seat.player_id == Player.id).exists()


def open_evenings(group_id: str) -> list[Evening]:
    query = select(Evening).filter_by(group_id=group_id, ended=False).order_by(Evening.opened_at)
    return list(db.session.scalars(query.where(Evening.closes_at > now())))


def evening_of(player: Player) -> Evening | None:
    """The open evening where they sit, or else the group's newest."""
    evenings = reversed(open_evenings(player.group_id))
    return max(evenings, key=lambda evening: evening.seat_of(player) is not None, default=None)


def open_evening(host: Player) -> Evening:
    """Open an evening, or return the one that they already host, so a resent form is harmless."""
    for evening in open_evenings(host.group_id):
        if evening.host is host:
            return evening
    evening = Evening(
        group=host.group,
        date=host.group.today(),
        host=host,
        code=unused_code(),
        tv_key=unused_code(),
    )
    db.session.add(evening)
    db.session.flush()
    pair_tv(evening)
    take_seat(evening, host, has_phone=True)
    return evening


def take_seat(evening: Evening, player: Player, *, has_phone: bool) -> Seat:
    if seat := evening.seat_of(player):
        # A stale tick must not take a phone away: its secrets would show on someone else's.
        seat.has_phone = seat.has_phone or has_phone
        return seat
    if len(evening.seats) >= SEATS:
        raise Refusal(_("This evening is full: the limit is %(limit)d seats.", limit=SEATS))
    seat = Seat(player=player, has_phone=has_phone, position=len(evening.all_seats))
    evening.all_seats.append(seat)
    db.session.flush()
    return seat


def move_seat(evening: Evening, seat: Seat, place: int) -> None:
    """Put the seat at this place in the order. Moving by one would make a double tap move two."""
    order = [other for other in evening.seats if other is not seat]
    order.insert(max(0, min(place, len(order))), seat)
    for position, each in enumerate(order):
        each.position = position
