"""New plays that perhaps should not be imported, and leaving them out."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, exists, select

from partynight.db.base import db
from partynight.groups.models import Group
from partynight.scores.files.readings import ScoreReading
from partynight.scores.files.records import ImportedPlay
from partynight.scores.imports.matching import Matching
from partynight.scores.models import Import, Overlap, Result, ResultLine
from partynight.scores.results import PLAY_KEY

# "reread" is a play that release 0.1.0 imported from this sheet, but read in another way.
Doubt = Literal["future", "typed", "reread"]


class _Stored(Struct, gc=False):
    players: set[str | None]
    winners: set[str | None]
    scores: set[float]
    import_id: str | None
    file_name: str | None


_ByDayAndGame = dict[tuple[date, str | None], list[_Stored]]


def doubts_about(
    group: Group, matching: Matching, reading: ScoreReading, file_name: str
) -> dict[Doubt, list[ImportedPlay]]:
    today = group.today()
    typed = _stored(group, matching, Result.import_key.is_(None), Result.deleted_at.is_(None))
    # Only later releases note an overlap, even an empty one.
    is_old = (
        Result.import_key.startswith("content:"),
        ~exists().where(Overlap.import_id == Import.id),
    )
    old = _stored(group, matching, *is_old) if reading.source == "sheet" else {}
    nights = {(play.date, matching.game_ids[play.game]) for play in matching.new} if old else set()
    # An import with a play of some other night or game was of another sheet.
    others = {each.import_id for when in old.keys() - nights for each in old[when]}
    doubts: dict[Doubt, list[ImportedPlay]] = defaultdict(list)
    for play in matching.new:
        when = play.date, matching.game_ids[play.game]
        if when in old and any(_was_misread(each, play, file_name, others) for each in old[when]):
            doubts["reread"].append(play)
        elif when in typed and _take_twin(typed[when], play, matching):
            doubts["typed"].append(play)
        elif play.date > today:
            doubts["future"].append(play)
    return dict(doubts)


def without(reading: ScoreReading, plays: Iterable[ImportedPlay]) -> ScoreReading:
    keys = {play.key for play in plays}
    kept = [at for at, play in enumerate(reading.plays) if play.key not in keys]
    lines = tuple(reading.lines[at] for at in kept)
    return replace(reading, plays=tuple(reading.plays[at] for at in kept), lines=lines)


def _take_twin(stored: list[_Stored], play: ImportedPlay, matching: Matching) -> bool:
    """Find one with the same players, and the same scores or, if one has none, the same winners.

    It is taken out, to be the twin of one new play at most, since rematches are real.
    """
    ids = {each.name: matching.player_ids.get(each.name) for each in play.players}
    winners, scores = {ids[each.name] for each in play.players if each.won}, _scores(play)
    for each in stored:
        agrees = each.scores == scores if each.scores and scores else each.winners == winners
        if agrees and each.players == set(ids.values()):
            stored.remove(each)
            return True
    return False


def _was_misread(old: _Stored, play: ImportedPlay, file_name: str, others: set[str | None]) -> bool:
    """Whether it came from this sheet, going by its nights, its name or the play's scores."""
    is_same_sheet = old.import_id not in others or old.file_name == file_name
    return is_same_sheet or set() < old.scores <= _scores(play)


def _scores(play: ImportedPlay) -> set[float]:
    return {player.score for player in play.players if player.score is not None}


def _stored(group: Group, matching: Matching, *conditions: ColumnElement[bool]) -> _ByDayAndGame:
    """The group's plays that meet the conditions, and that the file does not have by their key."""
    about = PLAY_KEY, Result.date, Result.game_id, Import.id, Import.file_name
    query = select(*about, ResultLine.player_id, ResultLine.won, ResultLine.score)
    query = query.join_from(Result, ResultLine).outerjoin(Import, Result.import_id == Import.id)
    query = query.where(Result.group_id == group.id, *conditions).order_by(Result.number)
    found: _ByDayAndGame = defaultdict(list)
    rows = db.session.execute(query) if matching.new else ()
    for (key, day, game_id, *source), its_rows in groupby(rows, lambda row: row[:5]):
        if key not in matching.known:
            lines = [*its_rows]
            players = {line.player_id for line in lines}
            winners = {line.player_id for line in lines if line.won}
            scores = {line.score for line in lines if line.score is not None}
            found[day, game_id].append(_Stored(players, winners, scores, *source))
    return found
