"""How a play of any game becomes points for the one table."""

from collections.abc import Sequence

from msgspec import Struct

WIN = 10


class Finish(Struct, frozen=True):
    """How one player did, in the game's own terms. Players with the same `side` are a team."""

    player_id: str
    won: bool = False
    score: float | None = None
    place: int | None = None
    side: str | None = None
    role: str | None = None


def points_for(finishes: Sequence[Finish]) -> list[int]:
    """A win is 10. Anyone else gets 10 times the share of opponents they beat, rounded down."""
    if not any(finish.won for finish in finishes):
        return [0] * len(finishes)
    return [WIN if finish.won else _share(finish, finishes) for finish in finishes]


def _share(finish: Finish, finishes: Sequence[Finish]) -> int:
    teams: dict[object, list[Finish]] = {}
    for other in finishes:
        if other is not finish and (finish.side is None or other.side != finish.side):
            teams.setdefault(other.side or id(other), []).append(other)
    beaten = sum(all(_ahead(finish, other) for other in team) for team in teams.values())
    return WIN * beaten // len(teams) if teams else 0


def _ahead(loser: Finish, other: Finish) -> bool:
    if other.won:
        return False
    if loser.place is not None and other.place is not None:
        return loser.place < other.place
    return loser.score is not None and other.score is not None and loser.score > other.score
