"""Tables, always summed from results."""

from datetime import date

from msgspec import Struct
from sqlalchemy import func, select

from partynight.core.db import db
from partynight.evenings.models import Evening
from partynight.groups.looks import Person
from partynight.groups.models import Player
from partynight.scores.models import Result, ResultLine


class Standing(Struct, frozen=True):
    rank: int
    player: Person
    points: int
    wins: int
    plays: int
    plays_with_a_winner: int

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.plays_with_a_winner if self.plays_with_a_winner else None

    @property
    def points_per_play(self) -> float:
        return self.points / self.plays


def standings(group_id: str, on: date | None = None) -> list[Standing]:
    """All time, or one date. Sorted by points, then wins; equal rows share a rank."""
    points, wins = func.sum(ResultLine.points), func.count().filter(ResultLine.won)
    query = (
        select(
            func.rank().over(order_by=[points.desc(), wins.desc()]),
            Player,
            points,
            wins,
            func.count(),
            func.count().filter(Result.has_winner),
        )
        .select_from(Result)
        .join(ResultLine)
        .join(Player, Player.id == ResultLine.player_id)
        .where(Result.group_id == group_id, Result.counts)
        .group_by(Player.id)
        .order_by(points.desc(), wins.desc(), Player.name_key)
    )
    if on:
        query = query.where(Result.date == on)
    return [
        Standing(rank, Person.of(player), *figures)
        for rank, player, *figures in db.session.execute(query)
    ]


def evenings_with_plays(group_id: str) -> list[tuple[Evening, int]]:
    """Each evening and how many results it has, the latest first."""
    query = (
        select(Evening, func.count(Result.id))
        .outerjoin(Result)
        .where(Evening.group_id == group_id)
        .group_by(Evening.id)
        .order_by(Evening.date.desc(), Evening.opened_at.desc())
    )
    return [(evening, plays) for evening, plays in db.session.execute(query)]
