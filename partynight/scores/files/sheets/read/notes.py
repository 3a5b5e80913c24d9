"""A note on each guess about a sheet that could be wrong."""

from collections.abc import Iterator

from partynight.common.marking import N_
from partynight.files.messages import Message, excerpt
from partynight.scores.files.readings import ScoreReading, listed
from partynight.scores.files.records import ImportedPlay
from partynight.scores.files.sheets.headings import heading_of
from partynight.scores.files.sheets.model import Sheet

_SIDEWAYS = N_("The sheet was read sideways, so a line's number here is that of a column.")
_PLAYERS = N_("These columns were taken for players: %(names)s.")
_NUMBERED = N_("Each number under “%(heading)s” was taken for a play of its own.")
_ADDED_UP = N_("The rows were taken for rounds, and added up.")
_ONLY_WINNERS = N_("The sheet names only the winners. A play with no opponents gives no points.")
_LEFT_OUT = N_("These columns were left out: %(names)s.")
_HAS_DATES = N_("The sheet has its own dates, so the date given for the whole file was not used.")
_HAS_GAMES = N_("The sheet has its own games, so the game given for the whole file was not used.")
_INHERITED = N_("Rows with no date or no game took it from the row above (lines %(lines)s).")
_HIGHEST_WON = N_("The sheet names no winners, so the highest score won each play.")
_DOUBTFUL = N_(
    "Check the plays that start on lines %(lines)s: they have one player, no winner, or winners "
    "who did not tie. If rows were grouped wrongly, add a column with a number for each play."
)


def notes_on(sheet: Sheet, reading: ScoreReading, inheriting: list[int]) -> Iterator[Message]:
    options, plays = sheet.options, reading.plays
    counting = [sheet.heading(column) for column in sheet.columns.get("play", ())]
    ignored = sheet.columns.get("ignore", [])
    filled = {at for row in sheet.body if ignored for at, cell in enumerate(row.cells) if cell}
    by_players = options.rows == "players" and not sheet.is_export
    checked = zip(reading.lines, plays, strict=True) if by_players else ()
    doubtful = [line for line, play in checked if not _looks_like_one_play(play, bool(counting))]
    numbering = [text for text in counting if heading_of(text).kind in ("numbering", "round")]
    lists: list[tuple[str, str, list[str] | list[int]]] = [
        (_PLAYERS, "names", [excerpt(seat.name) for seat in sheet.seats if seat.name]),
        (_NUMBERED, "heading", numbering),
        (_LEFT_OUT, "names", [excerpt(sheet.heading(at)) for at in ignored if at in filled]),
        (_INHERITED, "lines", inheriting),
        (_DOUBTFUL, "lines", doubtful),
    ]
    yield from (Message(text, {name: listed(items)}) for text, name, items in lists if items)
    said = sheet.has("won", "winner", "place", "finisher", "player_won", "player_place")
    by_scores = plays and not said and not any(play.lowest_wins for play in plays)
    facts = {
        _SIDEWAYS: options.sideways,
        _ADDED_UP: options.rows == "rounds",
        _ONLY_WINNERS: {seat.field for seat in sheet.seats} == {"winner"},
        _HAS_DATES: options.date and sheet.has("date"),
        _HAS_GAMES: options.game and sheet.has("game"),
        _HIGHEST_WON: by_scores,
    }
    yield from (Message(text) for text, holds in facts.items() if holds)


def _looks_like_one_play(play: ImportedPlay, numbered: bool) -> bool:
    """False for what is more likely part of a play, or two plays run together."""
    if numbered:
        return len(play.players) > 1  # a mistyped date splits even a numbered play
    winners = [player for player in play.players if player.won]
    if play.cooperative:
        return len(winners) in (0, len(play.players))
    if len(play.players) == 1 or not winners:
        return False
    first = winners[0]
    if len(winners) == 1 or (first.side and all(other.side == first.side for other in winners)):
        return True
    if first.score is not None:
        return all(other.score == first.score for other in winners)
    # After two firsts comes a third.
    places = [player.place for player in play.players if player.place and not player.won]
    return min(places) > len(winners) if places else len(winners) == len(play.players)
