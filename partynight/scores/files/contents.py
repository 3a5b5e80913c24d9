"""Telling what a file holds besides results: what is kept of it, and what is left out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from partynight.common.marking import N_
from partynight.files.messages import Message, excerpt
from partynight.scores.files.readings import joined
from partynight.scores.files.records import ImportedPlay

OF_PLAYS = N_("Left out, with the number of plays: %(things)s.")
OF_GAMES = N_("Left out, with the number of games: %(things)s.")
OF_FILE = N_("Also left out: %(things)s.")

TIME_OF_DAY = N_("time of day")
SEATS = N_("order of seats")
FIRST_TIME = N_("who played for the first time")
RATINGS = N_("ratings")

_KEPT = N_("Also read, with the number of plays: %(things)s.")
_COUNTED = "%(name)s (%(count)s)"
_MOST_LISTED = 30


class LeftOut:
    """Counts the entries that have a value in a field which no reader takes.

    A field with no label is listed under the file's own name for it.
    """

    def __init__(self, labels: Mapping[str, str]) -> None:
        self._labels = labels
        self._counts = Counter[tuple[str, bool]]()

    def add(self, fields: Iterable[str], count: int = 1) -> None:
        """Count one entry's fields, or `count` entries'. Those with one label count once."""
        for thing in {(self._labels.get(each, each), each in self._labels) for each in fields}:
            if thing in self._counts or len(self._counts) < _MOST_LISTED:
                self._counts[thing] += count

    def notes(self, sentence: str) -> Iterator[Message]:
        ranked = sorted(self._counts.items(), key=lambda each: (-each[1], each[0]))
        return _note(
            sentence,
            [
                (Message(name) if is_label else f"“{excerpt(name)}”", count)
                for (name, is_label), count in ranked
            ],
        )


def kept_notes(plays: Sequence[ImportedPlay]) -> Iterator[Message]:
    counts = {
        N_("location"): sum(1 for play in plays if play.location),
        N_("duration"): sum(1 for play in plays if play.minutes),
        N_("expansions"): sum(1 for play in plays if play.expansions),
        N_("who started"): len({p.key for p in plays for each in p.players if each.started}),
    }
    return _note(_KEPT, [(Message(label), count) for label, count in counts.items()])


def _note(sentence: str, counts: Iterable[tuple[Message | str, int]]) -> Iterator[Message]:
    things = [Message(_COUNTED, {"name": name, "count": count}) for name, count in counts if count]
    if things:
        yield Message(sentence, {"things": joined(", ", things)})
