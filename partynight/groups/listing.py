"""A list of players or games that stays small, by pages and a search, however many a group has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from flask import request
from msgspec import Struct
from sqlalchemy import ColumnElement, and_, func, select, true
from sqlalchemy.orm import InstrumentedAttribute

from partynight.common.limits import GAME_NAME_LENGTH
from partynight.common.paging import Paging
from partynight.common.spelling import search_pattern
from partynight.common.text import tidy
from partynight.db.base import db
from partynight.groups.models import Player
from partynight.web.languages import by_name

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
    is_first = first if first is not None and paging.last > 1 else true()
    # No database knows the reader's alphabet, so the names are sorted here.
    names = by_name(db.session.execute(select(Player.id, Player.name, is_first).where(found)))
    names.sort(key=lambda row: not row[2])
    ids = [row.id for row in names[paging.span.start : paging.span.stop]]
    players = {
        each.id: each for each in db.session.scalars(select(Player).where(Player.id.in_(ids)))
    }
    return Listing([players[each] for each in ids if each in players], paging, search)


def search_text() -> str:
    return tidy(request.args.get("q", "")[:GAME_NAME_LENGTH])


def name_contains(name_key: InstrumentedAttribute[str], text: str) -> ColumnElement[bool]:
    return name_key.regexp_match(search_pattern(text)) if text else true()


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
