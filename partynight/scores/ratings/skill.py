"""How one play changes its players' skills, by OpenSkill's Bradley-Terry model."""

from collections.abc import Sequence
from math import inf, sqrt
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
    """The model's estimate, which is never changed in place, and the plays that it rests on."""

    estimate: BradleyTerryFullRating
    wins: int = 0
    plays: int = 0

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + SCALE * (self.estimate.mu - MODEL.mu))


NEWCOMER = Skill(MODEL.rating())
Skills = dict[str, Skill]


def rate_play(skills: Skills, finishes: Sequence[Finish], lowest_wins: bool, adds_up: bool) -> None:
    """Update `skills` with a play whose winners are marked."""
    sides = _sides(finishes)
    if len(sides) < 2:
        return
    before = [[skills.get(each.player_id or "", NEWCOMER) for each in side] for side in sides]
    # Each newcomer needs an object of their own.
    teams = [[MODEL.rating() if s is NEWCOMER else s.estimate for s in side] for side in before]
    if len(sides) < len(finishes):
        teams = [_filled(team, max(map(len, sides))) for team in teams]
        finishes = [_as_one(side, lowest_wins, adds_up) for side in sides]
    # The model adds up a duel with every opponent, so one play of twelve would settle a ladder.
    weight = 1 / sqrt(len(sides) - 1)
    for contest in _contests(finishes, lowest_wins):
        order = sorted(contest, key=contest.__getitem__)
        # The model is a third quicker without ranks, which it needs only for ties.
        figures = sorted(contest.values())
        ranks = [float(figures.index(f)) for f in figures] if len({*figures}) < len(order) else None
        for number, team in zip(order, MODEL.rate([teams[n] for n in order], ranks), strict=True):
            for finish, old, new in zip(sides[number], before[number], team, strict=False):
                if player_id := finish.player_id:
                    so_far = skills.get(player_id, NEWCOMER).estimate
                    new.mu = so_far.mu + (new.mu - old.estimate.mu) * weight
                    new.sigma = so_far.sigma * (new.sigma / old.estimate.sigma) ** weight
                    skills[player_id] = Skill(new, old.wins + finish.won, old.plays + 1)


def _sides(finishes: Sequence[Finish]) -> list[Side]:
    sides: dict[str | int, Side] = {}
    for number, finish in enumerate(finishes):
        sides.setdefault(finish.side or number, []).append(finish)
    return list(sides.values())


def _filled(team: list[BradleyTerryFullRating], size: int) -> list[BradleyTerryFullRating]:
    """Filled up with its own average, since the model takes a larger team to be a stronger one."""
    mu, sigma = fmean(each.mu for each in team), fmean(each.sigma for each in team)
    return team + [MODEL.rating(mu, sigma) for _ in range(size - len(team))]


def _as_one(side: Side, lowest_wins: bool, adds_up: bool) -> Finish:
    """A team's result: its best place, and its total or its best score."""
    totals = team_totals(side).values() if adds_up and side[0].side else None
    scores = [each.score for each in side] if totals is None else totals
    known = [score for score in scores if score is not None]
    place = min((each.place for each in side if each.place is not None), default=None)
    best = min(known, default=None) if lowest_wins else max(known, default=None)
    return Finish(None, any(each.won for each in side), best, place)


def _contests(sides: Sequence[Finish], lowest_wins: bool) -> list[dict[int, float]]:
    """Groups of sides whose order is known. Each side has a figure, and the lowest is best.

    A loser with no place or score meets only the winners: it didn't tie with the other losers.
    """
    winners, places, scores = dict[int, float](), dict[int, float](), dict[int, float]()
    for number, side in enumerate(sides):
        if side.won:
            winners[number] = -inf
            continue
        if side.place is not None:
            places[number] = side.place
        if side.score is not None:
            scores[number] = side.score if lowest_wins else -side.score
    ranked = winners | (places if len(places) >= len(scores) else scores)
    duels = [{w: 0.0, n: 1.0} for n in range(len(sides)) if n not in ranked for w in winners]
    return [ranked, *duels] if len(ranked) > 1 else duels
