"""A game's plays, rated in order.

Nothing is stored. The plays are read each time, which is cheap, and rated in batches. The skills
after a batch are remembered under a digest of all the plays up to there, so a change of any kind
is rated again from its batch on, and no write has to announce itself.
"""

import datetime as dt
import threading
from collections.abc import Iterator
from hashlib import blake2b
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from sqlalchemy import and_, func, select

from partynight.db.base import db
from partynight.scores.models import Result, ResultLine, ShelvedGame
from partynight.scores.points import Finish
from partynight.scores.ratings.skill import Skills, rate_play

MOST_STEPS = 16
# A power of two, so that every step ends a batch.
LARGEST_BATCH = 128
REMEMBERED_SKILLS = 100_000

# A play's number, date, scoring and `scores_per_player`, then the start of a `Finish`.
Line = tuple[Any, ...]


class Step(msgspec.Struct, frozen=True):
    """The skills after so many plays, the last of them on this date."""

    plays: int
    date: dt.date
    skills: Skills


def steps_of(game: ShelvedGame) -> list[Step]:
    """At most MOST_STEPS, evenly spaced by plays, and ending with the latest."""
    rated = and_(
        Result.game_id == game.id, Result.counts, Result.decided, Result.scoring != "cooperative"
    )
    total = db.session.scalars(select(func.count(Result.id)).where(rated)).one()
    stride = 1
    while stride * MOST_STEPS < total:
        stride *= 2
    query = (
        select(Result.number, Result.date, Result.scoring, Result.scores_per_player)
        .add_columns(ResultLine.player_id, ResultLine.won, ResultLine.score)
        .add_columns(ResultLine.place, ResultLine.side)
        .join_from(Result, ResultLine)
        .where(rated)
        .order_by(Result.date, Result.number, ResultLine.position)
    )
    lines = map(tuple, db.session.connection().execute(query.execution_options(yield_per=2_000)))
    plays = (list(play) for _, play in groupby(lines, itemgetter(0)))
    steps = _replay(plays, min(stride, LARGEST_BATCH))
    return [step for step in steps if step.plays % stride == 0 or step.plays == total]


def _replay(plays: Iterator[list[Line]], batch_size: int) -> Iterator[Step]:
    digest, done = blake2b(), 0
    skills: Skills = {}
    while batch := list(islice(plays, batch_size)):
        digest.update(msgspec.msgpack.encode(batch))
        skills = skills_after(digest.digest(), skills, batch)
        done += len(batch)
        yield Step(done, batch[-1][0][1], skills)


@cached(
    LRUCache(REMEMBERED_SKILLS, getsizeof=lambda skills: len(skills) + 1),
    key=lambda digest, *rest: digest,
    lock=threading.Lock(),
)
def skills_after(digest: bytes, before: Skills, batch: list[list[Line]]) -> Skills:
    skills = dict(before)
    for play in batch:
        scoring, adds_up = play[0][2:4]
        rate_play(skills, [Finish(*line[4:]) for line in play], scoring == "lowest", adds_up)
    return skills
