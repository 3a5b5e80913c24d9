"""Guessing which seat each column is about."""

from collections.abc import Iterator

from partynight.scores.files.sheets.guess.columns import Column, assign, having, seated
from partynight.scores.files.sheets.model import NAME_IN_HEADING, NAMES_IN_CELLS, SEAT_FACTS


def find_owners(columns: list[Column], chosen: dict[int, int]) -> dict[int, int]:
    """For each column about a seat, that seat's first column. Spare columns become ignored."""
    # "Player" and "Username" are one seat. "Name" and "Name" are two, and so is a partner.
    plain = [column for column in having(columns, "player") if not column.heading.whose]
    if best := min(plain, key=_unlikeliness, default=None):
        others = [column for column in plain if column.heading.text != best.heading.text]
        assign([column for column in others if column.heading.kind != "partner"], "ignore")
    owners = _teams(seated(columns))
    chosen = {index: owner for index, owner in chosen.items() if owner in owners}
    owners |= {index: owner for index, owner in chosen.items() if index in owners}
    owners = {index: owners[owner] for index, owner in owners.items()}
    seats = [columns[index] for index in dict.fromkeys(owners.values())]
    for field in SEAT_FACTS:
        facts = having(columns, field)
        owners |= {fact.index: seat.index for fact, seat in _pair(facts, seats)}
        owners |= {c.index: owners[chosen[c.index]] for c in facts if c.index in chosen}
        assign([column for column in facts if column.index not in owners], "ignore")
    rivals: dict[object, list[Column]] = {}
    for column in columns:
        if column.field not in NAMES_IN_CELLS or column.index not in owners:
            field = NAME_IN_HEADING.get(column.field, column.field)
            rivals.setdefault((field, owners.get(column.index)), []).append(column)
    for candidates in rivals.values():
        _keep_best(candidates)
    return {index: owner for index, owner in owners.items() if columns[index].field != "ignore"}


def _teams(naming: list[Column]) -> dict[int, int]:
    """Columns of one side are a team if the sides come out even. So are one player's columns."""
    sides: dict[object, list[Column]] = {}
    for column in naming:
        whose = column.heading.whose
        side = (whose or column.index) if column.field in NAME_IN_HEADING else whose[:1]
        sides.setdefault(side, []).append(column)
    is_even = len(sides) > 1 and len({len(side) for side in sides.values()}) == 1
    return {
        column.index: side[0].index if is_even or column.field in NAME_IN_HEADING else column.index
        for side in sides.values()
        for column in side
    }


def _pair(facts: list[Column], seats: list[Column]) -> Iterator[tuple[Column, Column]]:
    """Each fact with the seat that its heading names, or else with the seat in its position."""
    named = [(fact, seat) for fact in facts for seat in seats if _is_about(fact, seat)]
    plain = [
        fact for fact in facts if fact.is_chosen or fact.heading.is_exact or not fact.heading.whose
    ]
    if len(seats) == 1:
        # Beside a list of players, a winner's score does not say whose it is.
        own = [fact for fact in plain if fact.field == "won" or "winner" not in fact.heading.whose]
        yield from ((fact, seats[0]) for fact in own if seats[0].field != "scored_players")
    elif len(facts) == len(seats) > len({seat for _fact, seat in named}):
        yield from zip(facts, seats, strict=True)
        return
    elif len(facts) == len(plain) == 1 and seats and not named:
        # "Player, Opponent, Result" and "Winner, Loser, Score" are told from the first one's side.
        is_first = seats[0].heading.whose in ((), ("winner",)) or facts[0].field == "won"
        named = [(facts[0], seats[0])] if is_first else []
    yield from named


def _is_about(fact: Column, seat: Column) -> bool:
    """Whether their headings start alike, where "R1" is of the side "red"."""
    if not (fact.heading.whose and seat.heading.whose):
        return False
    short, long = sorted((fact.heading.whose[0], seat.heading.whose[0]), key=len)
    return short == long or (short.isalpha() and short == long[0])


def _keep_best(candidates: list[Column]) -> None:
    """Of "Score" and "Total", one is the score. Notes, rounds, sets and a date's parts stay."""
    best = min(candidates, key=_unlikeliness)
    are_sets = best.field == "scores" and all(c.heading.kind == "unknown" for c in candidates)
    are_parts = any(c.field == "date" and c.heading.kind == "date_part" for c in candidates)
    if not (best.field == "note" or are_sets or are_parts):
        rivals = [c for c in candidates if not (c.field == "score" and c.heading.kind == "round")]
        assign([column for column in rivals if column is not best], "ignore")


def _unlikeliness(column: Column) -> tuple[bool, bool, bool, tuple[int, int]]:
    """A sort key: chosen first, then filled in, then "Ana" before "Ana's points"."""
    is_worded = column.field in NAME_IN_HEADING and column.heading.kind != "unknown"
    return not column.is_chosen, not column.values, is_worded, column.heading.unlikeliness
