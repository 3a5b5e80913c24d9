"""Guessing where the players' names are, by comparing the columns with each other."""

from collections import Counter
from itertools import product

from partynight.scores.files.names import folded
from partynight.scores.files.readings import Field
from partynight.scores.files.sheets.guess.columns import Column, assign, having, seated, unused
from partynight.scores.files.sheets.model import NAME_IN_HEADING, NAMES_IN_CELLS, PLAYER_LISTS
from partynight.scores.files.values import is_flag, is_number, place_of


def find_players(columns: list[Column]) -> None:
    _drop_false_names(columns)
    if not having(columns, *PLAYER_LISTS):
        assign(_other_names(columns), "player")
    if _headings_are_names(columns):
        _take_names_from_headings(columns)
    _check_outcomes(columns)


def _drop_false_names(columns: list[Column]) -> None:
    naming = having(columns, *NAMES_IN_CELLS)
    seats = {column.heading.whose for column in naming}
    # "Player 1's mood" is only about "Player 1".
    about = [c for c in naming if not c.heading.is_exact and c.heading.whose[:-1] in seats]
    assign([c for c in about if "".join(c.heading.whose[-1:]).isalpha()], "ignore")
    winners, finishers = having(columns, "winner"), having(columns, "finisher")
    # Alone or beside a winner, "First" is whoever began.
    if any(place_of(c.heading.text) == 1 for c in finishers) and (winners or len(finishers) == 1):
        assign(finishers, "player" if len(finishers) > 1 else "ignore")
    players = having(columns, "player")
    opponents = [column for column in players if column.heading.kind == "opponent"]
    if winners and opponents == players:
        assign(opponents, "loser")
    elif len(players) == 2:
        # Where each play has a row from either side, the rows name everyone anyway.
        pairs = Counter(zip(players[0].cells, players[1].cells, strict=True))
        if all(pairs[b, a] == pairs[a, b] for a, b in pairs):
            assign(opponents, "ignore")
    if having(columns, "player"):
        assign(having(columns, "loser", "finisher", "scored_players"), "ignore")


def _other_names(columns: list[Column]) -> list[Column]:
    """With no known column of players: teams, columns that share their words, or players' ids."""
    # A heading such as "red_score" is less likely to be a player's than "Ana" is.
    has_names = any(_as_player(c) and c.heading.whose and not c.heading.has_side for c in columns)
    teams = having(columns, "side")
    if len(teams) > 1 or (teams and not has_names):
        return teams
    if not has_names and len(sharing := sharing_words(columns, having(columns, "winner"))) > 1:
        return sharing
    ids = unused(columns, "player")
    ids = [c for c in ids if c.heading.is_exact and not c.heading.could_be_a_name]
    are_ids = len(ids) == 1 or all(column.heading.is_id for column in ids)
    return ids if are_ids and having(columns, "score", "place", "won", "winner") else []


def unknown_words(columns: list[Column]) -> list[Column]:
    return [column for column in unused(columns, "unknown") if column.is_text][:20]


def sharing_words(columns: list[Column], others: list[Column]) -> list[Column]:
    """The unknown columns that have a word in common with another, as columns of players do."""
    words = unknown_words(columns)
    return [c for c in words if any(c.names & o.names for o in words + others if o is not c)]


def _named_in_cells(columns: list[Column]) -> list[Column]:
    """The columns whose heading is a name that some cell has too, such as a winner's."""
    names = {name for column in having(columns, *NAMES_IN_CELLS) for name in column.names}
    return [c for c in columns if folded(c.heading.name) in names and c.field not in NAMES_IN_CELLS]


def _headings_are_names(columns: list[Column]) -> bool:
    """They are if a person has said so, or unless cells name other players."""
    lists, named = having(columns, *PLAYER_LISTS), _named_in_cells(columns)
    if having(columns, *NAME_IN_HEADING):
        # One player's scores may stand beside a column of opponents.
        return all(column.heading.kind != "opponent" for column in lists)
    if lists:
        return len(named) > 1 and not any(column.is_chosen for column in lists)
    return bool(named) or not any(column.is_text for column in having(columns, "winner"))


def _take_names_from_headings(columns: list[Column]) -> None:
    named = _named_in_cells(columns)
    assign(having(columns, *PLAYER_LISTS), "ignore")
    found = {column: field for column in columns if (field := _as_player(column))}
    plain = {column: field for column, field in found.items() if column.heading.kind == "unknown"}
    are_places = {column.field for column in having(columns, *NAME_IN_HEADING)} == {"player_place"}
    whose = {column.heading.whose for column in found}
    for column, field in found.items():
        # Beside the players' scores, a column of yes and no is about the play.
        is_remark = plain.get(column) == "player_won" and "player_score" in plain.values()
        if is_remark or _is_a_part(column.heading.whose, whose):
            field = "ignore"
        elif field == "player_won" and having(columns, "winner"):
            field = "player_score"  # ticks for who played
        elif are_places and column.heading.kind != "score":
            field = "player_place"  # like the one that a person has set
        assign([column], field)
    assign([column for column in named if column.field not in NAME_IN_HEADING], "player_score")


def _as_player(column: Column) -> Field | None:
    """What the column would be, if its heading is a player's name."""
    heading = column.heading
    is_name = heading.kind in ("unknown", "colour") or heading.could_be_a_name
    is_about_one = heading.kind in ("score", "place", "won", "result", "player", "side")
    if not (is_name or (is_about_one and heading.whose)) or not heading.text or column.is_chosen:
        return None
    if column.field in ("date", *NAMES_IN_CELLS) or heading.whose[:1] in (("winner",), ("loser",)):
        return None
    if column.field == "place" or column.mostly(lambda v: place_of(v) and not is_number(v)):
        return "player_place"
    if column.mostly(is_number) and (is_name or column.field != "won"):
        return "player_score"
    return "player_won" if column.mostly(is_flag) else None


def _is_a_part(whose: tuple[str, ...], headings: set[tuple[str, ...]]) -> bool:
    """Whether it is "Ana's birds", beside "Ana" and "Ben's birds"."""
    names = [name for name in headings if len(name) == 1] if len(whose) > 1 else []
    if whose[:1] in names:
        return sum(name + whose[1:] in headings for name in names) > 1
    return whose[-1:] in names and sum(whose[:-1] + name in headings for name in names) > 1


def _check_outcomes(columns: list[Column]) -> None:
    seats = seated(columns)
    if len(seats) > 1:
        # Between seats, "Winner" holds 1 or 2, or W or B.
        for column in having(columns, "won"):
            if column.heading.whose == ("winner",) or not all(map(is_flag, column.values)):
                assign([column], "winner")
    if len(rounds := [column for column in having(columns, "round") if column.heading.whose]) > 1:
        assign(rounds, "ignore" if having(columns, "score") else "score")
    if len(seats) == 1:
        for winner, places in product(having(columns, "winner"), having(columns, "place")):
            rows = zip(seats[0].cells, winner.cells, places.cells, strict=True)
            firsts = [place_of(place) == 1 for name, won, place in rows if name == won]
            # Where the winners are seldom first, these are the seats or the turns.
            if 2 * sum(firsts) < len(firsts):
                assign([places], "ignore")
