"""How much of a score history is read, so that no file can fill the memory."""

from partynight.core.limits import HISTORY_PLAYS, LIST_BYTES, MB
from partynight.formats.messages import N_, Message
from partynight.formats.tables import Budget

PLAYERS_IN_A_PLAY = 200
PLAYERS_IN_ALL_PLAYS = 10 * HISTORY_PLAYS
JSON_VALUES = 50 * HISTORY_PLAYS
LARGEST_SCORE = 1e15
FINEST_SCORE = 1e-9
LAST_PLACE = 999
YEARS = range(1900, 2101)

TOO_LARGE = Message(
    N_("This file is larger than %(limit)s MB. Split it into smaller files."),
    {"limit": LIST_BYTES // MB},
)
TOO_MANY = Message(
    N_("This file holds too much: one import takes at most %(limit)s plays. Split it up."),
    {"limit": HISTORY_PLAYS},
)

TEXT_BUDGET = Budget(rows=PLAYERS_IN_ALL_PLAYS, cells=80 * HISTORY_PLAYS, refusal=TOO_MANY)
# A spreadsheet's cell takes several times the memory of a CSV's.
WORKBOOK_BUDGET = Budget(
    rows=PLAYERS_IN_ALL_PLAYS,
    cells=30 * HISTORY_PLAYS,
    refusal=Message(N_("This spreadsheet has too many cells. Save the sheet you need as CSV.")),
)
