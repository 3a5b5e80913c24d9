"""Writing results, and reading their facts back. Call those that write inside `writing`."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, func, select

from partynight.db.base import db, new_id
from partynight.evenings.models import Evening
from partynight.groups.models import Player
from partynight.scores.files.records import Scoring
from partynight.scores.models import Result, ResultLine
from partynight.scores.points import Finish, Play, Scorer, Settlement, places, settle
from partynight.scores.shelf import shelve_for_app

Row = dict[str, Any]

# A play that the app recorded has no key of its own, so an export names it by its id.
PLAY_KEY: ColumnElement[str] = func.coalesce(Result.import_key, "partynight:" + Result.id)

# The facts of a play that a result has a column of the same name for.
_COLUMNS = [name for name in Play.__struct_fields__ if name not in ("finishes", "nobody_won")]


def record_result(
    evening: Evening, game_name: str, finishes: Sequence[Finish], moderator_id: str | None = None
) -> Result:
    """Record a match that the app ran, whose rules have named its winners."""
    scoring = scoring_of(finishes)
    play = Play(
        game_id=shelve_for_app(evening.group_id, game_name, scoring).id,
        date=evening.date,
        finishes=tuple(finishes),
        scoring=scoring,
        nobody_won=not any(finish.won for finish in finishes),
        evening_id=evening.id,
        moderator_id=moderator_id,
    )
    return record_play(evening.group_id, play)


def record_play(
    group_id: str, play: Play, by: Player | None = None, result_id: str | None = None
) -> Result:
    result = Result(
        id=result_id or new_id(), group_id=group_id, number=next_number(group_id), recorded_by=by
    )
    write_play(result, play)
    db.session.add(result)
    db.session.flush()
    return result


def write_play(result: Result, play: Play) -> None:
    """Give a result these facts, and all that follows from them."""
    settled = settle(play)
    for column, value in result_row(play, settled).items():
        setattr(result, column, value)
    result.deleted_at = None
    result.lines = [ResultLine(**row) for row in line_rows(result.id, play, settled)]


def play_of(result: Result) -> Play:
    """The facts, with the winners named. Writing them back changes nothing."""
    finishes = tuple(
        Finish(line.player_id, line.won, line.score, line.place, line.side, line.role, line.started)
        for line in result.lines
    )
    facts = {name: getattr(result, name) for name in _COLUMNS}
    return Play(finishes=finishes, nobody_won=not result.decided, **facts)


def placed_lines(result: Result) -> list[tuple[int | None, ResultLine]]:
    """Each line with its place, the winners first. Beside scores, a missing one has no place."""
    placed = zip(places(play_of(result)), result.lines, strict=True)
    ranked = sorted(placed, key=lambda each: (each[0], not each[1].won, each[1].side or ""))
    scored = any(line.score is not None for line in result.lines)

    def is_known(line: ResultLine) -> bool:
        return line.won or not scored or (line.score, line.place, line.side) != (None, None, None)

    known = [(place, line) for place, line in ranked if is_known(line)]
    return [*known, *((None, line) for _, line in ranked if not is_known(line))]


def scoring_of(finishes: Sequence[Scorer]) -> Scoring:
    """The likeliest way of scoring, for a source that doesn't say."""
    if any(finish.score is not None for finish in finishes):
        return "highest"
    if any(finish.side for finish in finishes):
        return "teams"
    return "places" if any(finish.place for finish in finishes) else "winner"


def next_number(group_id: str) -> int:
    last = db.session.scalar(select(func.max(Result.number)).filter_by(group_id=group_id))
    return (last or 0) + 1


def result_row(play: Play, settled: Settlement) -> Row:
    facts = {name: getattr(play, name) for name in _COLUMNS}
    return facts | {"counts": settled.counts, "decided": settled.decided}


def line_rows(result_id: str, play: Play, settled: Settlement) -> list[Row]:
    lines = zip(play.finishes, settled.won, settled.points, strict=True)
    return [
        dict(asdict(finish), result_id=result_id, position=position, won=won, points=points)
        for position, (finish, won, points) in enumerate(lines)
    ]
