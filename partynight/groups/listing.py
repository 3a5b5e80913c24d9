"""A list of players or games that stays small, by pages and a search, however many a group has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from flask import request
from msgspec import Struct
from sqlalchemy import ColumnElement, and_, func, or_, select
from sqlalchemy.orm import InstrumentedAttribute

from partynight.common.limits import GAME_NAME_LENGTH
from partynight.common.paging import Paging
from partynight.common.text import fold, fold_case, tidy
from partynight.db.base import db
from partynight.groups.models import Player

Row = TypeVar("Row")

PAGE_SIZE = 100


class Listing(Struct, Generic[Row], frozen=True):
    rows: Sequence[Row]
    paging: Paging
    search: str

    @property
    def is_partial(self) -> bool:
        return bool(self.search) or self.paging.last > 1


def list_players(
    group_id: str, *conditions: ColumnElement[bool], first: ColumnElement[bool] | None = None
) -> Listing[Player]:
    """The page of players that the request's `q` and `page` ask for.

    If there are several pages, those who match `first` come before the rest.
    """
    found, paging, search = find_by_name(
        partial(name_contains, Player.name_key), Player.group_id == group_id, *conditions
    )
    query = select(Player).where(found)
    if first is not None and paging.last > 1:
        query = query.order_by(first.desc())
    page = query.order_by(Player.name_key).slice(paging.span.start, paging.span.stop)
    return Listing(db.session.scalars(page).all(), paging, search)


def search_text() -> str:
    return tidy(request.args.get("q", "")[:GAME_NAME_LENGTH])


def name_contains(name_key: InstrumentedAttribute[str], text: str) -> ColumnElement[bool]:
    return or_(*(name_key.contains(key, autoescape=True) for key in (fold(text), fold_case(text))))


def find_by_name(
    named: Callable[[str], ColumnElement[bool]],
    *conditions: ColumnElement[bool],
    size: int = PAGE_SIZE,
) -> tuple[ColumnElement[bool], Paging, str]:
    """The condition that the request's `q` sets, the `page` that it asks for, and the search."""
    search = search_text()
    found = and_(*conditions, named(search))
    total = db.session.scalar(select(func.count()).where(found)) or 0
    return found, Paging.of(total, request.args.get("page", 1, type=int), size), search
