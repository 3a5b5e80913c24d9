"""Uploads that wait for their preview, in the database so that any process can finish them."""

from datetime import timedelta

import msgspec
from flask_babel import gettext as _
from sqlalchemy import delete, select

from partynight.core.clock import now
from partynight.core.db import db
from partynight.core.refusal import Refusal
from partynight.decks.importing import Brought
from partynight.decks.models import Deck, Upload

LIFETIME = timedelta(hours=1)
# They don't count towards the group's quota, so there must not be many.
MOST_WAITING = 10


class UploadGone(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This upload was used or has expired. Choose the file again."))


def hold(group_id: str, brought: Brought) -> Upload:
    """Call inside `writing`."""
    waiting = select(Upload.id).filter_by(group_id=group_id).where(Upload.content.is_not(None))
    oldest = waiting.order_by(Upload.expires_at.desc()).offset(MOST_WAITING - 1)
    db.session.execute(delete(Upload).where(Upload.id.in_(oldest)))
    content = msgspec.msgpack.encode(brought)
    upload = Upload(group_id=group_id, content=content, expires_at=now() + LIFETIME)
    db.session.add(upload)
    return upload


def upload_in(group_id: str, upload_id: str) -> Upload:
    query = select(Upload).filter_by(group_id=group_id, id=upload_id)
    if upload := db.session.scalar(query.where(Upload.expires_at > now())):
        return upload
    raise UploadGone


def content_of(upload: Upload) -> Brought:
    if upload.content is None:
        raise UploadGone
    return msgspec.msgpack.decode(upload.content, type=Brought)


def spend(upload: Upload, deck: Deck) -> None:
    upload.content, upload.deck_id = None, deck.id
