"""How one play changes its players' skills, by OpenSkill's Bradley-Terry model."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from msgspec import Struct
from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from partynight.scores.points import Finish, team_totals

# The library's usual model, Plackett-Luce, can give two who share a win less than the third.
MODEL = BradleyTerryFull()
FIRST_RATING = 1000
# A first duel between newcomers then moves each by about 50.
SCALE = 20

Side = list[Finish]


class Skill(Struct, frozen=True, gc=False):
    """The model's estimate and how unsure it is, with the plays that they rest on."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    wins: int = 0
    plays: int = 0

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + SCALE * (self.mu - MODEL.mu))


NEWCOMER = Skill()
Skills = dict[str, Skill]


def rate_play(skills: Skills, finishes: Sequence[Finish], lowest_wins: bool, adds_up: bool) -> None:
    """Update `skills` with a play whose winners are marked."""
    sides = _sides(finishes)
    if len(sides) < 2:
        return
    before = [[skills.get(each.player_id or "", NEWCOMER) for each in side] for side in sides]
    size = max(map(len, sides))
    teams = [_team(members, size) for members in before]
    # The model adds up a duel with every opponent, so one play of twelve would settle a ladder.
    weight = 1 / sqrt(len(sides) - 1)
    for contest in _contests(sides, lowest_wins, adds_up):
        rated = MODEL.rate([teams[number] for number in contest], ranks=list(contest.values()))
        for number, team in zip(contest, rated, strict=True):
            for finish, old, new in zip(sides[number], before[number], team, strict=False):
                if finish.player_id:
                    so_far = skills.get(finish.player_id, NEWCOMER)
                    skills[finish.player_id] = Skill(
                        so_far.mu + (new.mu - old.mu) * weight,
                        so_far.sigma * (new.sigma / old.sigma) ** weight,
                        old.wins + finish.won,
                        old.plays + 1,
                    )


def _sides(finishes: Sequence[Finish]) -> list[Side]:
    sides: dict[str | int, Side] = {}
    for number, finish in enumerate(finishes):
        sides.setdefault(finish.side or number, []).append(finish)
    return list(sides.values())


def _team(members: list[Skill], size: int) -> list[BradleyTerryFullRating]:
    """Filled up with its own average, since the model takes a larger team to be a stronger one."""
    team = [MODEL.rating(member.mu, member.sigma) for member in members]
    if missing := size - len(team):
        mu, sigma = fmean(each.mu for each in members), fmean(each.sigma for each in members)
        team += [MODEL.rating(mu, sigma) for _ in range(missing)]
    return team


def _contests(sides: list[Side], lowest_wins: bool, adds_up: bool) -> list[dict[int, float]]:
    """Groups of sides whose order is known, each as ranks by the side's number.

    A loser with no place or score meets only the winners: it didn't tie with the other losers.
    """
    winners = {n: 0.0 for n, side in enumerate(sides) if any(each.won for each in side)}
    losers = {n: side for n, side in enumerate(sides) if n not in winners}
    places = _best({n: [each.place for each in side] for n, side in losers.items()}, 1)
    scores = {n: _scores(side, adds_up) for n, side in losers.items()}
    behind = max(places, _best(scores, 1 if lowest_wins else -1), key=len)
    order = sorted(set(behind.values()))
    ranked = winners | {n: order.index(value) + 1.0 for n, value in behind.items()}
    duels = [{winner: 0.0, n: 1.0} for n in losers if n not in behind for winner in winners]
    return [ranked, *duels] if len(ranked) > 1 else duels


def _scores(side: Side, adds_up: bool) -> list[float | None]:
    if adds_up and side[0].side:
        return list(team_totals(side).values())
    return [each.score for each in side]


def _best(figures: dict[int, list[float | None]], sign: int) -> dict[int, float]:
    """Each side's best figure, signed so that lower is better. Those with none are left out."""
    known = {n: [sign * each for each in side if each is not None] for n, side in figures.items()}
    return {n: min(side) for n, side in known.items() if side}
