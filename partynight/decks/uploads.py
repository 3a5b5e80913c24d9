"""Files from a form. Read them before `writing`: converting and parsing are slow."""

from flask import request
from werkzeug.datastructures import FileStorage

from partynight.formats.pictures import ENDINGS, Converted, convert
from partynight.groups.uploads import refusing_unreadable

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
