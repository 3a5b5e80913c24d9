"""What a sheet leaves open, or could mean in two ways."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from partynight.files.messages import N_, Message, excerpt
from partynight.scores.files.names import folded
from partynight.scores.files.readings import Field, OpenQuestion, ReadOptions, listed
from partynight.scores.files.sheets.columns import Column, having, is_flag, is_number
from partynight.scores.files.sheets.headings import is_summary
from partynight.scores.files.sheets.model import FACTS, HEADED, Sheet
from partynight.scores.files.values import DRAWS, score_of

_OUTCOMES: tuple[Field, ...] = (
    "score",
    "scores",
    "scored_players",
    "place",
    "won",
    "winner",
    "loser",
    "finisher",
)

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
_WHOSE = N_("It is not clear whose scores are under %(names)s.")
_WHO_WON = N_("It is not clear which of the players the marks under %(names)s stand for.")
_ONE_SIDE = N_(
    "The sheet names only the opponents. Say which of %(names)s holds the other player's results."
)
_ROUNDS = N_("The rows could be separate plays, the rounds of one play, or its running totals.")


def questions(sheet: Sheet, columns: list[Column], given: ReadOptions) -> Iterator[OpenQuestion]:
    if missing := _missing(sheet, columns, given):
        yield OpenQuestion("columns", Message(missing))
    else:
        doubts = [
            (template, doubted)
            for template, doubted in _doubts(sheet, columns)
            if not any(column.chosen or column.index in given.owners for column in doubted)
        ]
        for template, doubted in (*doubts, (_WHOSE, _unowned(sheet, columns, given))):
            if indexes := tuple(column.index for column in doubted):
                names = listed([f"“{excerpt(sheet.heading(index))}”" for index in indexes])
                yield OpenQuestion("columns", Message(template, {"names": names}), indexes)
        if not given.rows and _rows_are_in_doubt(sheet, columns):
            yield OpenQuestion("rows", Message(_ROUNDS))
    if not sheet.has("date") and given.date is None:
        yield OpenQuestion("date", Message(_NO_DATE))
    if not sheet.has("game") and not given.game:
        yield OpenQuestion("game", Message(_NO_GAME))


def _missing(sheet: Sheet, columns: list[Column], given: ReadOptions) -> str | None:
    # One column of numbers could be anything, unless someone has said what it is.
    is_lone = len(sheet.seats) == 1 and sheet.seats[0].name and not given.rows
    if not sheet.seats or (is_lone and HEADED.keys().isdisjoint(given.columns.values())):
        return _NO_PLAYERS if sheet.header else _NO_HEADER
    has_scores = len(sheet.seats) > 1 and _unowned(sheet, columns, given)
    return None if has_scores or sheet.has(*_OUTCOMES, *HEADED) else _NO_OUTCOME


def _doubts(sheet: Sheet, columns: list[Column]) -> Iterator[tuple[str, list[Column]]]:
    """Each doubt with its columns, of which a person has to set at least one."""
    headed, scores = having(columns, *HEADED), having(columns, "score")
    spare = [column for column in columns if column.is_free and column.values]
    spare_scores = [column for column in spare if column.heading.kind == "score"]
    labels = {label for seat in sheet.seats for label in seat.labels} | DRAWS
    picks = [columns[index] for index in sheet.picks if not columns[index].heading.is_id]
    yield (
        _WHO_WON,
        [c for c in picks if all(map(is_flag, c.values)) and set(map(folded, c.values)) - labels],
    )
    if len(sheet.seats) > 2:
        yield _WHO_WON, [c for c in picks if c.names and c.names <= {"1", "2"}]  # perhaps teams
    if [seat.field for seat in sheet.seats] == ["winner"]:
        figures = [
            c for c in spare if c.heading.name and not c.heading.kind and c.mostly(is_number)
        ]
        yield _NOT_NAMES, figures if len(figures) > 1 else []
    elif headed and not picks:
        # After the players, "Min" could be minutes.
        yield _NAME_OR_NOT, [c for c in headed[2:][-1:] if c.heading.kind == "duration"]
        yield _NOT_NAMES, _unlikely_names(headed, spare)
    elif [column.heading.kind for column in having(columns, "player")] == ["opponent"]:
        yield _ONE_SIDE, [] if headed else scores + spare_scores + having(columns, "won")
    elif not sheet.has(*HEADED, *_OUTCOMES[1:]):
        # Of "Score 1" and "Score 2", neither is the likelier, so neither may just be dropped.
        used = {(column.heading.rank, len(column.heading.whose)) for column in scores}
        twins = [c for c in spare_scores if (c.heading.rank, len(c.heading.whose)) in used]
        yield _WHOSE, twins and scores + twins


def _unowned(sheet: Sheet, columns: list[Column], given: ReadOptions) -> list[Column]:
    """The columns of no seat, or the scores that would decide though some seats have none."""
    lost = [c for c in having(columns, *FACTS) if c.index not in sheet.options.owners]
    if sheet.has(*HEADED, *_OUTCOMES[1:]) or all("score" in seat.facts for seat in sheet.seats):
        return lost
    scores = [c for c in columns if c.is_free and c.heading.kind == "score" and c.values]
    return lost or [c for c in having(columns, "score") + scores if c.index not in given.owners]


def _unlikely_names(headed: list[Column], spare: list[Column]) -> list[Column]:
    """If the headings seem to be sides or categories: those columns, and those that hold words."""
    words = [column for column in spare if not column.heading.kind and column.is_text][:20]
    firsts = [column.heading.whose[:1] for column in headed if not column.heading.kind]
    names = {folded(column.heading.name) for column in headed}
    is_unlikely = (
        all(c.heading.has_side or c.heading.kind in ("player", "side") for c in headed)
        or all(column.heading.name[-1:].isdecimal() for column in headed)
        or 2 * len(set(firsts)) <= len(firsts) > 3
        or any(c.index < headed[0].index and c.names <= names for c in words)  # a cross-table
        or any(one.names & other.names for one, other in combinations(words, 2))
        or (words and any(c.heading.kind == "score" and c.heading.is_exact for c in spare))
    )
    return headed + words if is_unlikely else []


def _rows_are_in_doubt(sheet: Sheet, columns: list[Column]) -> bool:
    scores = [[*map(score_of, column.values)] for column in having(columns, "player_score")]
    if sheet.options.rows == "rounds":
        steps = [(a or 0) <= (b or 0) for column in scores for a, b in pairwise(column[:6])]
        return len(steps) >= 8 and all(steps)
    has_total = any(is_summary(row.cells[0]) for row in sheet.body[-3:])
    return bool(scores) and has_total and not sheet.has("date", "game", "play", "winner")
