"""What a reader has to say, in a form that the caller can translate."""

import msgspec


def N_(template: str) -> str:  # noqa: N802 - the name that Babel's extractor looks for
    """Mark a template for translation, without translating it yet."""
    return template


class Message(msgspec.Struct, frozen=True):
    """A sentence. Show it with `gettext(message.template, **message.values)`, or `str()`."""

    template: str
    values: dict[str, str | int] = {}

    def __str__(self) -> str:
        return self.template % self.values


class Unreadable(Exception):
    """A file is refused, and `message` says why."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
