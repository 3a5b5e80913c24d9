"""The one model of a sheet.

A row holds seats: places at the table. A seat has names, from its cells or from its heading, and
perhaps a score, an outcome and a team. Each row is a play, or rows group into one or add up to one.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct

from partynight.files.csv_writer import unguard
from partynight.files.tables import Row
from partynight.scores.files.names import folded
from partynight.scores.files.readings import Field, ReadOptions
from partynight.scores.files.sheets.headings import heading_of
from partynight.scores.files.values import place_of

# Columns whose cells name players.
NAMING: tuple[Field, ...] = ("player", "scored_players", "winner", "loser", "finisher")
# Columns whose heading names a player, and what their cells say of that player.
HEADED: dict[Field, Field] = {"player_score": "score", "player_place": "place", "player_won": "won"}
# Columns that say something of a seat.
FACTS: tuple[Field, ...] = ("score", "place", "won", "side", "role", "started", "anonymous")


class Seat(Struct):
    """A place at the table, by the columns that describe it."""

    field: Field  # of its first column
    name: str  # if a heading gives it
    names: list[int] = []
    facts: dict[Field, list[int]] = {}
    place: int | None = None  # if its column stands for one, as "2nd" does
    labels: set[str] = set()  # what a winner cell may call it, such as "home" or "H"

    @property
    def columns(self) -> list[int]:
        return [*self.names, *(column for each in self.facts.values() for column in each)]


def seat_columns(fields: Sequence[Field]) -> list[int]:
    """The columns that name players. Beside other names, a winner column only picks from them."""
    picks = not {"player", "scored_players", *HEADED}.isdisjoint(fields)
    naming = {*NAMING, *HEADED} - ({"winner"} if picks else set())
    return [column for column, field in enumerate(fields) if field in naming]


class Sheet(Struct, frozen=True):
    header: Row | None
    body: list[Row]
    options: ReadOptions  # with every column's field and owner
    columns: dict[Field, list[int]]  # those that are about the whole play, and where the others are
    seats: list[Seat]
    picks: list[int]  # the columns that say which seat won
    usual_width: int

    @classmethod
    def of(cls, header: Row | None, body: list[Row], options: ReadOptions) -> Self:
        columns: dict[Field, list[int]] = {}
        for column, field in options.columns.items():
            columns.setdefault(field, []).append(column)
        seated = seat_columns([*options.columns.values()])
        picks = [column for column in columns.get("winner", ()) if column not in seated]
        seats = _seats(header or Row(0, ()), seated, options.columns, options.owners)
        widths = Counter(len(row.cells) for row in body)
        usual_width = max(widths, key=lambda width: (widths[width], -width), default=0)
        return cls(header, body, options, columns, seats, picks, usual_width)

    def cell(self, row: Row, field: Field) -> str:
        return cell_in(row, self.columns[field]) if field in self.columns else ""

    def heading(self, column: int) -> str:
        return cell_in(self.header or Row(0, ()), [column]) or f"#{column + 1}"

    def has(self, *fields: Field) -> bool:
        """Whether the sheet has any of them."""
        return not self.columns.keys().isdisjoint(fields)


def cell_in(row: Row, columns: list[int] | None) -> str:
    text = row.cell(columns[0]) if columns else ""
    return unguard(text) if "'" in text else text


def _seats(
    header: Row, seated: list[int], fields: Mapping[int, Field], owners: Mapping[int, int]
) -> list[Seat]:
    seats: dict[int, Seat] = {}
    for column in seated:
        field, heading = fields[column], heading_of(cell_in(header, [column]))
        name = (heading.name or f"#{column + 1}") if field in HEADED else ""
        seat = seats.setdefault(owners.get(column, column), Seat(field, name))
        if name:
            seat.facts.setdefault(HEADED[field], []).append(column)
            seat.labels.add(folded(name)[:1])
            continue
        seat.names.append(column)
        for side in heading.whose[:1]:
            seat.labels |= {folded(heading.text), side, side[0], f"team {side}", f"team{side}"}
            seat.labels |= {f"player {side}", f"player{side}", f"p{side}", f"{side} win"}
        if field == "finisher":
            seat.place = place_of(heading.text) or len(seats)
    for column, field in fields.items():
        if field in FACTS and owners.get(column) in seats:
            seats[owners[column]].facts.setdefault(field, []).append(column)
    found = [*seats.values()]
    for number, seat in enumerate(found, 1):
        seat.labels |= {*("1-0", "0-1")[number - 1 : number]}
        seat.labels |= set() if any(map(str.isdecimal, seat.labels)) else {str(number)}
        if seat.field == "winner" and "finisher" in fields.values():
            seat.place = 1
    return found
