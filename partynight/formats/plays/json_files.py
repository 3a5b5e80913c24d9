"""What the readers of JSON share: typed decoding, and one play's fault sparing the others."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import msgspec

from partynight.core.limits import HISTORY_PLAYS
from partynight.formats.messages import N_, Message, Unreadable
from partynight.formats.plays.limits import JSON_VALUES, TOO_MANY
from partynight.formats.plays.readings import Broken, Found
from partynight.formats.plays.records import Play
from partynight.formats.skipped import Skipped, excerpt

_Shape = TypeVar("_Shape")

_TOO_DEEP = N_("This JSON is nested too deeply to be a score history. Export the plays again.")
_DAMAGED = N_("This JSON is damaged or incomplete (%(detail)s). Export the plays again.")
_INVALID_PLAY = N_("This play is not valid (%(detail)s).")


def decode_json(text: str, shape: type[_Shape]) -> _Shape:
    # Values have commas between them, so this bounds what is built before it can be counted.
    if text.count(",") > JSON_VALUES:
        raise Unreadable(TOO_MANY)
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except RecursionError as error:
        raise Unreadable(Message(_TOO_DEEP)) from error
    except msgspec.DecodeError as error:
        raise damaged(excerpt(str(error))) from error


def damaged(detail: str | Message) -> Unreadable:
    return Unreadable(Message(_DAMAGED, {"detail": detail}))


def each_play(
    entries: Sequence[msgspec.Raw], shape: type[_Shape], convert: Callable[[_Shape], Play]
) -> Iterator[Found | Skipped]:
    if len(entries) > HISTORY_PLAYS:
        raise Unreadable(TOO_MANY)
    decoder = msgspec.json.Decoder(shape, strict=False)
    for position, entry in enumerate(entries, 1):
        try:
            yield Found(position, convert(decoder.decode(entry)))
        except (msgspec.DecodeError, RecursionError) as error:
            yield Skipped(position, Message(_INVALID_PLAY, {"detail": excerpt(str(error))}))
        except Broken as broken:
            yield Skipped(position, broken.reason)
