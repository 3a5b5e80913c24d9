"""Filling in the model where the options leave it open: who sits where, and what a row is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from partynight.files.tables import Row
from partynight.scores.files.names import folded, split_names
from partynight.scores.files.readings import FIELDS, Field, ReadOptions, RowKind
from partynight.scores.files.sheets.columns import Column, field_of, is_flag, is_number, sample
from partynight.scores.files.sheets.model import FACTS, HEADED, NAMING, seat_columns
from partynight.scores.files.values import place_of


def guess(
    headings: Sequence[str], body: list[Row], options: ReadOptions
) -> tuple[ReadOptions, list[Column]]:
    """The options with the whole model filled in, and the columns that it was guessed from."""
    columns = sample(headings, body)
    if not columns:
        return options, []
    # In partynight's own export the headings are right, even over a player called "7".
    is_ours = any(column.heading.kind == "key" for column in columns)
    for column in columns:
        column.chosen = column.index in options.columns
        headed = FIELDS.get(column.heading.kind) if is_ours else None
        column.field = options.columns.get(column.index) or headed or field_of(column)
    if not is_ours:
        _find_names(columns)
        _find_headed_players(columns)
        _settle_outcomes(columns)
    owners = _owners(columns, options.owners)
    _drop_duplicates(columns, owners)
    lists = not is_ours and (_has_lists(columns) if options.lists is None else options.lists)
    rows = options.rows or _row_kind(columns, owners, lists)
    if rows == "players":
        _find_play_numbers(columns)
    fields = {column.index: column.field for column in columns}
    return replace(options, columns=fields, owners=owners, rows=rows, lists=lists), columns


def having(columns: list[Column], *fields: Field) -> list[Column]:
    return [column for column in columns if column.field in fields]


def _set(columns: list[Column], field: Field) -> None:
    for column in columns:
        column.field = column.field if column.chosen else field


def _find_names(columns: list[Column]) -> None:
    """Settle which columns name the players, of those that could."""
    players, winners = having(columns, "player"), having(columns, "winner")
    # "Player 1's deck" is about "Player 1".
    whose = {column.heading.whose for column in having(columns, *NAMING)}
    extras = [c for c in having(columns, *NAMING) if c.heading.whose[:-1] in whose]
    _set([c for c in extras if not (c.heading.is_exact or c.heading.whose[-1:] < ("a",))], "ignore")
    finishers = having(columns, "finisher")
    if winners and any(place_of(column.heading.text) == 1 for column in finishers):
        _set(finishers, "player" if len(finishers) > 1 else "ignore")  # the order of turns
    opponents = [column for column in players if column.heading.kind == "opponent"]
    if winners and opponents == players:
        _set(opponents, "loser")
    elif len(players) == 2 and opponents:
        # Each play has a row from either side, so the rows name everyone without this column.
        meetings = Counter(zip(players[0].cells, players[1].cells, strict=True))
        sides = meetings.items()
        if all(meetings[b, a] == count for (a, b), count in sides) and meetings.total() > 2:
            _set(opponents, "ignore")
    if not having(columns, "player", "loser", "finisher", "scored_players"):
        teams = having(columns, "side")
        _set(teams if len(teams) > 1 or not any(map(_headed_field, columns)) else [], "player")
    if having(columns, "player"):
        _set(having(columns, "loser", "finisher", "scored_players"), "ignore")
    # Whatever its heading, a column is of players if it has the names that others have.
    unknown = [c for c in columns if c.is_free and not c.heading.kind and c.is_text]
    if len(named := having(columns, "player") or winners) == 1 or len(unknown) > 1:
        pool = {name for column in named for name in column.names}
        sharing = [c for c in unknown if 2 * len(c.names & pool) >= len(c.names)]
        _set(sharing if len(sharing) > 1 and len(named) < 2 else [], "player")
    if not having(columns, "player") and having(columns, "score", "place", "won", "winner"):
        numbered = [c for c in columns if c.heading.kind == "player" and c.heading.is_exact]
        _set([column for column in numbered if column.is_free], "player")


def _headed_field(column: Column) -> Field | None:
    """What the column would be, if its heading is a player's name."""
    heading = column.heading
    is_fact = heading.kind in ("score", "place", "won", "result") and heading.whose
    is_name = heading.kind in ("", "colour") or heading.could_be_a_name
    is_seat = heading.kind in ("player", "side") and heading.whose
    if column.chosen or not heading.text or not (is_fact or is_name or is_seat):
        return None
    if heading.whose[:1] in (("winner",), ("loser",)):
        return None
    if column.field == "place" or column.mostly(lambda v: place_of(v) and not is_number(v)):
        return "player_place"
    if column.mostly(is_number) and not (is_fact and column.field == "won"):
        return "player_score"
    return "player_won" if column.mostly(is_flag) else None


def _find_headed_players(columns: list[Column]) -> None:
    """Take headings for the players' names, unless cells name them."""
    named = {name for column in having(columns, *NAMING) for name in column.names}
    found = {column: field for column in columns if (field := _headed_field(column))}
    known = [c for c in columns if folded(c.heading.name) in named and c.field not in NAMING]
    in_cells = having(columns, "player", "scored_players", "loser", "finisher")
    has_cells = any(column.chosen for column in in_cells) or (in_cells and len(known) < 2)
    only_winners = not known and any(column.is_text for column in having(columns, "winner"))
    if (has_cells or only_winners) and not having(columns, *HEADED):
        return
    _set(in_cells, "ignore")
    found |= {column: found.get(column, "player_score") for column in known if not column.chosen}
    plain = {field for column, field in found.items() if not column.heading.kind}
    totals = {column.heading.whose for column in found if column.heading.kind == "score"}
    for column, field in found.items():
        whose = column.heading.whose
        is_part = len(whose) > 1 and (whose[:1] in totals or whose[-1:] in totals)
        # Beside the players' scores, a column of yes and no is about the play.
        is_remark = field == "player_won" and "player_score" in plain and not column.heading.kind
        if column in known or not (is_part or is_remark):
            ticked = field == "player_won" and having(columns, "winner")
            column.field = "player_score" if ticked else field


def _settle_outcomes(columns: list[Column]) -> None:
    seats = _seated(columns)
    for column in having(columns, "won") if len(seats) > 1 else ():
        # Between seats, "Winner" holds 1 or 2, or W or B.
        if column.heading.whose == ("winner",) or not all(map(is_flag, column.values)):
            _set([column], "winner")
    rounds = [column for column in having(columns, "round") if column.heading.whose]
    if len(rounds) > 1:
        _set(rounds, "ignore" if having(columns, "score") else "score")


def _seated(columns: list[Column]) -> list[Column]:
    return [columns[index] for index in seat_columns([column.field for column in columns])]


def _owners(columns: list[Column], chosen: dict[int, int]) -> dict[int, int]:
    """For each column about a seat, the first column of that seat."""
    seated = _seated(columns)
    sides: dict[object, list[Column]] = {}
    for column in seated:
        whose = column.heading.whose
        sides.setdefault(whose if column.field in HEADED else whose[:1], []).append(column)
    # Columns of one side are a team if the sides come out even.
    is_even = len(sides) > 1 and len({len(side) for side in sides.values()}) == 1
    owners = {
        column.index: side[0].index if is_even or column.field in HEADED else column.index
        for side in sides.values()
        for column in side
    }
    owners |= {column.index: column.index for column in seated if not column.heading.text}
    chosen = {index: owner for index, owner in chosen.items() if owner in owners}
    owners |= {index: owner for index, owner in chosen.items() if index in owners}
    owners = {index: owners[owner] for index, owner in owners.items()}
    seats = [columns[index] for index in dict.fromkeys(owners.values())]
    for field in FACTS:
        for column, seat in _pair(having(columns, field), seats):
            owners[column.index] = seat.index
    facts = {column.index for column in having(columns, *FACTS)}
    return owners | {index: owners[owner] for index, owner in chosen.items() if index in facts}


def _pair(facts: list[Column], seats: list[Column]) -> Iterator[tuple[Column, Column]]:
    """Each fact with the seat that its heading names, or else with the seat in its position."""
    named = [
        (fact, seat)
        for fact in facts
        for seat in seats
        if _is_about(fact.heading.whose, seat.heading.whose) and seat.heading.whose
    ]
    if len(seats) == 1 and seats[0].field != "scored_players":
        yield from (
            (f, seats[0]) for f in facts if f.field == "won" or "winner" not in f.heading.whose
        )
        yield from named
    elif len({seat for _fact, seat in named}) == len(seats) or len(facts) != len(seats):
        yield from named
        # "Player, Opponent, Result" is told from the first one's side.
        if seats and not seats[0].heading.whose and seats[0].field == "player":
            plain = [fact for fact in facts if fact.heading.whose in ((), ("my",))]
            yield from ((fact, seats[0]) for fact in plain)
        elif len(seats) == 2 and len(facts) == 1 and not named and facts[0].field == "won":
            yield facts[0], seats[0]
    else:
        yield from zip(facts, seats, strict=True)


def _is_about(fact: tuple[str, ...], seat: tuple[str, ...]) -> bool:
    """Whether they start alike, where "R1" is of the side "red"."""
    if not (fact and seat):
        return False
    initial = fact[0].isalpha() and (fact[0][0] == seat[0] or seat[0][0] == fact[0])
    return fact[0] == seat[0] or initial


def _drop_duplicates(columns: list[Column], owners: dict[int, int]) -> None:
    """Keep a seat's best column for each field: of "Score" and "Total", one is the score."""
    seated = _seated(columns)
    kept = set[object]()
    for column in sorted(columns, key=_rank):
        field, heading = column.field, column.heading
        key: object = HEADED.get(field, field), owners.get(column.index)
        if field in NAMING and column in seated:
            key = field, heading.whose, heading.kind == "partner", heading.text or column.index
            key = (
                (field, "") if heading.kind in ("player", "players") and not heading.whose else key
            )
        may_repeat = field == "note" or (field == "score" and heading.kind == "round")
        if (key in kept and not may_repeat) or (field in FACTS and column.index not in owners):
            _set([column], "ignore")
        kept.add(key)
    for column in having(columns, "ignore"):
        owners.pop(column.index, None)


def _rank(column: Column) -> tuple[bool, bool, bool, int, int]:
    """A sort key: chosen first, then filled in, then the plainer and likelier heading."""
    heading = column.heading
    is_worded = column.field in HEADED and bool(heading.kind)
    return not column.chosen, not column.values, is_worded, len(heading.whose), heading.rank


def _has_lists(columns: list[Column]) -> bool:
    """Whether cells list players. "Smith, Jo" and "Trinidad and Tobago" are one name each."""
    seated = [column for column in _seated(columns) if column.field not in HEADED]
    cells = [cell for column in seated for cell in column.values]
    lists = {cell: names for cell in cells if len(names := split_names(cell)) > 1}
    are_most = 2 * sum(cell in lists for cell in cells) > len(cells)
    if len(seated) == 1:
        if having(columns, "winner") and not having(columns, "score", "place", "won"):
            return bool(lists)
        is_plural = seated[0].heading.kind in ("players", "side") or having(columns, "winner")
        return bool(is_plural and (are_most or (lists and not having(columns, "score", "place"))))
    if all(cell.count(",") == 1 for cell in cells):
        return any(column.heading.kind != "colour" for column in seated) and bool(cells)
    alone = {folded(cell) for cell in cells}
    recur = any(folded(name) in alone for names in lists.values() for name in names)
    return recur or 5 * sum(cell in lists for cell in cells) > len(cells)


def _row_kind(columns: list[Column], owners: dict[int, int], lists: bool) -> RowKind:
    seats = [columns[index] for index in set(owners.values())]
    labels = zip(*(c.cells for c in having(columns, "date", "game", "play")), strict=True)
    same = [set(below) <= {*above, ""} for above, below in pairwise(labels)]
    follows = [at for at in range(1, len(columns[0].cells)) if not same or same[at - 1]]
    if len(seats) == 1 and seats[0].field == "player":
        if not lists:
            return "players"
        # Lists in a row each are teams if neighbours have other players and another outcome.
        names = [set(split_names(folded(cell))) for cell in seats[0].cells]
        outcomes = having(columns, "score", "place", "won")
        meets = (at for at in follows if names[at].isdisjoint(names[at - 1]))
        differ = any(c.cells[at] != c.cells[at - 1] for at in meets for c in outcomes)
        return "players" if differ else "plays"
    counts_on = any(
        c.cells[at] != c.cells[at - 1] for c in having(columns, "round") for at in follows
    )
    scored = having(columns, "player_score") and not having(columns, "winner")
    return "rounds" if counts_on and scored else "plays"


def _find_play_numbers(columns: list[Column]) -> None:
    """Take an "ID" or "Round" column for the plays' numbers if neighbouring rows often share it."""
    for column in columns:
        counts = column.heading.kind in ("numbering", "round") and column.heading.is_exact
        if counts and column.field in ("ignore", "round") and not having(columns, "play"):
            shared = sum(below in (above, "") for above, below in pairwise(column.cells))
            if column.values and 3 * shared >= len(column.cells):
                _set([column], "play")
