"""What the readers of JSON share: typed decoding, and skipping a play that is not valid."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import msgspec

from partynight.common.limits import HISTORY_PLAYS, MB
from partynight.common.marking import N_
from partynight.files.messages import Message, Skipped, Unreadable, excerpt
from partynight.scores.files.gathering import check_player_count
from partynight.scores.files.limits import JSON_VALUES, TOO_MANY_VALUES, check_counts
from partynight.scores.files.readings import RawPlay, UnusablePlay

_Shape = TypeVar("_Shape")

_TOO_DEEP = N_("This JSON is nested too deeply to be a score history. Export the plays again.")
_DAMAGED = N_("This JSON is damaged or incomplete (%(detail)s). Export the plays again.")
_INVALID_PLAY = N_("This play is not valid (%(detail)s).")


def decode_json(text: bytes, shape: type[_Shape]) -> _Shape:
    # Values have commas between them, so this bounds what is built before it can be counted.
    if text.count(b",") > JSON_VALUES:
        raise Unreadable(TOO_MANY_VALUES)
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except RecursionError as error:
        raise Unreadable(Message(_TOO_DEEP)) from error
    except msgspec.DecodeError as error:
        raise damaged(excerpt(str(error))) from error


def damaged(detail: str | Message) -> Unreadable:
    return Unreadable(Message(_DAMAGED, {"detail": detail}))


def each_play(
    entries: Sequence[msgspec.Raw], shape: type[_Shape], convert: Callable[[int, _Shape], RawPlay]
) -> Iterator[RawPlay | Skipped]:
    """Decode the entries one by one. `convert` gets each with its position."""
    check_counts(len(entries))
    decoder = msgspec.json.Decoder(shape, strict=False)
    for position, entry in enumerate(entries, 1):
        try:
            # Millions of players would fill the memory before they could be counted.
            if len(entry) > MB and (objects := bytes(entry).count(b"{")) > HISTORY_PLAYS:
                check_player_count(objects)
            yield convert(position, decoder.decode(entry))
        except (msgspec.DecodeError, RecursionError) as error:
            yield Skipped(position, Message(_INVALID_PLAY, {"detail": excerpt(str(error))}))
        except UnusablePlay as broken:
            yield Skipped(position, broken.reason)
