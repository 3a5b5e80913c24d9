"""How a play of any game becomes winners, and points for the one table."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from partynight.formats.plays.records import Scoring

WIN = 10


class Finish(Struct, frozen=True):
    """How one player did, in the game's own terms. Players with the same `side` are a team."""

    # None for someone anonymous.
    player_id: str | None
    won: bool = False
    score: float | None = None
    place: int | None = None
    side: str | None = None
    role: str | None = None


class Play(Struct, frozen=True, kw_only=True):
    """The facts of a play. Where no finish is marked as won, places or scores decide."""

    game_id: str
    date: date
    finishes: tuple[Finish, ...]
    scoring: Scoring = "highest"
    # A draw, or no winner known: places and scores then decide nothing.
    nobody_won: bool = False
    just_for_fun: bool = False
    note: str = ""
    evening_id: str | None = None
    moderator_id: str | None = None


class Settlement(Struct, frozen=True):
    """What follows from a play's facts. `won` and `points` are in the order of its finishes."""

    won: list[bool]
    points: list[int]
    counts: bool
    decided: bool


def settle(play: Play) -> Settlement:
    """A win is 10. Anyone else gets 10 times the share of opponents they beat, rounded down."""
    won = _winners(play)
    counts = len(won) > 1 and not play.just_for_fun
    points = _points(play, won) if counts and any(won) else [0] * len(won)
    lost_together = play.scoring == "cooperative" and not play.nobody_won
    return Settlement(won, points, counts, decided=any(won) or lost_together)


def leaders(finishes: Sequence[Finish], scoring: Scoring) -> list[bool]:
    """Who wins if nobody is named: first place, or else the best score, with their teams."""
    if any(each.place is not None for each in finishes):
        leads = [each.place == 1 for each in finishes]
    else:
        scores = [each.score for each in finishes if each.score is not None]
        best = (min if scoring == "lowest" else max)(scores, default=None)
        leads = [best is not None and each.score == best for each in finishes]
    return with_teammates(finishes, leads)


def with_teammates(finishes: Sequence[Finish], chosen: Sequence[bool]) -> list[bool]:
    pairs = list(zip(finishes, chosen, strict=True))
    sides = {finish.side for finish, is_chosen in pairs if is_chosen and finish.side}
    return [is_chosen or finish.side in sides for finish, is_chosen in pairs]


def places(play: Play) -> list[int]:
    """One more than the number of opponents who finished ahead, so 7, 7, 3 is 1, 1, 3."""
    finishes = [
        replace(finish, won=won) for finish, won in zip(play.finishes, _winners(play), strict=True)
    ]
    teams = _teams(finishes)

    def place(finish: Finish, number: int) -> int:
        return 1 + sum(
            any(other.won or _ahead(other, finish, play.scoring) for other in team)
            for key, team in teams.items()
            if key != (finish.side or number)
        )

    return [1 if finish.won else place(finish, number) for number, finish in enumerate(finishes)]


def _winners(play: Play) -> list[bool]:
    named = [finish.won for finish in play.finishes]
    if play.nobody_won:
        return [False] * len(named)
    if play.scoring == "cooperative":
        return [any(named)] * len(named)
    return named if any(named) else leaders(play.finishes, play.scoring)


def _points(play: Play, won: list[bool]) -> list[int]:
    teams = _teams(play.finishes)
    keys = [finish.side or number for number, finish in enumerate(play.finishes)]
    winning = {key for key, has_won in zip(keys, won, strict=True) if has_won}
    losing = [(key, team) for key, team in teams.items() if key not in winning]

    def share(finish: Finish, own: str | int) -> int:
        beaten = 0
        for key, team in losing:
            beaten += key != own and all(_ahead(finish, other, play.scoring) for other in team)
        return beaten and WIN * beaten // (len(teams) - 1)

    lines = zip(play.finishes, keys, won, strict=True)
    return [WIN if has_won else share(finish, key) for finish, key, has_won in lines]


def _teams(finishes: Sequence[Finish]) -> dict[str | int, list[Finish]]:
    """Someone on no side is a team of one."""
    teams: dict[str | int, list[Finish]] = {}
    for number, finish in enumerate(finishes):
        teams.setdefault(finish.side or number, []).append(finish)
    return teams


def _ahead(finish: Finish, other: Finish, scoring: Scoring) -> bool:
    if finish.place is not None and other.place is not None:
        return finish.place < other.place
    if finish.score is None or other.score is None:
        return False
    return finish.score < other.score if scoring == "lowest" else finish.score > other.score
