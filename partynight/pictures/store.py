"""Keeping and freeing a group's pictures. Call these inside `writing`."""

import hashlib

from flask_babel import gettext as _
from sqlalchemy import delete, exists, func, select

from partynight.core.db import Base, db
from partynight.core.limits import MB
from partynight.core.refusal import Refusal
from partynight.core.settings import settings
from partynight.formats.pictures import Converted
from partynight.pictures.models import Picture


def store_picture(group_id: str, converted: Converted) -> Picture:
    """Point a foreign key at the result in the same transaction, or it will be freed."""
    digest = hashlib.sha256(converted.webp).hexdigest()
    if known := db.session.scalar(select(Picture).filter_by(group_id=group_id, digest=digest)):
        return known
    size = len(converted.webp) + len(converted.thumbnail)
    _check_quota(group_id, size)
    picture = Picture(
        group_id=group_id,
        digest=digest,
        width=converted.width,
        height=converted.height,
        size=size,
        thumbnail=converted.thumbnail,
        image=converted.webp,
    )
    db.session.add(picture)
    db.session.flush()
    return picture


def free_unused_pictures(group_id: str) -> None:
    """The schema says who can hold a picture, so a new kind of holder needs no change here."""
    db.session.flush()
    unheld = [
        ~exists().where(key.parent == Picture.id)
        for table in Base.metadata.tables.values()
        for key in table.foreign_keys
        if key.column.table is Picture.__table__
    ]
    db.session.execute(delete(Picture).where(Picture.group_id == group_id, *unheld))


def _check_quota(group_id: str, extra: int) -> None:
    used = db.session.scalar(select(func.sum(Picture.size)).filter_by(group_id=group_id)) or 0
    quota = settings().picture_quota_mb
    if used + extra > quota * MB:
        raise Refusal(
            _(
                "This group's pictures have reached the limit of %(size)d MB. "
                "Delete some cards to make room.",
                size=quota,
            )
        )
