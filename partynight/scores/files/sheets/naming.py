"""Guessing which columns name the players, by comparing the columns with each other."""

from collections import Counter

from partynight.scores.files.names import folded
from partynight.scores.files.readings import Field
from partynight.scores.files.sheets.columns import (
    Column,
    having,
    is_flag,
    is_number,
    seated,
    settle,
)
from partynight.scores.files.sheets.model import HEADED, NAMING
from partynight.scores.files.values import place_of


def find_players(columns: list[Column]) -> None:
    _drop_false_names(columns)
    _find_more_names(columns)
    _find_names_in_headings(columns)
    _settle_outcomes(columns)


def _drop_false_names(columns: list[Column]) -> None:
    naming = having(columns, *NAMING)
    whose = {column.heading.whose for column in naming}
    for column in naming:
        # "Player 1's deck" is about "Player 1".
        *seat, last = column.heading.whose or ("",)
        if tuple(seat) in whose and last.isalpha() and not column.heading.is_exact:
            settle([column], "ignore")
    winners, finishers = having(columns, "winner"), having(columns, "finisher")
    # Alone or beside a winner, "First" is whoever began.
    if any(place_of(c.heading.text) == 1 for c in finishers) and (winners or len(finishers) == 1):
        settle(finishers, "player" if len(finishers) > 1 else "ignore")
    players = having(columns, "player")
    opponents = [column for column in players if column.heading.kind == "opponent"]
    if winners and opponents == players:
        settle(opponents, "loser")
    elif len(players) == 2 and _are_mirrored(*players):
        settle(opponents, "ignore")
    if having(columns, "player"):
        settle(having(columns, "loser", "finisher", "scored_players"), "ignore")


def _are_mirrored(players: Column, opponents: Column) -> bool:
    """Whether each play has a row from either side, so that the rows name everyone anyway."""
    meetings = Counter(zip(players.cells, opponents.cells, strict=True))
    return all(meetings[other, one] == count for (one, other), count in meetings.items())


def _find_more_names(columns: list[Column]) -> None:
    """Teams, numbers and columns with unknown headings may be all that names the players."""
    players = having(columns, "player")
    # A heading such as "red_score" is less likely to be a player's than "Ana" is.
    headed = [c for c in columns if _as_headed(c) and not c.heading.has_side and c.heading.whose]
    unknown = [c for c in columns if c.is_free and not c.heading.kind and c.is_text][:20]
    pool = [*players, *having(columns, "winner"), *unknown]
    sharing = [c for c in unknown if any(c.names & other.names for other in pool if other is not c)]
    teams = having(columns, "side")
    numbers = [
        c for c in columns if c.is_free and c.heading.kind == "player" and c.heading.is_exact
    ]
    if having(columns, "player", "loser", "finisher", "scored_players"):
        return
    if len(teams) > 1 or (teams and not headed):
        settle(teams, "player")
    elif len(sharing) > 1 and not headed:
        settle(sharing, "player")
    elif having(columns, "score", "place", "won", "winner"):
        numbers = [column for column in numbers if not column.heading.could_be_a_name]
        are_ids = all(column.heading.is_id for column in numbers)
        settle(numbers if are_ids or len(numbers) == 1 else [], "player")


def _as_headed(column: Column) -> Field | None:
    """What the column would be, if its heading is a player's name."""
    heading = column.heading
    is_fact = heading.kind in ("score", "place", "won", "result") and bool(heading.whose)
    is_fact &= not heading.could_be_a_name
    is_name = heading.kind in ("", "colour") or heading.could_be_a_name
    is_seat = heading.kind in ("player", "side") and heading.whose
    if column.chosen or not heading.text or not (is_fact or is_name or is_seat):
        return None
    if column.field in NAMING or heading.whose[:1] in (("winner",), ("loser",)):
        return None
    if column.field == "place" or column.mostly(lambda v: place_of(v) and not is_number(v)):
        return "player_place"
    if column.mostly(is_number) and not (is_fact and column.field == "won"):
        return "player_score"
    return "player_won" if column.mostly(is_flag) else None


def _find_names_in_headings(columns: list[Column]) -> None:
    """Take headings for the players' names, unless cells name other players."""
    named = {name for column in having(columns, *NAMING) for name in column.names}
    known = [c for c in columns if folded(c.heading.name) in named and c.field not in NAMING]
    in_cells = having(columns, "player", "scored_players", "loser", "finisher")
    has_cells = any(column.chosen for column in in_cells) or (in_cells and len(known) < 2)
    only_winners = not known and any(column.is_text for column in having(columns, "winner"))
    is_told = bool(having(columns, *HEADED))
    if (has_cells or only_winners) and not is_told:
        return
    # Somebody's own scores may stand beside a column of opponents.
    opponents = [column for column in in_cells if is_told and column.heading.kind == "opponent"]
    settle([column for column in in_cells if column not in opponents], "ignore")
    found = {column: field for column in columns if (field := _as_headed(column)) and not opponents}
    has_scores = any(field == "player_score" and not c.heading.kind for c, field in found.items())
    for column in known:
        settle([column], "player_place" if found.get(column) == "player_place" else "player_score")
    for column, field in found.items():
        # Beside the players' scores, a column of yes and no is about the play.
        is_remark = field == "player_won" and has_scores and not column.heading.kind
        if _is_a_part(column, [*found]):
            settle([column], "ignore")
        elif field == "player_won" and having(columns, "winner"):
            settle([] if is_remark else [column], "player_score")  # ticks for who played
        elif not is_remark:
            settle([column], field)


def _is_a_part(column: Column, columns: list[Column]) -> bool:
    """Whether it is "Ana's birds", beside "Ana" and "Ben's birds"."""
    whose = column.heading.whose
    names = {other.heading.whose for other in columns} if len(whose) > 1 else set()
    for name, part in ((whose[:1], whose[1:]), (whose[-1:], whose[:-1])):
        others = (each for each in names if len(each) == 1 and each != name)
        if name in names and any((*o, *part) in names or (*part, *o) in names for o in others):
            return True
    return False


def _settle_outcomes(columns: list[Column]) -> None:
    seats = seated(columns)
    for column in having(columns, "won") if len(seats) > 1 else ():
        # Between seats, "Winner" holds 1 or 2, or W or B.
        if column.heading.whose == ("winner",) or not all(map(is_flag, column.values)):
            settle([column], "winner")
    if len(rounds := [column for column in having(columns, "round") if column.heading.whose]) > 1:
        settle(rounds, "ignore" if having(columns, "score") else "score")
    for winner in having(columns, "winner") if len(seats) == 1 else ():
        for places in having(columns, "place"):
            rows = zip(seats[0].cells, winner.cells, places.cells, strict=True)
            firsts = [place_of(place) == 1 for name, won, place in rows if name == won]
            # Where the winners are seldom first, these are the seats or the turns.
            settle([places] if 2 * sum(firsts) < len(firsts) else [], "ignore")
