"""What a sheet leaves open, or could mean in two ways."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from partynight.files.messages import N_, Message, excerpt
from partynight.scores.files.readings import OpenQuestion, ReadOptions, listed
from partynight.scores.files.sheets.columns import Column
from partynight.scores.files.sheets.guessing import having
from partynight.scores.files.sheets.headings import is_summary
from partynight.scores.files.sheets.model import HEADED, Sheet
from partynight.scores.files.values import score_of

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
_ROUNDS = N_("The rows could be separate plays, the rounds of one play, or its running totals.")


def questions(sheet: Sheet, columns: list[Column], given: ReadOptions) -> Iterator[OpenQuestion]:
    if missing := _missing(sheet, given):
        yield OpenQuestion("columns", Message(missing))
    else:
        for template, doubted in _doubts(sheet, columns):
            indexes = tuple(column.index for column in doubted)
            if indexes and {*given.columns, *given.owners}.isdisjoint(indexes):
                names = listed([f"“{excerpt(sheet.heading(index))}”" for index in indexes])
                yield OpenQuestion("columns", Message(template, {"names": names}), indexes)
        if not given.rows and _rows_are_in_doubt(sheet, columns):
            yield OpenQuestion("rows", Message(_ROUNDS))
    if not sheet.has("date") and given.date is None:
        yield OpenQuestion("date", Message(_NO_DATE))
    if not sheet.has("game") and not given.game:
        yield OpenQuestion("game", Message(_NO_GAME))


def _missing(sheet: Sheet, given: ReadOptions) -> str | None:
    # One column of numbers could be anything, unless someone has said what it is.
    is_lone = len(sheet.seats) == 1 and sheet.seats[0].name and not given.rows
    if not sheet.seats or (is_lone and HEADED.keys().isdisjoint(given.columns.values())):
        return _NO_PLAYERS if sheet.header else _NO_HEADER
    outcomes = ("score", "scores", "place", "won", "winner", "loser", "finisher", "scored_players")
    return None if sheet.has(*outcomes, *HEADED) else _NO_OUTCOME


def _doubts(sheet: Sheet, columns: list[Column]) -> Iterator[tuple[str, list[Column]]]:
    """Each doubt with its columns, of which a person has to set at least one."""
    headed = having(columns, *HEADED)
    spare = [column for column in columns if column.is_free]
    words = [column for column in spare if not column.heading.kind and column.is_text][:20]
    # After the players, "Min" could be minutes. A winner column would have said.
    last = [c for c in headed[2:][-1:] if c.heading.kind == "duration" and not sheet.picks]
    yield _NAME_OR_NOT, last
    if headed and not any(column.mostly(bool) for column in having(columns, "winner")):
        firsts = [column.heading.whose[:1] for column in headed if not column.heading.kind]
        has_names = any(a.names & b.names for a, b in combinations(words, 2))
        has_total = any(c.heading.kind == "score" and c.heading.is_exact for c in spare)
        are_sides = all(column.heading.kind == "colour" for column in headed)
        are_parts = 2 * len(set(firsts)) <= len(firsts) > 3
        if has_names or (words and has_total) or are_sides or are_parts:
            yield _NOT_NAMES, headed + words
    elif not headed and not sheet.has("scores", "scored_players"):
        scored = [seat for seat in sheet.seats if "score" in seat.facts]
        lost = [c for c in spare if c.heading.kind == "score" and c.values]
        is_decided = sheet.has("winner", "loser", "finisher", "won", "place")
        if not is_decided and len(scored) < len(sheet.seats):
            yield _WHOSE, having(columns, "score") + lost
        elif len(sheet.seats) == 1 and any(c.heading.kind == "opponent" for c in columns):
            yield _NOT_NAMES, [c for c in having(columns, "player") if c.heading.kind == "opponent"]


def _rows_are_in_doubt(sheet: Sheet, columns: list[Column]) -> bool:
    scores = [[*map(score_of, column.values)] for column in having(columns, "player_score")]
    if sheet.options.rows == "rounds":
        steps = [(a or 0) <= (b or 0) for column in scores for a, b in pairwise(column[:6])]
        return len(steps) >= 8 and all(steps)
    has_total = any(is_summary(row.cells[0]) for row in sheet.body[-3:])
    return bool(scores) and has_total and not sheet.has("date", "game", "play", "winner")
