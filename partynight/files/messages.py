"""What a file's reader tells its user: notes, skipped lines and refusals, not yet translated."""

from collections.abc import Callable

import msgspec

from partynight.common.limits import CARD_TEXT_LENGTH
from partynight.common.text import tidy

# Values whose thousands are marked, unlike a line's number or a version.
_AMOUNTS = ("limit", "count", "total")


class Message(msgspec.Struct, frozen=True):
    """A sentence, whose values may be other sentences. `str()` gives it in English."""

    template: str
    values: "dict[str, str | int | Message]" = {}

    def translate(
        self, gettext: Callable[..., str], amount: Callable[[int], str] = "{:,}".format
    ) -> str:
        """The sentence, translated. `gettext` takes values as keywords, as Flask-Babel's does."""
        values = dict(self.values)
        for name, value in self.values.items():
            if isinstance(value, Message):
                values[name] = value.translate(gettext, amount)
            elif isinstance(value, int) and name in _AMOUNTS:
                values[name] = amount(value)
        return gettext(self.template, **values)

    def __str__(self) -> str:
        return self.translate(lambda template, **values: template % values)


class Unreadable(Exception):
    """A file is refused, and `message` says why."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Skipped(msgspec.Struct, frozen=True):
    """A line that a reader left out, and why. In a zip, a batch or JSON, `line` is a position."""

    line: int
    reason: Message
    text: str = ""
    file: str = ""


def excerpt(text: str) -> str:
    """Enough of a text to recognise it by."""
    return tidy(text[:CARD_TEXT_LENGTH]) + ("…" if len(text) > CARD_TEXT_LENGTH else "")
