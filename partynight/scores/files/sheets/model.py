"""The one model of a sheet.

A row holds seats: places at the table. A seat has names, from its cells or from its heading, and
perhaps a score, an outcome and a team. Each row is a play, or rows group into one or add up to one.

    Date      | Home   | Away   | Home goals | Away goals
    date      | player | player | score      | score         each column's field
              | 1      | 2      | 1          | 2             its owner: the seat's first column
"""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from partynight.files.csv_writer import unguard
from partynight.files.tables import Row
from partynight.scores.files.dates import is_year
from partynight.scores.files.names import folded
from partynight.scores.files.readings import Field, ReadOptions
from partynight.scores.files.sheets.headings import heading_of
from partynight.scores.files.values import SEAT_WON, place_of

# Columns whose cells name players. A winner column often only picks from those.
PLAYER_LISTS: tuple[Field, ...] = ("player", "scored_players", "loser", "finisher")
NAMES_IN_CELLS: tuple[Field, ...] = (*PLAYER_LISTS, "winner")
# Columns whose heading names a player, and what their cells say of that player.
NAME_IN_HEADING: dict[Field, Field] = {
    "player_score": "score",
    "player_place": "place",
    "player_won": "won",
}
# Columns that say something of a seat.
SEAT_FACTS: tuple[Field, ...] = ("score", "place", "won", "side", "role", "started", "anonymous")
# Columns that can say who won without a score column.
OUTCOMES: tuple[Field, ...] = (*NAMES_IN_CELLS[1:], *NAME_IN_HEADING, "scores", "place", "won")


class Seat(Struct):
    """A place at the table, by the columns that describe it."""

    field: Field  # of its first column
    name: str = ""  # if a heading gives it
    names: list[int] = []
    facts: dict[Field, list[int]] = {}
    place: int | None = None  # if its column stands for one, as "2nd" does
    labels: set[str] = set()  # what a winner cell may call it, such as "home" or "H"

    @property
    def columns(self) -> list[int]:
        return [*self.names, *(column for each in self.facts.values() for column in each)]


def seat_columns(fields: Sequence[Field]) -> list[int]:
    """The columns that name players. Beside other names, a winner column only picks from them."""
    picks = not {"player", "scored_players", *NAME_IN_HEADING}.isdisjoint(fields)
    naming = {*NAMES_IN_CELLS, *NAME_IN_HEADING} - ({"winner"} if picks else set())
    return [column for column, field in enumerate(fields) if field in naming]


class Sheet:
    def __init__(self, header: Row, body: list[Row], options: ReadOptions) -> None:
        """`options` has every column's field and owner. A missing header has no cells."""
        self.header, self.body, self.options = header, body, options
        self.columns: dict[Field, list[int]] = {}
        for column, field in options.columns.items():
            self.columns.setdefault(field, []).append(column)
        seated = seat_columns([*options.columns.values()])
        self.seats = _seats(header, seated, options)
        # Those that say which seat won, and are no seat themselves.
        self.winner_columns = [at for at in self.columns.get("winner", ()) if at not in seated]
        widths = Counter(len(row.cells) for row in body)
        self.usual_width = max(widths, key=lambda width: (widths[width], -width), default=0)

    def cell(self, row: Row, field: Field) -> str:
        if field not in self.columns:
            return ""
        if field == "date" and len(self.columns[field]) > 1:
            # With the year last, the order of day and month is settled or asked like any other.
            parts = filter(None, map(row.cell, self.columns[field]))
            return " ".join(sorted(parts, key=is_year))
        return cell_in(row, self.columns[field])

    def heading(self, column: int) -> str:
        return cell_in(self.header, [column]) or f"#{column + 1}"

    @property
    def is_export(self) -> bool:
        """Whether partynight wrote it. Then every cell means what it says, even "Total"."""
        return "key" in self.columns

    def has(self, *fields: Field) -> bool:
        """Whether the sheet has any of them."""
        return not self.columns.keys().isdisjoint(fields)


def cell_in(row: Row, columns: list[int]) -> str:
    text = row.cell(columns[0]) if columns else ""
    return unguard(text) if "'" in text else text


def _seats(header: Row, seated: list[int], options: ReadOptions) -> list[Seat]:
    fields, owners = options.columns, options.owners
    seats: dict[int, Seat] = {}
    for column in seated:
        field, heading = fields[column], heading_of(cell_in(header, [column]))
        seat = seats.setdefault(owners.get(column, column), Seat(field))
        if field in NAME_IN_HEADING:
            seat.name = seat.name or heading.name or f"#{column + 1}"
            seat.facts.setdefault(NAME_IN_HEADING[field], []).append(column)
            seat.labels.add(folded(seat.name)[:1])
        else:
            seat.names.append(column)
            seat.labels |= heading.labels
        if field in ("winner", "finisher") and "finisher" in fields.values():
            seat.place = 1 if field == "winner" else place_of(heading.text) or len(seats)
    for column, field in fields.items():
        if field in SEAT_FACTS and owners.get(column) in seats:
            seats[owners[column]].facts.setdefault(field, []).append(column)
    for number, seat in enumerate(seats.values(), 1):
        if not any(map(str.isdecimal, seat.labels)):
            seat.labels.add(str(number))
    for seat, results in zip(seats.values(), SEAT_WON, strict=False):
        seat.labels |= results
    return [*seats.values()]
