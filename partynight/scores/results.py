"""Recording results. Call these inside `writing`."""

from collections.abc import Sequence

from sqlalchemy import select

from partynight.core.db import db
from partynight.core.text import fold
from partynight.evenings.models import Evening
from partynight.scores.models import Game, Result, ResultLine
from partynight.scores.points import Finish, points_for


def record_result(evening: Evening, game_name: str, finishes: Sequence[Finish]) -> Result:
    scored = zip(finishes, points_for(finishes), strict=True)
    result = Result(
        group_id=evening.group_id,
        game=_game_named(evening.group_id, game_name),
        evening_id=evening.id,
        date=evening.date,
        counts=len(finishes) > 1,
        has_winner=any(finish.won for finish in finishes),
        lines=[_line(position, *each) for position, each in enumerate(scored)],
    )
    db.session.add(result)
    return result


def _line(position: int, finish: Finish, points: int) -> ResultLine:
    return ResultLine(
        position=position,
        player_id=finish.player_id,
        won=finish.won,
        score=finish.score,
        place=finish.place,
        side=finish.side,
        role=finish.role,
        points=points,
    )


def _game_named(group_id: str, name: str) -> Game:
    known = db.session.scalar(select(Game).filter_by(group_id=group_id, name_key=fold(name)))
    return known or Game(group_id=group_id, name=name, name_key=fold(name))
