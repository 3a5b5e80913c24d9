"""Writing in the pad's cells. A save is taken whole or not at all."""

import re
from collections.abc import Mapping
from decimal import Decimal

from msgspec.structs import replace

from partynight.common.edits import changed_parts, conflicting_part
from partynight.common.numbers import parse_score, plain_score
from partynight.engine.protocol import IllegalMove, SeatId
from partynight.games.score_pad.rules.state import Cell, CellEntry, State

RUB_OUT = "-"
SCORE_LIMIT = 10**9
MOST_DECIMALS = 2


class NotAScore(IllegalMove):
    def __init__(self, cell: Cell, category: str | None) -> None:
        self.cell, self.category = cell, category


class CellConflict(IllegalMove):
    """The cell has something else in it, which the writer had not seen."""

    def __init__(self, cell: Cell, category: str | None, entry: CellEntry) -> None:
        self.cell, self.category, self.entry = cell, category, entry


def write(state: State, by: SeatId, typed: Mapping[str, str]) -> State:
    """Save `typed`: texts by cell key, and as "edition" the count of saves that `by` had seen."""
    if not re.fullmatch(r"\d{1,9}", edition := typed.get("edition", "0")):
        raise IllegalMove
    version = int(edition)
    scores = {cell: _read(state, cell, text) for cell, text in _cells_in(state, typed).items()}
    current = {cell: state.score(cell) for cell in scores}
    changes = changed_parts(current, scores)
    if not changes:
        return state
    unseen = {
        cell: new for cell in scores if (new := state.entry(cell)) and new.save_number > version
    }
    seen = {cell: score for cell, score in current.items() if cell not in unseen}
    if conflict := conflicting_part(changes, seen, current):
        raise CellConflict(conflict, state.category(conflict), unseen[conflict])
    number, correction = state.save_number + 1, state.correction
    rounds = tuple(dict(each) for each in state.rounds)
    for cell, score in changes.items():
        rounds[cell.round - 1][cell.seat] = CellEntry(score, by, number, state.score(cell))
        if state.score(cell) is not None:
            correction = cell
    return replace(state, rounds=rounds, save_number=number, correction=correction)


def _cells_in(state: State, typed: Mapping[str, str]) -> dict[Cell, str]:
    numbers = {str(number): number for number in range(1, len(state.rounds) + 1)}
    cells = {}
    for key, text in typed.items():
        number, _, seat = key.partition("-")
        if number in numbers and seat in state.scorers:
            cells[Cell(numbers[number], seat)] = text
        elif key != "edition":
            raise IllegalMove
    return cells


def _read(state: State, cell: Cell, text: str) -> Decimal | None:
    if plain_score(text) == RUB_OUT:
        return None
    # Read as a decimal, "1,000" has too many places. So it is refused, and never misread.
    score = parse_score(text, ".,", allow_sum=True)
    if (
        score is None
        or abs(score) >= SCORE_LIMIT
        or -int(score.as_tuple().exponent) > MOST_DECIMALS
    ):
        raise NotAScore(cell, state.category(cell))
    return score
