"""One-colour art for roles and scenes, known by names such as "game-icons:owl".

A wheel has only those whose whole name is written in the source, so never build one from parts.
They are no choice for a card or a player, which a later release would have to keep.
"""

from functools import cache
from zipfile import ZipFile

from partynight.web.assets import STATIC

PREFIX = "game-icons:"
# As an image, an icon is gold on night blue, which shows on any page. `#figure` is its shape alone.
_TILE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-54 -54 620 620" color="#ffe2a0">'
    '<rect x="-54" y="-54" width="620" height="620" rx="110" fill="#27357a"/>'
    '<g id="figure">{}</g></svg>'
)


@cache
def icon_names() -> frozenset[str]:
    return frozenset(PREFIX + name for name in _archive().namelist())


def icon_svg(name: str) -> bytes:
    return _TILE.format(_archive().read(name.removeprefix(PREFIX)).decode()).encode()


@cache
def _archive() -> ZipFile:
    return ZipFile(STATIC / "vendor" / "game-icons" / "icons.zip")
