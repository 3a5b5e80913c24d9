"""Who may do what in an evening."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from flask import abort
from flask_babel import gettext as _
from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import aliased

from partynight.accounts.login import require_login_key
from partynight.accounts.models import Account
from partynight.common.clock import now
from partynight.common.refusal import NotAllowed, Refusal
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.engine.protocol import SeatId
from partynight.evenings.match_models import Match
from partynight.evenings.matches import MovedOn
from partynight.evenings.models import IDLE_LIMIT, Evening, Seat
from partynight.evenings.snapshot_cache import snapshot_at
from partynight.groups.access import member
from partynight.groups.models import Player

# A move renews the evening no more often than this, which saves most of them a row.
RENEWAL = timedelta(minutes=1)

_EVERY = aliased(Match)
_LATEST_NUMBER = select(func.max(_EVERY.number)).where(_EVERY.evening_id == bindparam("id"))
# Built once, since every move runs it.
_SEATED = (
    select(Evening, Match, Seat.id)
    .join(Evening.all_seats)
    .join(Seat.player)
    .join(Player.account)
    .join(Match, Match.evening_id == Evening.id)
    .where(Evening.id == bindparam("id"), Account.login_key == bindparam("key"), ~Seat.gone)
    .where(Match.number == _LATEST_NUMBER.scalar_subquery())
)


def visit(evening_id: str) -> tuple[Evening, Player]:
    """The evening and the visitor's player in its group, or a 404."""
    evening = db.get_or_404(Evening, evening_id)
    return evening, member(evening.group_id)


@contextmanager
def changing_evening(evening_id: str) -> Iterator[tuple[Evening, Player]]:
    """Write to an open evening as a member of its group."""
    evening = visit(evening_id)[0]
    with writing(evening.group_id):
        evening, me = visit(evening_id)
        require_open(evening)
        evening.keep_open()
        yield evening, me


@contextmanager
def moving(group_id: str, evening_id: str) -> Iterator[tuple[Match, SeatId]]:
    """Write to an open evening's latest match from one's seat. The caller has found a member."""
    # Or all the polls would wake only to queue for the first one's reading.
    with writing(group_id, minor=True, before_waking=partial(snapshot_at, evening_id)):
        found = db.session.execute(_SEATED, {"id": evening_id, "key": require_login_key()}).first()
        if found is None:
            # The long way round finds the right refusal.
            evening, me = visit(evening_id)
            require_open(evening)
            my_seat(evening, me)
            raise MovedOn
        evening, match, seat_id = found
        require_open(evening)
        yield match, seat_id
        if evening.closes_at < now() + IDLE_LIMIT - RENEWAL:
            evening.keep_open()


@contextmanager
def hosting(evening_id: str) -> Iterator[Evening]:
    """Write to an open evening as its host."""
    with changing_evening(evening_id) as (evening, me):
        require_host(evening, me)
        yield evening


def require_open(evening: Evening) -> None:
    if not evening.is_open:
        raise Refusal(_("This evening is over. Reopen it, or start a new one."))


def require_host(evening: Evening, me: Player) -> None:
    if me is not evening.host:
        raise NotAllowed(_("Only the host, %(name)s, can do that.", name=evening.host.name))


def my_seat(evening: Evening, me: Player) -> Seat:
    if seat := evening.seat_of(me):
        return seat
    raise NotAllowed(_("You haven't joined this evening yet. Tap “Take a seat” first."))


def seat_in(evening: Evening, seat_id: str) -> Seat:
    return next((seat for seat in evening.all_seats if seat.id == seat_id), None) or abort(404)
