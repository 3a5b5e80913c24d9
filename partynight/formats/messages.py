"""What a reader has to say, in a form that the caller can translate."""

from collections.abc import Callable

import msgspec


def N_(template: str) -> str:  # noqa: N802 - the name that Babel's extractor looks for
    """Mark a template for translation, without translating it yet."""
    return template


class Message(msgspec.Struct, frozen=True):
    """A sentence, whose values may be other sentences. `str()` gives it in English."""

    template: str
    values: "dict[str, str | int | Message]" = {}

    def translate(self, gettext: Callable[..., str]) -> str:
        """In the reader's language. `gettext` takes values as keywords, as Flask-Babel's does."""
        values = {
            name: value.translate(gettext) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return gettext(self.template, **values)

    def __str__(self) -> str:
        return self.template % self.values


class Unreadable(Exception):
    """A file is refused, and `message` says why."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
