"""How much of a score history is read, so that no file can fill the memory."""

from collections.abc import Sequence

from partynight.common.limits import HISTORY_PLAYS, LIST_BYTES, MB
from partynight.common.marking import N_
from partynight.files.messages import Message, Skipped, Unreadable
from partynight.files.tables import TableLimits

PLAYERS_IN_A_PLAY = 200
PLAYERS_IN_ALL_PLAYS = 10 * HISTORY_PLAYS
# Of each kind: players, games, and teams or roles.
DIFFERENT_NAMES = 2 * HISTORY_PLAYS
# With room for a header, and for a date and a blank line above each play.
LINES = PLAYERS_IN_ALL_PLAYS + 2 * HISTORY_PLAYS + 100
# partynight's own CSV has 21 columns.
CELLS = 22 * PLAYERS_IN_ALL_PLAYS
JSON_VALUES = 6 * PLAYERS_IN_ALL_PLAYS
LARGEST_SCORE = 1e15
FINEST_SCORE = 1e-9
LAST_PLACE = 999
YEARS = range(1900, 2101)
# How many of the latest players' lines are kept, for equal ones to share.
SHARED_LINES = 30_000

TOO_LARGE = Message(
    N_("This file is larger than %(limit)s MB. Split it into smaller files."),
    {"limit": LIST_BYTES // MB},
)
TOO_MANY = Message(
    N_("This file holds too much: one import takes at most %(limit)s plays. Split it up."),
    {"limit": HISTORY_PLAYS},
)
TOO_MANY_PLAYERS = Message(
    N_("This file's plays have more than %(limit)s players between them. Split it up."),
    {"limit": PLAYERS_IN_ALL_PLAYS},
)
TOO_MANY_NAMES = Message(
    N_("This file has more than %(limit)s different names of players, games or roles."),
    {"limit": DIFFERENT_NAMES},
)
TOO_MANY_VALUES = Message(
    N_("This JSON has over %(limit)s values, more than %(count)s plays need. Split it up."),
    {"limit": JSON_VALUES, "count": HISTORY_PLAYS},
)
_TOO_MANY_SKIPPED = N_(
    "More than %(limit)s entries in this file can't be used. The first is number %(line)s: "
    "%(reason)s"
)

TEXT_BUDGET = TableLimits(
    rows=LINES,
    cells=CELLS,
    refusal=Message(
        N_(
            "This sheet has over %(limit)s lines or %(total)s cells, more than %(count)s plays of "
            "ten players need. Delete the columns that you don't need, or split it up."
        ),
        {"limit": LINES, "total": CELLS, "count": HISTORY_PLAYS},
    ),
)
# This also bounds its XML's tags, of which a cell has four.
WORKBOOK_BUDGET = TableLimits(
    rows=LINES,
    cells=6 * PLAYERS_IN_ALL_PLAYS,
    refusal=Message(N_("This spreadsheet has too many cells. Save the sheet you need as CSV.")),
)


def check_counts(plays: int, players: int = 0) -> None:
    """Refuse too many plays or players. A player counts once for each of their plays."""
    if plays > HISTORY_PLAYS:
        raise Unreadable(TOO_MANY)
    if players > PLAYERS_IN_ALL_PLAYS:
        raise Unreadable(TOO_MANY_PLAYERS)


def check_skipped(skipped: Sequence[Skipped]) -> None:
    """Refuse a file with too many unusable entries, giving the first one's reason."""
    if len(skipped) > HISTORY_PLAYS:
        first = skipped[0]
        values: dict[str, str | int | Message] = {"line": first.line, "reason": first.reason}
        raise Unreadable(Message(_TOO_MANY_SKIPPED, {"limit": HISTORY_PLAYS, **values}))
