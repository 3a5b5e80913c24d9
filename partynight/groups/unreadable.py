"""What the file readers have to say, in the visitor's language."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask_babel import gettext as _

from partynight.core.refusal import Refusal
from partynight.core.slow import slow_work
from partynight.formats.messages import Message, Unreadable


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    """Read or write a file, as slow work, and word what is wrong with it."""
    try:
        with slow_work():
            yield
    except Unreadable as error:
        raise Refusal(translated(error.message)) from error


def translated(message: Message) -> str:
    return message.translate(_)
