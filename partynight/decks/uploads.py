"""Files from a form. Read them before `writing`: converting and parsing are slow."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request
from flask_babel import gettext as _
from werkzeug.datastructures import FileStorage

from partynight.core.refusal import Refusal
from partynight.formats.messages import Message, Unreadable
from partynight.formats.pictures import ENDINGS, Converted, convert

# For a file input's `accept`. Desktop pickers don't count HEIC as an image.
PICTURE_TYPES = ",".join(("image/*", *ENDINGS))


def picture_from(upload: FileStorage | None) -> Converted | None:
    """None if no file was chosen, and a refusal if it is no usable picture."""
    if not upload:
        return None
    with refusing_unreadable():
        return convert(upload.read())


def chosen_files(field: str) -> list[FileStorage]:
    """A browser sends one nameless file when none was chosen."""
    return [upload for upload in request.files.getlist(field) if upload]


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Refusal(translated(error.message)) from error


def translated(message: Message) -> str:
    return message.translate(_)
