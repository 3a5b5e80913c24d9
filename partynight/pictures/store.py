"""Keeping and freeing a group's pictures. Call these inside `writing`."""

import hashlib
from collections.abc import Sequence

from flask_babel import gettext as _
from sqlalchemy import delete, exists, func, select

from partynight.common.limits import MB
from partynight.common.refusal import Refusal
from partynight.db.base import Base, db
from partynight.files.pictures import Converted, as_thumbnail
from partynight.pictures.models import Picture
from partynight.settings import settings


def store_picture(group_id: str, converted: Converted) -> Picture:
    """Store a picture. Point a foreign key at it in the same transaction, or it will be freed."""
    return store_pictures(group_id, [converted])[0]


def store_drawing(group_id: str, converted: Converted) -> Picture:
    """Store a drawing that a game is waiting for. Past the quota, only its thumbnail is kept."""
    try:
        return store_picture(group_id, converted)
    except Refusal:
        return store_pictures(group_id, [as_thumbnail(converted)], within_quota=False)[0]


def store_pictures(
    group_id: str, batch: Sequence[Converted], *, within_quota: bool = True
) -> list[Picture]:
    """Store all of them, or none if they would pass the group's quota."""
    digests = [hashlib.sha256(converted.webp).hexdigest() for converted in batch]
    query = select(Picture).filter_by(group_id=group_id).where(Picture.digest.in_(digests))
    known = {picture.digest: picture for picture in db.session.scalars(query)}
    new = {
        digest: new_picture(group_id, digest, converted)
        for digest, converted in zip(digests, batch, strict=True)
        if digest not in known
    }
    if new:
        if within_quota:
            check_quota(group_id, sum(picture.size for picture in new.values()))
        db.session.add_all(new.values())
        db.session.flush()
    return [known.get(digest) or new[digest] for digest in digests]


def free_unused_pictures(group_id: str) -> None:
    """Delete the group's pictures that no foreign key in the schema points at."""
    db.session.flush()
    unheld = [
        ~exists().where(key.parent == Picture.id)
        for table in Base.metadata.tables.values()
        for key in table.foreign_keys
        if key.column.table is Picture.__table__
    ]
    db.session.execute(delete(Picture).where(Picture.group_id == group_id, *unheld))


def new_picture(group_id: str, digest: str, converted: Converted) -> Picture:
    return Picture(
        group_id=group_id,
        digest=digest,
        width=converted.width,
        height=converted.height,
        size=len(converted.webp) + len(converted.thumbnail),
        thumbnail=converted.thumbnail,
        image=converted.webp,
    )


def check_quota(group_id: str, extra: int) -> None:
    used = db.session.scalar(select(func.sum(Picture.size)).filter_by(group_id=group_id)) or 0
    quota = settings().picture_quota_mb
    if used + extra > quota * MB:
        raise Refusal(
            _(
                "This group's pictures have reached the limit of %(size)d MB. "
                "Delete some cards or photos to make room.",
                size=quota,
            )
        )
