"""How a play of any game becomes winners, and points for the one table."""

import datetime as dt
from collections.abc import Container, Sequence
from decimal import Decimal
from itertools import count
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from partynight.scores.files.records import ImportedPlayer, Scoring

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
    started: bool = False


# A player's part in a play, in the history or in a file.
Scorer = TypeVar("Scorer", Finish, ImportedPlayer)


class Play(Struct, frozen=True, kw_only=True):
    """The facts of a play. Where no finish is marked as won, places or scores decide."""

    game_id: str
    date: dt.date
    finishes: tuple[Finish, ...]
    scoring: Scoring = "highest"
    # Teammates' scores are their own, and are added up. Otherwise each is the whole team's.
    scores_per_player: bool = False
    # A draw, or no winner known: places and scores then decide nothing.
    nobody_won: bool = False
    just_for_fun: bool = False
    note: str = ""
    evening_id: str | None = None
    moderator_id: str | None = None
    location: str = ""
    minutes: int | None = None
    # Their names, one on each line.
    expansions: str = ""
    picture_id: str | None = None

    @property
    def player_ids(self) -> set[str]:
        """Of everyone who is named in it, the moderator too."""
        return set(filter(None, (self.moderator_id, *(each.player_id for each in self.finishes))))

    @property
    def starters(self) -> set[str]:
        """Who started, as keys of `finishes_by_key`."""
        return {key for key, finish in finishes_by_key(self.finishes).items() if finish.started}

    def started_by(self, keys: Container[str]) -> "Play":
        by_key = finishes_by_key(self.finishes).items()
        return replace(self, finishes=tuple(replace(f, started=key in keys) for key, f in by_key))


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


def leaders(play: Play) -> list[bool]:
    return leaders_among(play.finishes, play.scoring == "lowest", play.scores_per_player)


def leaders_among(players: Sequence[Scorer], lowest_wins: bool, adds_up: bool) -> list[bool]:
    """Who wins if nobody is named: first place, or else the best score, with their teams."""
    players = _as_ranked(players, adds_up)
    if any(each.place is not None for each in players):
        ahead = [each for each in players if each.place == 1]
    else:
        scores = [each.score for each in players if each.score is not None]
        best = (min if lowest_wins else max)(scores, default=None)
        ahead = [each for each in players if best is not None and each.score == best]
    sides = {each.side for each in ahead if each.side}
    return [each in ahead or each.side in sides for each in players]


def places(play: Play) -> list[int]:
    """One more than the number of opponents who finished ahead, so 7, 7, 3 is 1, 1, 3."""
    pairs = zip(_as_ranked(play.finishes, play.scores_per_player), _winners(play), strict=True)
    finishes = [replace(finish, won=won) for finish, won in pairs]
    teams = _teams(finishes)

    def place(finish: Finish, number: int) -> int:
        return 1 + sum(
            any(other.won or _ahead(other, finish, play.scoring) for other in team)
            for key, team in teams.items()
            if key != (finish.side or number)
        )

    return [1 if finish.won else place(finish, number) for number, finish in enumerate(finishes)]


def finishes_by_key(finishes: Sequence[Finish]) -> dict[str, Finish]:
    """Each finish under a key that finds it again in another version of the play."""
    anonymous = (f"anonymous-{number}" for number in count())
    return {finish.player_id or next(anonymous): finish for finish in finishes}


def team_totals(players: Sequence[Scorer]) -> dict[str, float]:
    """The sum of each side's scores, for the sides that have any."""
    totals: dict[str, Decimal] = {}
    for player in players:
        if player.side and player.score is not None:
            # As decimals, so that 0.1 + 0.2 ties with 0.3.
            totals[player.side] = totals.get(player.side, 0) + Decimal(str(player.score))
    return {side: float(total) for side, total in totals.items()}


def teammates_differ(players: Sequence[Scorer]) -> bool:
    """Whether any side has two different scores, which then can't be the whole team's."""
    scores = {(each.side, each.score) for each in players if each.side and each.score is not None}
    return len(scores) > len({side for side, _ in scores})


def teammates_scored(players: Sequence[Scorer]) -> bool:
    """Whether any side has two scores, so that adding them up makes a difference."""
    sides = [each.side for each in players if each.side and each.score is not None]
    return len(sides) > len(set(sides))


def _winners(play: Play) -> list[bool]:
    named = [finish.won for finish in play.finishes]
    if play.nobody_won:
        return [False] * len(named)
    if play.scoring == "cooperative":
        return [any(named)] * len(named)
    return named if any(named) else leaders(play)


def _points(play: Play, won: list[bool]) -> list[int]:
    finishes = _as_ranked(play.finishes, play.scores_per_player)
    teams = _teams(finishes)
    keys = [finish.side or number for number, finish in enumerate(finishes)]
    winning = {key for key, has_won in zip(keys, won, strict=True) if has_won}
    losing = [(key, team) for key, team in teams.items() if key not in winning]

    def share(finish: Finish, own: str | int) -> int:
        beaten = 0
        for key, team in losing:
            beaten += key != own and all(_ahead(finish, other, play.scoring) for other in team)
        return beaten and WIN * beaten // (len(teams) - 1)

    lines = zip(finishes, keys, won, strict=True)
    return [WIN if has_won else share(finish, key) for finish, key, has_won in lines]


def _as_ranked(players: Sequence[Scorer], adds_up: bool) -> Sequence[Scorer]:
    """The players, each with the score by which they rank: the team's, if it is added up."""
    if not adds_up:
        return players
    totals = team_totals(players)
    return [replace(each, score=totals.get(each.side or "", each.score)) for each in players]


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
