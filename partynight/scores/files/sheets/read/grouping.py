"""Which rows of a sheet make one play. A broken row takes its whole play with it."""

import unicodedata
from collections import Counter, deque
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from partynight.common.limits import GAME_NAME_LENGTH, NAME_LENGTH
from partynight.common.marking import N_
from partynight.files.messages import Message, Skipped
from partynight.files.tables import Row
from partynight.scores.files import limits
from partynight.scores.files.names import Spellings, folded
from partynight.scores.files.readings import RawPlay, UnusablePlay, listed
from partynight.scores.files.records import ImportedPlayer
from partynight.scores.files.sheets.headings import is_summary
from partynight.scores.files.sheets.model import Sheet
from partynight.scores.files.sheets.read.entries import Entry, skip
from partynight.scores.files.sheets.read.players import row_reader
from partynight.scores.files.sheets.read.plays import check_row, fits, play_of

_WITH_ITS_PLAY = N_("%(reason)s The rest of its play was skipped too (lines %(lines)s).")
_MAY_BELONG = N_("Line %(line)s is broken and may belong to this play, so the play was skipped.")


class _Draft(Struct, gc=False):
    """The rows of one play so far. It is small, since a sheet's drafts are all held at once."""

    first: Entry
    rows: list[Row] = []
    players: list[ImportedPlayer] = []
    marks: list[str] = []  # what can't come twice in a play: its players, or its rounds
    faults: list[Skipped] = []
    strays: list[Entry] = []  # neighbouring rows so broken that their own play is not known


def plays_in(sheet: Sheet, entries: Iterable[Entry | Skipped]) -> Iterator[RawPlay | Skipped]:
    if sheet.options.rows == "plays":
        # A quick, low count spares reading a sheet that is too long.
        limits.check_counts(
            sum(row.filled > 2 and not is_summary(row.cells[0]) for row in sheet.body)
        )
    drafts = _Drafts(sheet)
    for entry in entries:
        if isinstance(entry, Skipped):
            yield entry
        else:
            yield from drafts.add(entry)
            if sheet.options.rows == "plays":
                yield from drafts.finish()
    yield from drafts.finish()


class _Drafts:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._all = deque[_Draft]()
        self._open: dict[object, _Draft] = {}
        self._names = Spellings(NAME_LENGTH)
        self._last: _Draft | None = None
        self._stray: Entry | None = None
        self._faults: list[Skipped] = []
        self._players_in = row_reader(sheet)
        self._table, self._players = "", 0
        # A time tells plays apart, unless rows have one each, as the answers to a form do.
        times = Counter(sheet.cell(row, "date") for row in sheet.body)
        self._by_time = all(":" in text and count > 1 for text, count in times.items())

    def add(self, entry: Entry) -> Iterator[Skipped]:
        try:
            check_row(self._sheet, entry)
            players = self._players_in(entry.row)
            for player in players:
                self._names.of(player.name)  # so that a name too long is named by its own line
        except UnusablePlay as broken:
            yield from self._add_broken(entry, broken.reason)
        else:
            names = [folded(player.name) for player in players if not player.anonymous]
            self._join(entry, names).players.extend(players)
            self._players += len(players)
        limits.check_counts(len(self._all), self._players)

    def finish(self) -> Iterator[RawPlay | Skipped]:
        self._open.clear()
        self._last = self._stray = None
        while self._all:
            yield from _finish(self._sheet, self._all.popleft())

    def _add_broken(self, entry: Entry, reason: Message) -> Iterator[Skipped]:
        fault = skip(entry.row, reason)
        self._faults.append(fault)
        limits.check_skipped(self._faults)
        if entry.date and entry.game and fits(self._sheet, entry.row):
            self._join(entry, [_name(self._sheet, entry)]).faults.append(fault)
            return
        if self._last:
            self._last.strays.append(entry)
        self._last, self._stray = None, entry
        yield fault

    def _join(self, entry: Entry, names: list[str]) -> _Draft:
        sheet = self._sheet
        marks = names
        if sheet.options.rows in ("rounds", "totals"):
            round_ = folded(sheet.cell(entry.row, "round"))
            marks = [f"{round_} {name}" for name in names] if round_ else []
        # Play numbers may start again each evening, so they never group rows on their own.
        self._table = folded(sheet.cell(entry.row, "table")) or self._table
        when = entry.date_text if self._by_time else entry.date
        key = entry.number, when, _game(entry), self._table
        draft = self._open.get(key)
        if draft is None or (not entry.number and any(mark in draft.marks for mark in marks)):
            draft = self._open[key] = _Draft(entry)
            self._all.append(draft)
        draft.rows.append(entry.row)
        # A larger play is skipped anyway, and searching its names would take too long.
        if len(draft.marks) <= limits.PLAYERS_IN_A_PLAY:
            draft.marks.extend(filter(None, marks))
        if self._stray:
            draft.strays.append(self._stray)
        self._last, self._stray = draft, None
        return draft


def _game(entry: Entry) -> str:
    """The game's name, loosely, so that a stray full stop does not split a play in two."""
    game = folded(entry.game)
    return unicodedata.normalize("NFKC", game[:GAME_NAME_LENGTH]).rstrip(".!") or game


def _name(sheet: Sheet, entry: Entry) -> str:
    return folded(sheet.cell(entry.row, "player"))


def _may_belong(sheet: Sheet, stray: Entry, draft: _Draft) -> bool:
    first = draft.first
    return (
        stray.number == first.number
        and stray.date in (None, first.date)
        and (_game(stray) in ("", _game(first)) or not fits(sheet, stray.row))
        and _name(sheet, stray) not in draft.marks
    )


def _finish(sheet: Sheet, draft: _Draft) -> Iterator[RawPlay | Skipped]:
    first = draft.first.row
    if draft.faults:
        faulty = {fault.line for fault in draft.faults}
        rest = listed([row.line for row in draft.rows if row.line not in faulty])
        for fault in draft.faults:
            whole = Message(_WITH_ITS_PLAY, {"reason": fault.reason, "lines": rest})
            yield replace(fault, reason=whole) if rest else fault
    elif strays := [stray for stray in draft.strays if _may_belong(sheet, stray, draft)]:
        yield skip(first, Message(_MAY_BELONG, {"line": strays[0].row.line}))
    else:
        try:
            yield play_of(sheet, draft.first, draft.rows, draft.players)
        except UnusablePlay as broken:
            yield skip(first, broken.reason)
