"""An archive is a zip of `group.json` and a folder of the pictures that its rows show."""

from collections.abc import Iterable, Mapping
from itertools import chain

import msgspec

from partynight.backups.archives.records import VERSION, Archive, MatchRow, Versioned, WholeArchive
from partynight.common.limits import ARCHIVE_BYTES, DECK_CARDS, MB
from partynight.common.marking import N_
from partynight.engine.registry import games_by_key
from partynight.files.messages import Message, Unreadable
from partynight.files.pictures import Converted, convert_files
from partynight.files.zips import Zip, decode_manifest, write_zip
from partynight.pictures.references import is_stored

MANIFEST = "group.json"
MOST_PICTURES = 2 * DECK_CARDS
# Counted as commas, which bounds what is built before anything else can be counted.
MOST_VALUES = 10_000_000


TOO_LARGE = Message(
    N_(
        "This group is too large for an archive, which holds %(size)s MB, %(pictures)s pictures "
        "and about 200,000 plays. Download it without the decks, or use the command “partynight "
        "backup”, which has no limit."
    ),
    {"size": ARCHIVE_BYTES // MB, "pictures": MOST_PICTURES},
)
_FOREIGN = N_(
    "This file is not a group's archive. The group's owner can download one in the group's "
    "settings."
)
_NEWER = N_("This archive comes from a newer partynight. Update partynight to open it.")
_DAMAGED = N_("This archive is damaged, so nothing was restored. Download it again. (%(detail)s)")


class Damaged(Unreadable):
    """A broken archive. The detail names things as the file does, for whoever looks into it."""

    def __init__(self, detail: str) -> None:
        super().__init__(Message(_DAMAGED, {"detail": detail[:200]}))


def pack(archive: Archive, pictures: Mapping[str, bytes]) -> bytes:
    manifest = msgspec.json.encode(archive)
    by_path = {_picture_path(picture_id): webp for picture_id, webp in pictures.items()}
    data = write_zip(MANIFEST, manifest, by_path)
    unpacked = len(manifest) + sum(map(len, pictures.values()))
    if max(len(data), unpacked) > ARCHIVE_BYTES or manifest.count(b",") > MOST_VALUES:
        raise Unreadable(TOO_LARGE)
    return data


class ArchiveZip:
    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"PK"):
            raise Unreadable(Message(_FOREIGN))
        self._zip = Zip(data)
        self._manifest = self._zip.find(MANIFEST) or ""
        if not self._manifest:
            raise Unreadable(Message(_FOREIGN))
        self._folder = self._manifest.removesuffix(MANIFEST)

    def records(self) -> Archive:
        data = self._zip.read(self._manifest)
        # The version comes first, since a newer one may have changed all the rest.
        if decode_manifest(data, Versioned, _DAMAGED).version > VERSION:
            raise Unreadable(Message(_NEWER))
        if data.count(b",") > MOST_VALUES:
            raise Unreadable(TOO_LARGE)
        return decode_manifest(data, WholeArchive, _DAMAGED)

    def has_picture(self, picture_id: str) -> bool:
        return self._folder + _picture_path(picture_id) in self._zip.sizes

    def pictures(self, ids: Iterable[str]) -> dict[str, Converted]:
        """Decode these pictures as uploads are. One that partynight wrote keeps its bytes."""
        wanted = {self._folder + _picture_path(each): each for each in sorted(ids)}
        if missing := wanted.keys() - self._zip.sizes.keys():
            raise Damaged(f"{min(missing)} is missing")
        pictures = {}
        for path, picture in convert_files(self._zip, wanted).items():
            if isinstance(picture, Message):
                raise Damaged(f"{path} is not a picture")
            pictures[wanted[path]] = picture
        return pictures


def _picture_path(picture_id: str) -> str:
    return f"pictures/{picture_id}.webp"


def story_pictures(match: MatchRow) -> set[str]:
    """The ids of the stored pictures that its story shows."""
    if match.result_id is None:
        return set()
    game = games_by_key()[match.game]
    return set(filter(is_stored, game.story_pictures(game.decode(bytes(match.state)))))


def drawings_of(match: MatchRow) -> set[str]:
    """The pictures on its players' own cards. An older archive has only those that were played."""
    game = games_by_key()[match.game]
    cards = game.made_cards(game.decode(bytes(match.state)))
    return {card.picture for card in cards if card.picture}


def pictures_in(archive: Archive) -> set[str]:
    """The pictures that an archive's rows show.

    The group has others: a running match holds drawings that nobody may see yet.
    """
    rows = chain(archive.cards, archive.games, archive.results, *archive.game_tables().values())
    on_rows = (getattr(row, "picture_id", None) for row in rows)
    return set(filter(None, on_rows)).union(*map(story_pictures, archive.matches))
