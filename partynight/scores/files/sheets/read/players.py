"""The players that one row of a sheet holds, and which of them won."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from partynight.common.limits import GAME_NAME_LENGTH
from partynight.common.marking import N_
from partynight.files.csv_writer import unguard
from partynight.files.messages import excerpt
from partynight.files.tables import Row
from partynight.scores.files.gathering import NO_NAME, check_player_count
from partynight.scores.files.limits import SHARED_LINES
from partynight.scores.files.names import VERSUS, folded, scored_names, split_names
from partynight.scores.files.readings import UnusablePlay
from partynight.scores.files.records import ImportedPlayer
from partynight.scores.files.sheets.model import Seat, Sheet, cell_in
from partynight.scores.files.values import (
    BLANKS,
    DRAWS,
    TICKS,
    flag_of,
    place_of,
    score_of,
    scores_of,
)
from partynight.scores.files.words import cell_words

_NO_RESULT = BLANKS | cell_words("unfinished")
_NOBODY = BLANKS | DRAWS | cell_words("nobody") | {"?"}
_EVERYBODY = cell_words("everybody")

_STRANGER = N_("The winner “%(name)s” is not one of this play's players, read as: %(players)s.")
_NOT_A_SCORE = N_("“%(text)s” is not a score.")
_NOT_A_PLACE = N_("“%(text)s” is not a place.")
_NOT_A_FLAG = N_("“%(text)s” is neither yes nor no.")

Team = list[ImportedPlayer]


def row_reader(sheet: Sheet) -> Callable[[Row], list[ImportedPlayer]]:
    """Gives a row's players, or raises `UnusablePlay` for a cell that doesn't suit its column."""
    columns = [seat.columns for seat in sheet.seats]

    # People repeat their scores, so equal cells are read once and share one record.
    @lru_cache(maxsize=SHARED_LINES)
    def seated(index: int, *cells: str) -> Team:
        texts = dict(zip(columns[index], map(unguard, cells), strict=True))
        return _seated(sheet, sheet.seats[index], texts)

    def players_in(row: Row) -> list[ImportedPlayer]:
        teams = [seated(index, *map(row.cell, each)) for index, each in enumerate(columns)]
        return _at_one_table(sheet, teams, row)

    return players_in


def _at_one_table(sheet: Sheet, teams: list[Team], row: Row) -> list[ImportedPlayer]:
    """The seats' players, with what the row says of them together."""
    if sheet.options.rows == "players" and len(teams) == 1 and len(teams[0]) == 1:
        return teams[0]
    check_player_count(sum(map(len, teams)))
    if len(teams) == 1 and len(halves := VERSUS.split(cell_in(row, sheet.seats[0].names))) == 2:
        count = len(split_names(halves[0]))
        teams = [teams[0][:count], teams[0][count:]]
    if both := " ".join(filter(None, map(row.cell, sheet.columns.get("scores", ())))):
        teams = _with_scores(teams if len(teams) > 1 else [[each] for each in teams[0]], both)
    if len(sheet.seats) > 1 and (winner := _winning_seat(sheet, teams, row)) is not None:
        teams[winner] = _all(teams[winner], won=True)
    sizes = [len(team) for team in teams if team]
    # One winner's several losers are no team.
    is_sided = min(sizes, default=0) > 1 or not sheet.has("loser", "finisher")
    has_rivals = len(sizes) > 1 or sheet.options.rows == "players"
    if is_sided and has_rivals and max(sizes, default=0) > 1:
        teams = [_as_team(team) for team in teams]
    return [player for team in teams for player in team]


def mark_winners(players: Sequence[ImportedPlayer], cell: str) -> Sequence[ImportedPlayer]:
    """The players, with those whom a winner cell names, or whose team it names, as winners."""
    known = {folded(name) for player in players for name in (player.name, player.side) if name}
    whole = folded(cell)
    names = [cell] if whole in known else [] if whole in _NOBODY else split_names(cell)
    winners = known if whole in _EVERYBODY - known else set(map(folded, names))
    if not winners <= known:
        if any(player.won for player in players):
            return players  # it named their seat
        stranger = next(name for name in names if folded(name) not in known)
        listing = excerpt(" | ".join(sorted(known)))
        raise UnusablePlay(_STRANGER, name=excerpt(stranger), players=listing)
    sides = {player.side for player in players if folded(player.name) in winners and player.side}
    return [
        replace(player, won=True)
        if not winners.isdisjoint((folded(player.name), folded(player.side or "")))
        or (player.side in sides and " & " in (player.side or ""))
        else player
        for player in players
    ]


def flag(text: str) -> bool:
    found = flag_of(text) if text else False
    if found is None:
        raise UnusablePlay(_NOT_A_FLAG, text=excerpt(text))
    return found


def _seated(sheet: Sheet, seat: Seat, cells: dict[int, str]) -> Team:
    mark, facts = sheet.options.decimal_mark or ".", seat.facts
    said = defaultdict(str, {field: cells[columns[0]] for field, columns in facts.items()})
    if seat.field == "scored_players":
        return _scored(cells[seat.names[0]], mark)
    names = [name for at in seat.names for name in _names(sheet, seat, cells[at])]
    texts = [cells[at] for at in facts.get("score", ())]
    if seat.name and not BLANKS.issuperset(map(folded, [*texts, said["place"], said["won"]])):
        names.append(seat.name)
        # Only beside a winner column is it clear that "x" means "played".
        texts = [text for text in texts if not (sheet.winner_columns and folded(text) in TICKS)]
    scores = [score for text in texts if (score := _score(text, mark)) is not None]
    if not names:
        if any(scores) or (sheet.options.rows == "players" and len(sheet.seats) == 1):
            raise UnusablePlay(NO_NAME)
        return []
    player = ImportedPlayer(
        names[0],
        anonymous=flag(said["anonymous"]),
        score=sum(scores) if scores else None,
        place=seat.place or _place(said["place"]),
        won=seat.field == "winner" or flag(said["won"]),
        side=said["side"],
        role=said["role"],
        started=flag(said["started"]),
    )
    return [player, *(replace(player, name=name) for name in names[1:])]


def _names(sheet: Sheet, seat: Seat, cell: str) -> list[str]:
    if not sheet.options.lists and len(sheet.seats) == 1 and seat.field == "player":
        return [cell] if cell else []
    if folded(cell) in (_NOBODY if seat.field == "winner" else BLANKS):
        return []
    return split_names(cell) if sheet.options.lists else [cell]


def _scored(cell: str, mark: str) -> Team:
    found = scored_names(cell)
    if cell and not found:
        raise UnusablePlay(_NOT_A_SCORE, text=excerpt(cell))
    return [ImportedPlayer(name, score=_score(score, mark)) for name, score in found]


def _with_scores(teams: list[Team], cell: str) -> list[Team]:
    if folded(cell) in _NO_RESULT:
        return teams
    if len(scores := scores_of(cell)) != len(teams):
        raise UnusablePlay(_NOT_A_SCORE, text=excerpt(cell))
    return [_all(team, score=score) for team, score in zip(teams, scores, strict=True)]


def _winning_seat(sheet: Sheet, teams: list[Team], row: Row) -> int | None:
    """The seat that a winner cell such as "H" means, or of two, the one whose rival lost."""
    if label := folded(cell_in(row, sheet.winner_columns)):
        called = [at for at, seat in enumerate(sheet.seats) if label in seat.labels]
        is_name = any(label == folded(player.name) for team in teams for player in team)
        return called[0] if len(called) == 1 and not is_name else None
    marked = [at for at, seat in enumerate(sheet.seats) if "won" in seat.facts]
    if len(teams) != 2 or len(marked) != 1:
        return None
    said = cell_in(row, sheet.seats[marked[0]].facts["won"])
    scores = {team[0].score for team in teams if team}
    is_tied = folded(said) in BLANKS | DRAWS or (len(scores) == 1 and None not in scores)
    return None if is_tied or flag(said) else 1 - marked[0]


def _as_team(team: Team) -> Team:
    side = " & ".join(sorted(player.name for player in team))[:GAME_NAME_LENGTH]
    return [replace(player, side=player.side or side) for player in team]


def _all(team: Team, **facts: object) -> Team:
    return [replace(player, **facts) for player in team]


def _score(text: str, mark: str) -> float | None:
    score = score_of(text, mark)
    if score is None and folded(text) not in _NO_RESULT:
        raise UnusablePlay(_NOT_A_SCORE, text=excerpt(text))
    return score


def _place(text: str) -> int | None:
    place = place_of(text)
    if place is None and folded(text) not in _NO_RESULT:
        raise UnusablePlay(_NOT_A_PLACE, text=excerpt(text))
    return place
