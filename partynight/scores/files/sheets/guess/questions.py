"""What a sheet leaves open, or could mean in two ways."""

from collections.abc import Iterator
from itertools import pairwise

from partynight.common.marking import N_
from partynight.files.messages import Message, excerpt
from partynight.scores.files.names import folded
from partynight.scores.files.readings import OpenQuestion, ReadOptions, listed
from partynight.scores.files.sheets.guess.columns import Column, having, unused
from partynight.scores.files.sheets.guess.players import sharing_words, unknown_words
from partynight.scores.files.sheets.headings import is_summary
from partynight.scores.files.sheets.model import NAME_IN_HEADING, OUTCOMES, SEAT_FACTS, Sheet
from partynight.scores.files.values import DRAWS, is_flag, is_number, score_of

_NO_HEADER = N_(
    "This sheet has no known headings, such as date, game, player and score, "
    "so it is not clear which column is which."
)
_NO_PLAYERS = N_("This sheet has no player column, and no column of scores for each player.")
_NO_OUTCOME = N_("This sheet has no score, place, won or winner column.")
_NO_DATE = N_("This sheet has no date column.")
_NO_GAME = N_("This sheet has no game column.")
_NAME_OR_NOT = N_("The heading %(names)s could be a player's name, or mean something else.")
_NOT_NAMES = N_("It is not clear whether the headings %(names)s are the names of players.")
_PLACES = N_("The numbers under %(names)s could be places or scores.")
_WHOSE = N_("It is not clear whose scores are under %(names)s.")
_WHO_WON = N_("It is not clear which of the players the marks under %(names)s stand for.")
_ONE_SIDE = N_(
    "The sheet names only the opponents. Say which of %(names)s holds the other player's results."
)
_ROUNDS = N_("The rows could be separate plays, the rounds of one play, or its running totals.")

_LAST_PLACE = 12


def questions(sheet: Sheet, columns: list[Column], given: ReadOptions) -> Iterator[OpenQuestion]:
    unowned = _unowned(sheet, columns, given)
    # One column of numbers could be anything, unless someone has said what it is.
    is_lone = len(sheet.seats) == 1 and sheet.seats[0].name and not given.rows
    if not sheet.seats or (is_lone and not columns[sheet.seats[0].columns[0]].is_chosen):
        yield OpenQuestion("columns", Message(_NO_PLAYERS if sheet.header.cells else _NO_HEADER))
    elif not (sheet.has("score", *OUTCOMES) or (unowned and len(sheet.seats) > 1)):
        yield OpenQuestion("columns", Message(_NO_OUTCOME))
    else:
        open_doubts = [
            (template, doubted)
            for template, doubted in _doubts(sheet, columns)
            if not any(column.is_chosen or column.index in given.owners for column in doubted)
        ]
        for template, doubted in (*open_doubts, (_WHOSE, unowned)):
            if indexes := tuple(column.index for column in doubted):
                names = listed([f"“{excerpt(sheet.heading(index))}”" for index in indexes])
                yield OpenQuestion("columns", Message(template, {"names": names}), indexes)
        if not given.rows and _could_be_rounds(sheet, columns):
            yield OpenQuestion("rows", Message(_ROUNDS))
    if not sheet.has("date") and given.date is None:
        yield OpenQuestion("date", Message(_NO_DATE))
    if not sheet.has("game") and not given.game:
        yield OpenQuestion("game", Message(_NO_GAME))


def _doubts(sheet: Sheet, columns: list[Column]) -> Iterator[tuple[str, list[Column]]]:
    """Each doubt with its columns. Setting any one of them settles it."""
    players, scores = having(columns, *NAME_IN_HEADING), having(columns, "score")
    other_scores = unused(columns, "score")
    winners = [columns[index] for index in sheet.winner_columns]
    yield _WHO_WON, [column for column in winners if _has_unclear_marks(sheet, column)]
    if players:
        named = {name for column in winners for name in column.names}
        for column in _odd_ones_out(players, columns):
            if folded(column.heading.name) not in named:
                yield _NAME_OR_NOT, [column]
        if not winners and _are_unlikely_names(players, columns):
            yield _NOT_NAMES, players + unknown_words(columns)
        elif not winners and _could_be_places(sheet, players):
            yield _PLACES, players
    elif [seat.field for seat in sheet.seats] == ["winner"]:
        figures = [column for column in unused(columns, "unknown") if column.mostly(is_number)]
        yield _NOT_NAMES, figures if len(figures) > 1 else []
    elif [column.heading.kind for column in having(columns, "player")] == ["opponent"]:
        yield _ONE_SIDE, scores + other_scores + having(columns, "won")
    elif not sheet.has(*OUTCOMES):
        # Of "Score 1" and "Score 2", neither is the likelier, so neither may just be dropped.
        used = {column.heading.unlikeliness for column in scores}
        twins = [column for column in other_scores if column.heading.unlikeliness in used]
        yield _WHOSE, twins and scores + twins


def _has_unclear_marks(sheet: Sheet, winner: Column) -> bool:
    """Ticks that are no seat's label, or only 1 and 2 for more seats, which may be two teams."""
    marks = set(map(folded, winner.values))
    labels = DRAWS.union(*(seat.labels for seat in sheet.seats))
    could_be_teams = len(sheet.seats) > 2 and set() < marks <= {"1", "2"}
    are_ticks = all(map(is_flag, marks)) and not marks <= labels
    return (could_be_teams or are_ticks) and not winner.heading.is_id


def _odd_ones_out(players: list[Column], columns: list[Column]) -> Iterator[Column]:
    """Of three or more, those unlike the rest in their heading, their position or their numbers."""
    players = [column for column in players if column.values]
    sizes = {column: sorted(map(abs, _numbers(column))) for column in players}
    at = {column: position for position, column in enumerate(c for c in columns if c.values)}
    phrases = [column for column in players if column.heading.is_phrase]
    for column in players if len(players) > 2 else ():
        others = [each for each in players if each is not column]
        are_neighbours = at[others[-1]] - at[others[0]] < len(others)
        own, ends = sizes[column], [end for c in others for end in sizes[c][:1] + sizes[c][-1:]]
        is_minutes = column.heading.kind == "duration" and column is players[-1]  # "Min"
        stands_apart = are_neighbours and at[column] > at[others[-1]] + 1
        off_scale = len(own) > 2 and ends and (own[0] > 2 * max(ends) or 3 * own[-1] < min(ends))
        never_varies = len(own) > 3 and own[0] == own[-1] > 1 and len(set(ends)) > len(others)
        if is_minutes or phrases == [column] or stands_apart or off_scale or never_varies:
            yield column


def _are_unlikely_names(players: list[Column], columns: list[Column]) -> bool:
    """Whether the headings seem to be sides or categories, or the names seem to be elsewhere."""
    headings, words = [column.heading for column in players], unknown_words(columns)
    firsts = [heading.whose[:1] for heading in headings if heading.kind == "unknown"]
    names = {folded(heading.name) for heading in headings}
    return bool(
        all(heading.has_side or heading.kind in ("player", "side") for heading in headings)
        or all(heading.name[-1:].isdecimal() for heading in headings)
        or 2 * len(set(firsts)) <= len(firsts) > 3  # "Ana birds", "Ana eggs"
        or any(c.index < players[0].index and c.names <= names for c in words)  # a cross-table
        or sharing_words(columns, [])
        or (words and any(column.heading.is_exact for column in unused(columns, "score")))
    )


def _could_be_places(sheet: Sheet, players: list[Column]) -> bool:
    """Whether the scores are all such as places are, and half the rows have a first."""
    options, numbers = sheet.options, [n for column in players for n in _numbers(column)]
    if options.lowest_wins or options.lowest_wins_in or options.rows != "plays":
        return False
    return (
        all(column.field == "player_score" and column.heading.kind != "score" for column in players)
        and set(numbers) <= set(range(1, max(_LAST_PLACE, len(players)) + 1))
        and 2 * numbers.count(1) >= len(players[0].cells) > 1
        and (len(players) > 2 or all(1 in _numbers(column) for column in players))
    )


def _unowned(sheet: Sheet, columns: list[Column], given: ReadOptions) -> list[Column]:
    """The columns of no seat, or the scores that would decide though some seats have none."""
    lost = [c for c in having(columns, *SEAT_FACTS) if c.index not in sheet.options.owners]
    if lost or sheet.has(*OUTCOMES) or all("score" in seat.facts for seat in sheet.seats):
        return lost
    scores = having(columns, "score") + unused(columns, "score")
    return [column for column in scores if column.index not in given.owners]


def _could_be_rounds(sheet: Sheet, columns: list[Column]) -> bool:
    scores = [_numbers(column) for column in having(columns, "player_score")]
    if sheet.options.rows == "rounds":
        rises = [a <= b for column in scores for a, b in pairwise(column[:6])]
        return len(rises) >= 8 and all(rises)
    if sheet.options.rows == "players":
        rounds = [c for c in columns if c.heading.kind == "round" and not c.is_chosen]
        rounds = [c for c in having(rounds, "play", "round") if len(set(c.values)) > 1]
        return bool(rounds) and not sheet.has(*OUTCOMES)
    has_total = any(is_summary(row.cells[0]) for row in sheet.body[-3:])
    return bool(scores) and has_total and not sheet.has("date", "game", "play", "winner")


def _numbers(column: Column) -> list[float]:
    return [score for score in map(score_of, column.values) if score is not None]
