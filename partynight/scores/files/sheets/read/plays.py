"""The play that one or more rows make."""

import datetime
import re
from collections.abc import Sequence

from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.files.csv_writer import unguard
from partynight.files.messages import excerpt
from partynight.files.tables import Row
from partynight.scores.files.gathering import NO_GAME, NOT_A_DATE, check_player_count
from partynight.scores.files.names import folded
from partynight.scores.files.readings import Field, RawPlay, UnusablePlay
from partynight.scores.files.records import ImportedPlay, ImportedPlayer
from partynight.scores.files.sheets.model import Sheet
from partynight.scores.files.sheets.read.entries import Entry
from partynight.scores.files.sheets.read.players import flag, mark_winners

_DURATION = re.compile(r"(?:(\d{1,3}) ?(?:h[a-z]*|:) ?)?(?:(\d{1,5})(?:[.,]0+| ?m[a-z.]*)?)?")

_NO_DATE = N_("This has no date.")
_TOO_MANY_CELLS = N_(
    "This row has more cells than the header. Put quotes around a cell that holds “%(separator)s”."
)


def fits(sheet: Sheet, row: Row) -> bool:
    """Whether the cells line up with the header. An unquoted "12,5" shifts all later ones."""
    header, separator = sheet.header, sheet.options.separator
    if not (header.cells and separator) or len(row.cells) <= len(header.cells):
        return True
    # Among players' columns, even an empty cell pushed off the end is somebody's.
    shifted = len(row.cells) > sheet.usual_width and sheet.has("player_score")
    return not any(row.cells[len(header.cells) :]) and not (shifted and separator == ",")


def check_row(sheet: Sheet, entry: Entry) -> None:
    if not fits(sheet, entry.row):
        raise UnusablePlay(_TOO_MANY_CELLS, separator=sheet.options.separator or "")
    _date(entry)
    if not entry.game:
        raise UnusablePlay(NO_GAME)


def play_of(
    sheet: Sheet, first: Entry, rows: Sequence[Row], players: Sequence[ImportedPlayer]
) -> RawPlay:
    def texts(field: Field) -> list[str]:
        """What the rows say in these columns, each text once."""
        cells = [row.cell(at) for at in sheet.columns.get(field, ()) for row in rows]
        return [unguard(cell) for cell in dict.fromkeys(cells) if cell] if cells else []

    def text(field: Field) -> str:
        return next(iter(texts(field)), "") if field in sheet.columns else ""

    if sheet.options.rows in ("rounds", "totals"):
        players = _added_up(players, running=sheet.options.rows == "totals")
    check_player_count(len(players))
    for cell in texts("winner") if sheet.winner_columns else ():
        players = mark_winners(players, cell)
    # One list of players that won or lost as a whole played against the game.
    together = sheet.options.rows == "plays" and sheet.has("won") and len(sheet.seats) == 1
    # partynight's own export marks a co-operative play that has no result.
    undecided = text("cooperative") == "unfinished"
    play = ImportedPlay(
        key=text("key"),
        date=_date(first),
        game=first.game,
        players=tuple(players),
        note="\n".join(texts("note")),
        moderator=text("moderator"),
        location=text("location"),
        minutes=_minutes(text("duration")),
        expansions=tuple(text("expansions").splitlines()),
        for_fun=flag(text("for_fun")),
        lowest_wins=flag(text("lowest_wins")),
        undecided=undecided,
        cooperative=undecided
        or flag(text("cooperative"))
        or (together and not sheet.winner_columns),
        scores_per_player=flag(text("scores_per_player")),
    )
    names_winners = sheet.has("won", "winner", "player_won")
    return RawPlay(first.row.line, play, names_winners, is_exact=bool(play.key))


def _added_up(rounds: Sequence[ImportedPlayer], running: bool) -> list[ImportedPlayer]:
    totals: dict[str, ImportedPlayer] = {}
    for player in rounds:
        so_far = totals.get(folded(player.name), player)
        if so_far is not player and player.score is not None:
            earlier = 0 if running else so_far.score or 0
            so_far = replace(so_far, score=round(earlier + player.score, 9))
        totals[folded(player.name)] = replace(so_far, won=player.won, place=player.place)
    return [*totals.values()]


def _date(entry: Entry) -> datetime.date:
    if entry.date is None:
        template = NOT_A_DATE if entry.date_text else _NO_DATE
        raise UnusablePlay(template, text=excerpt(entry.date_text))
    return entry.date


def _minutes(text: str) -> int | None:
    """Reads "90", "90 min", "1:30" and "1h 30m". Nobody's win depends on it, so it never fails."""
    match = _DURATION.fullmatch(re.sub(r"(?<=:\d\d):\d\d$", "", text.lower())) if text else None
    return (60 * int(match[1] or 0) + int(match[2] or 0) or None) if match else None
