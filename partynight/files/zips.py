"""Zips, opened only once they are known to be safe to unpack."""

import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from partynight.common.limits import ARCHIVE_BYTES, DECK_CARDS, MB
from partynight.common.marking import N_
from partynight.files.messages import Message, Unreadable

Shape = TypeVar("Shape")

# A full deck, the shadow that macOS adds for each file, and some folders.
_ENTRIES = 3 * DECK_CARDS
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_ESCAPES = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.(?!\.?/)|(thumbs\.db|desktop\.ini)$)|/$", re.IGNORECASE)

_TOO_LARGE = Message(
    N_("This zip is larger than %(limit)s MB, packed or unpacked. Split it into smaller ones."),
    {"limit": ARCHIVE_BYTES // MB},
)
_TOO_MANY = Message(
    N_("This zip has too many files: a deck holds at most %(limit)s cards. Split it up."),
    {"limit": DECK_CARDS},
)
_UNSAFE = N_("The name “%(name)s” points outside this zip, which is unsafe. Zip the files again.")
_LOCKED = N_("This zip needs a password. Zip the files again without one.")
_PACKING = N_("This zip is packed in an unusual way. Zip the files again with standard settings.")
_DAMAGED = N_("This file is damaged or incomplete. Copy it again from the original.")


class Zip:
    """A checked zip. `sizes` has the true size of each file, by its name."""

    def __init__(self, data: bytes) -> None:
        if len(data) > ARCHIVE_BYTES:
            raise Unreadable(_TOO_LARGE)
        # Counted in the raw bytes, because merely listing millions of entries fills the memory.
        if data.count(_ENTRY_SIGNATURE) > _ENTRIES:
            raise Unreadable(_TOO_MANY)
        try:
            self._file = ZipFile(BytesIO(data))
            _check(self._file)
        except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            raise Unreadable(Message(_DAMAGED)) from error
        self._entries = {_name(entry): entry for entry in self._file.infolist()}
        self.sizes = {name: entry.file_size for name, entry in self._entries.items()}

    def read(self, name: str) -> bytes:
        return self._file.read(self._entries[name])

    def find(self, file_name: str) -> str | None:
        """A file's path, at the top or in the one folder that unpacking and zipping again adds."""
        path = re.compile(rf"([^/]+/)?{re.escape(file_name)}")
        found = (name for name in self.sizes if path.fullmatch(name) and not is_clutter(name))
        return min(found, key=len, default=None)


def write_zip(manifest_name: str, manifest: bytes, pictures: Mapping[str, bytes]) -> bytes:
    """Pack a manifest and pictures (compressed already). Equal contents give equal bytes."""
    output = BytesIO()
    with ZipFile(output, "w") as file:
        file.writestr(ZipInfo(manifest_name), manifest, ZIP_DEFLATED)
        for path, webp in pictures.items():
            file.writestr(ZipInfo(path), webp)
    return output.getvalue()


def decode_manifest(data: bytes, shape: type[Shape], damaged: str) -> Shape:
    """Decode a zip's JSON. `damaged` is the refusal's template, which has a place for `detail`."""
    try:
        return msgspec.json.decode(data.removeprefix(BOM_UTF8), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(Message(damaged, {"detail": str(error)[:200]})) from error


def is_clutter(path: str) -> bool:
    """Whether it is a folder, or one of the hidden files that operating systems leave in them."""
    return bool(_CLUTTER.search(path.replace("\\", "/")))


def _check(file: ZipFile) -> None:
    entries = file.infolist()
    for entry in entries:
        if _ESCAPES.search(_name(entry)):
            raise Unreadable(Message(_UNSAFE, {"name": _name(entry)[:100]}))
        if entry.flag_bits & _ENCRYPTED:
            raise Unreadable(Message(_LOCKED))
        # zipfile unpacks the other methods with no bound on memory.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Unreadable(Message(_PACKING))
    if sum(entry.file_size for entry in entries) > ARCHIVE_BYTES:
        raise Unreadable(_TOO_LARGE)
    room = ARCHIVE_BYTES
    for entry in entries:
        entry.file_size = _measure(file, entry, room)
        room -= entry.file_size


def _measure(file: ZipFile, entry: ZipInfo, room: int) -> int:
    """An entry's true size, found by unpacking it and keeping nothing, since headers can lie."""
    entry.file_size = 2 * ARCHIVE_BYTES
    size = 0
    with file.open(entry) as stream:
        while chunk := stream.read(MB):
            size += len(chunk)
            if size > room:
                raise Unreadable(_TOO_LARGE)
    return size


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")
