"""What is written on the pad, and what it adds up to."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from random import Random
from typing import Literal, cast

from msgspec import Struct, field

from partynight.engine.parts.teams import TEAM_KEYS, TeamKey, Teams, most_teams
from partynight.engine.protocol import MatchCard, SeatId, Table, TooFewPlayers

MOST_ROUNDS = 100

Wins = Literal["highest", "lowest"]


class Options(Struct, frozen=True):
    game_name: str
    wins: Wins = "highest"
    shelf_id: str | None = None
    # False if `wins` is only how the game usually goes.
    is_chosen: bool = False
    # With none, the pad has numbered rounds.
    categories: tuple[str, ...] = ()
    target: int | None = None
    team_count: int = 0
    # Each seat's team in the last play of this game.
    last_teams: dict[SeatId, TeamKey] = {}
    # With none, everyone at the table plays.
    chosen: tuple[SeatId, ...] = ()

    def players_at(self, table: Table) -> tuple[SeatId, ...]:
        return players_among(table, self.chosen)

    def teams_at(self, table: Table) -> Teams | None:
        """Last time's teams if they still fit, or else partners sit apart. Too few play alone."""
        players = self.players_at(table)
        keys = TEAM_KEYS[: min(self.team_count, most_teams(players))]
        if not keys[1:]:
            return None
        last = self.last_teams
        teams = Teams({key: tuple(s for s in players if last.get(s) == key) for key in keys})
        if set(teams.players) == set(players) and all(teams.members.values()):
            return teams
        return Teams({key: players[number :: len(keys)] for number, key in enumerate(keys)})


def players_among(table: Table, chosen: Sequence[SeatId]) -> tuple[SeatId, ...]:
    return tuple(seat for seat in table.players if not chosen or seat in chosen)


class Cell(Struct, frozen=True):
    round: int  # or the category's number, from 1
    seat: SeatId  # or a team's key, as everywhere on a pad for teams

    @property
    def key(self) -> str:
        return f"{self.round}-{self.seat}"


class CellEntry(Struct, frozen=True):
    """What was last written in a cell."""

    score: Decimal | None  # None once it has been rubbed out
    by: SeatId
    save_number: int = field(name="edition")
    crossed_out: Decimal | None = None


Round = dict[SeatId, CellEntry]


class ShownCell(Struct, frozen=True, array_like=True):
    """A cell as screens show it."""

    score: Decimal | None = None
    crossed_out: Decimal | None = None


class PadLine(Struct, frozen=True):
    """One player's or team's scores in every round, with their total and place."""

    seat: SeatId
    boxes: tuple[ShownCell, ...]
    total: Decimal | None
    place: int | None
    has_scores: bool
    # Of a team.
    members: tuple[SeatId, ...] = ()


class Standing(Struct, frozen=True):
    seat: SeatId
    members: tuple[SeatId, ...]
    total: Decimal


class State(Struct, frozen=True, kw_only=True, dict=True):
    version: Literal[1] = 1
    game_name: str
    shelf_id: str | None = None  # of the game, if the group already has it
    wins: Wins
    chosen_wins: Wins | None = None  # if the host chose at the start
    starters: tuple[SeatId, ...]
    players: tuple[SeatId, ...]  # those who are here now, in seat order
    host: SeatId
    rounds: tuple[Round, ...] = ({},)
    # Counts the saves, so that a form can say which scores its sender had seen.
    save_number: int = field(default=0, name="edition")
    correction: Cell | None = None  # the latest, until the next round begins
    finished: bool = False
    left_out: tuple[SeatId, ...] = ()  # by the finish, for having no score
    undos: int = 0
    categories: tuple[str, ...] = ()  # a name for each of `rounds`, which then never grow
    target: int | None = None
    team_count: int = 0  # as asked for, although too few players may have come
    teams: Teams | None = None
    chosen: tuple[SeatId, ...] = ()  # who plays, unless everyone does
    present: tuple[SeatId, ...] = ()  # then, everyone who could play, in seat order

    @property
    def others(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self.present if seat not in self.chosen)

    @cached_property
    def scorers(self) -> tuple[SeatId, ...]:
        """Who has a line: the players, or their teams."""
        if self.teams:
            return tuple(key for key, members in self.teams.members.items() if members)
        return self.players

    def members(self, scorer: SeatId) -> tuple[SeatId, ...]:
        return self.teams.members[cast(TeamKey, scorer)] if self.teams else ()

    def category(self, cell: Cell) -> str | None:
        return self.categories[cell.round - 1] if self.categories else None

    def entry(self, cell: Cell) -> CellEntry | None:
        return self.rounds[cell.round - 1].get(cell.seat)

    def score(self, cell: Cell) -> Decimal | None:
        entry = self.entry(cell)
        return entry.score if entry else None

    def scores(self, seat: SeatId) -> list[Decimal]:
        return self._scores.get(seat, [])

    @cached_property
    def _scores(self) -> dict[SeatId, list[Decimal]]:
        scores = defaultdict(list)
        for each in self.rounds:
            for seat, entry in each.items():
                if entry.score is not None:
                    scores[seat].append(entry.score)
        return scores

    @cached_property
    def awaited(self) -> list[SeatId]:
        """Who has no score in the last round."""
        return [seat for seat in self.scorers if self.score(Cell(len(self.rounds), seat)) is None]

    @cached_property
    def has_scores(self) -> bool:
        return any(map(self.scores, self.scorers))

    @property
    def unscored(self) -> list[SeatId]:
        """Who has no score in any round."""
        return [seat for seat in self.scorers if not self.scores(seat)]

    @property
    def at_zero(self) -> list[SeatId]:
        """Who has no score and is in the game all the same, as the losers are in Uno.

        That is whoever was there from the start, unless their 0 could win.
        """
        starters = [seat for seat in self.unscored if self.teams or seat in self.starters]
        if self.finished:
            return [seat for seat in starters if seat not in self.left_out]
        sums = [sum(scores) for scores in map(self.scores, self.scorers) if scores]
        return [] if self.wins == "lowest" or max(sums, default=1) <= 0 else starters

    @cached_property
    def totals(self) -> dict[SeatId, Decimal]:
        """Of those who are in the game. A blank counts as 0."""
        scores, at_zero = {seat: self.scores(seat) for seat in self.scorers}, self.at_zero
        return {
            seat: sum(written, Decimal(0))
            for seat, written in scores.items()
            if written or seat in at_zero
        }

    @property
    def places(self) -> dict[SeatId, int]:
        """Equal totals share a place. Nobody leads an empty pad."""
        totals = self.totals if self.has_scores else {}
        order = sorted(totals.values(), reverse=self.wins == "highest")
        return {seat: order.index(total) + 1 for seat, total in totals.items()}

    @cached_property
    def lines(self) -> tuple[PadLine, ...]:
        """The whole pad. It is worked out once, since every viewer gets the same."""

        def boxes(seat: SeatId) -> tuple[ShownCell, ...]:
            entries = (each.get(seat) for each in self.rounds)
            return tuple(
                ShownCell(each.score, each.crossed_out) if each else ShownCell() for each in entries
            )

        totals, places = self.totals, self.places
        return tuple(
            PadLine(
                seat,
                boxes(seat),
                totals.get(seat),
                places.get(seat),
                bool(self.scores(seat)),
                self.members(seat),
            )
            for seat in self.scorers
        )

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """Whoever has a score, the best first."""
        scored = (line.seat for line in self.lines if line.has_scores)
        ranked = sorted(scored, key=self.places.__getitem__)
        return tuple(Standing(seat, self.members(seat), self.totals[seat]) for seat in ranked)


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    players = options.players_at(table)
    if not players:
        raise TooFewPlayers(1, 0)
    return State(
        game_name=options.game_name,
        shelf_id=options.shelf_id,
        wins=options.wins,
        chosen_wins=options.wins if options.is_chosen else None,
        starters=players,
        players=players,
        host=table.host,
        rounds=tuple({} for _ in options.categories) or ({},),
        categories=options.categories,
        target=options.target,
        team_count=options.team_count,
        teams=options.teams_at(table),
        chosen=options.chosen,
        present=table.players if options.chosen else (),
    )
