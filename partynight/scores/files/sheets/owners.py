"""Guessing which seat each column is about."""

from collections.abc import Iterator

from partynight.scores.files.sheets.columns import Column, having, seated, settle
from partynight.scores.files.sheets.model import FACTS, HEADED, NAMING


def find_owners(columns: list[Column], chosen: dict[int, int]) -> dict[int, int]:
    """For each column about a seat, that seat's first column. Spare columns become ignored."""
    _keep_best([c for c in having(columns, "player") if not c.heading.whose], like_headings=True)
    owners = _teams(seated(columns))
    chosen = {index: owner for index, owner in chosen.items() if owner in owners}
    owners |= {index: owner for index, owner in chosen.items() if index in owners}
    owners = {index: owners[owner] for index, owner in owners.items()}
    seats = [columns[index] for index in dict.fromkeys(owners.values())]
    for field in FACTS:
        facts = having(columns, field)
        owners |= {fact.index: seat.index for fact, seat in _pair(facts, seats)}
        owners |= {c.index: owners[chosen[c.index]] for c in facts if c.index in chosen}
        settle([column for column in facts if column.index not in owners], "ignore")
    rivals: dict[object, list[Column]] = {}
    for column in columns:
        if column.field not in NAMING or column.index not in owners:
            field = HEADED.get(column.field, column.field)
            rivals.setdefault((field, owners.get(column.index)), []).append(column)
    for candidates in rivals.values():
        _keep_best(candidates)
    return {index: owner for index, owner in owners.items() if columns[index].field != "ignore"}


def _teams(naming: list[Column]) -> dict[int, int]:
    """Columns of one side are a team if the sides come out even. So are one player's columns."""
    sides: dict[object, list[Column]] = {}
    for column in naming:
        whose = column.heading.whose
        side = (whose or column.index) if column.field in HEADED else whose[:1]
        sides.setdefault(side, []).append(column)
    is_even = len(sides) > 1 and len({len(side) for side in sides.values()}) == 1
    return {
        column.index: side[0].index if is_even or column.field in HEADED else column.index
        for side in sides.values()
        for column in side
    }


def _pair(facts: list[Column], seats: list[Column]) -> Iterator[tuple[Column, Column]]:
    """Each fact with the seat that its heading names, or else with the seat in its position."""
    named = [(fact, seat) for fact in facts for seat in seats if _is_about(fact, seat)]
    plain = [
        fact for fact in facts if fact.chosen or fact.heading.is_exact or not fact.heading.whose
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


def _keep_best(candidates: list[Column], like_headings: bool = False) -> None:
    """Of "Score" and "Total", one is the score. Notes, rounds and sets all count."""
    best = min(candidates, key=_rank, default=None)
    for column in candidates:
        heading = column.heading
        is_set = column.field == "scores" and not any(c.heading.kind for c in candidates)
        is_round = column.field == "score" and heading.kind == "round"
        is_seat = like_headings and best and heading.text == best.heading.text
        is_partner = like_headings and heading.kind == "partner"
        if not (
            column is best or column.field == "note" or is_set or is_round or is_seat or is_partner
        ):
            settle([column], "ignore")


def _rank(column: Column) -> tuple[bool, bool, bool, int, int]:
    """A sort key: chosen first, then filled in, then the plainer and likelier heading."""
    heading = column.heading
    is_worded = column.field in HEADED and bool(heading.kind)
    return not column.chosen, not column.values, is_worded, len(heading.whose), heading.rank
