"""One string names any picture: "bundled:giraffe", or a stored picture's id.

Cards and roles carry it through the rules, which never look inside.
"""

from flask import request, url_for

from partynight.pictures.icons import icon_names
from partynight.web.rewording import current_rewording

_BUNDLED = "bundled:"


def bundled_reference(name: str) -> str:
    return _BUNDLED + name


def bundled_name(reference: str) -> str:
    return reference.removeprefix(_BUNDLED)


def is_stored(reference: str) -> bool:
    return not reference.startswith(_BUNDLED)


def is_icon(reference: str) -> bool:
    return bundled_name(reference) in icon_names()


def picture_url(reference: str, small: bool = False) -> str:
    if not is_stored(reference):
        return bundled_url(bundled_name(reference))
    if request.blueprint == "tv":
        # The TV has no log-in, so it fetches through its key.
        key = (request.view_args or {})["key"]
        return url_for("tv.picture", key=key, picture_id=reference)
    endpoint = "groups.thumbnail" if small else "groups.picture"
    return url_for(endpoint, picture_id=reference)


def bundled_url(name: str) -> str:
    if rewording := current_rewording():
        name = rewording.pictures.get(name, name)
    return url_for("pictures.bundled", name=name)
