"""A group's seasons."""

from flask import abort
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from partynight.core.db import db
from partynight.core.text import fold
from partynight.scores.models import Season


def seasons_of(group_id: str) -> list[Season]:
    """The latest first."""
    query = select(Season).filter_by(group_id=group_id).options(selectinload(Season.games))
    return list(db.session.scalars(query.order_by(Season.last_day.desc(), Season.name)))


def season_in(group_id: str, season_id: str) -> Season:
    query = select(Season).filter_by(group_id=group_id, id=fold(season_id))
    return db.session.scalar(query) or abort(404)
