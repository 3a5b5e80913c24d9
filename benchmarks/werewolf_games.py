"""Play seeded random games of Werewolf, and check that each one reaches a legal end.

    python benchmarks/werewolf_games.py [--games 10000] [--seed 0] [--jobs N]
    python benchmarks/werewolf_games.py --move-cost

The tables have 5 to 30 in play, mostly 12 or fewer, a random valid role set, random rules for the
day and either kind of moderator. At some, people share the host's phone. People leave, come late,
gain or lose a phone, take over as host or never answer, and a Moderator changes things by hand.
--move-cost times a move at tables of 8 and of 24 instead.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random
from time import perf_counter, process_time
from typing import get_args

import msgspec
from msgspec.structs import replace

from partynight.engine.protocol import Move, OpenMove, SeatId, Table, TableSeat
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules import State, by_hand, shared_phone
from partynight.games.werewolf.rules.abilities import Ability, Role, When
from partynight.games.werewolf.rules.day_rules import DayRules, Tie, Verdict
from partynight.games.werewolf.rules.role_sets import RoleCount, RoleSet, flaws
from partynight.games.werewolf.rules.roles import BUILT_IN, WEREWOLF

MOST_STEPS = 5_000
TICK = timedelta(seconds=0.1)
# One state in so many is also viewed and stored.
STEPS_PER_LOOK = 47
GAMES_PER_BATCH = 100
BATCHES_PER_LINE = 50
EXTRAS = (
    *(role for role in BUILT_IN.values() if role != WEREWOLF),
    Role("quack", "werewolves", abilities=BUILT_IN["witch"].abilities, name="Quack"),
    Role(
        "busybody",
        abilities=(
            Ability("compare", "even_nights", "anyone", uses=2),
            Ability("protect", "each_night", "other"),
            Ability("shoot", "day", "other", uses=1),
            Ability("prompt", "each_night", text="Stretch."),
        ),
        name="Busybody",
    ),
)


class BrokenGame(Exception):
    pass


@dataclass
class Played:
    """A move that the rules accepted, with the state in which it was made."""

    state: State
    actor: SeatId
    move: Move


def random_day(rng: Random) -> DayRules:
    return DayRules(
        talk_seconds=rng.choice((0, 0, 60)),
        verdict=rng.choice(get_args(Verdict)),
        tie=rng.choice(get_args(Tie)),
        has_sheriff=rng.random() < 0.5,
        last_words_seconds=rng.choice((0, 0, 20)),
        waits_for_shots=rng.random() < 0.5,
    )


def random_role_set(in_play: int, rng: Random) -> RoleSet:
    while True:
        extras = rng.sample(EXTRAS, rng.randint(0, min(in_play - 1, len(EXTRAS))))
        role_set = RoleSet(
            (
                RoleCount(WEREWOLF, rng.randint(1, max(in_play // 5, 1))),
                *(RoleCount(role, rng.choice((1, 1, 1, 1, 2))) for role in extras),
            ),
            first_night_victim=rng.random() < 0.7,
            reveal=rng.choice(("role", "side", "nothing")),
            open_votes=rng.random() < 0.5,
            day=random_day(rng),
        )
        if not flaws(role_set, in_play):
            return role_set


class RandomGame:
    def __init__(self, seed: int, most_in_play: int = 30, fewest_in_play: int = 5) -> None:
        self.rng = rng = Random(seed)
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        # Small tables are commoner. Each further player makes one a fifth less likely.
        sizes = range(fewest_in_play, most_in_play + 1)
        [in_play] = rng.choices(sizes, [0.8**size for size in sizes])
        narrated = rng.random() < 0.5
        with_phone = rng.choice((1, 1, 1, 0.6, 0)) if narrated else 0.95
        seats = tuple(
            TableSeat(f"s{n}", has_phone=n == 0 or rng.random() < with_phone)
            for n in range(in_play + (not narrated))
        )
        self.table = Table(seats, host="s0")
        silence = rng.choice((0, 0, 0.2, 0.9))
        self.silent = {seat.id for seat in seats if rng.random() < silence}
        moderator = werewolf.NARRATOR if narrated else werewolf.DEALT
        options = werewolf.Options(moderator, random_role_set(in_play, rng))
        self.state = werewolf.start(self.table, options, (), self.now, rng)
        self.last_move: Played | None = None
        self._scene = -1
        self._yet_to_act: list[SeatId] = []

    def states(self) -> Iterator[State]:
        for _ in range(MOST_STEPS):
            yield self.state
            if self.state.phase == "finished":
                return
            self.now += TICK
            self.last_move = None
            self.state = self._change_table() if self.rng.random() < 0.01 else self._step()
        raise BrokenGame("it never ends")

    def _step(self) -> State:
        """Everyone has their go, and then whoever runs the table moves on or lets time run out."""
        state, rng = self.state, self.rng
        due, runner = werewolf.deadline(state), state.moderator or state.in_charge
        if due and (due <= self.now or rng.random() < 0.02):
            return self._wait(due)
        if state.vacant or state.timer.paused_at or rng.random() < 0.04:
            phones = self.table.phones
            for actor in (rng.choice((runner, *rng.choices(phones))), runner, *phones):
                if controls := shared_phone.controls(state, actor):
                    return self._make(actor, controls)
        # A view has these same offers, and takes several times as long to build.
        for actor in self._guests(runner):
            if moves := shared_phone.moves(state, actor):
                return self._make(actor, moves)
        has_picked = state.night_part and shared_phone.user_of(state, runner) in state.picks
        if due and rng.random() < (0.9 if has_picked else 0.2):
            return self._wait(due)
        if moves := shared_phone.moves(state, runner):
            return self._make(runner, moves)
        if due is None:
            raise BrokenGame("whoever runs the table has no move, and no deadline is set")
        return self._wait(due)

    def _guests(self, runner: SeatId) -> Iterator[SeatId]:
        """Those who have yet to act in this scene. A few change their minds."""
        if self._scene != self.state.scene:
            awake = [s for s in self.table.phones if s not in self.silent and s != runner]
            self._scene = self.state.scene
            self._yet_to_act = sorted(awake, key=lambda _: self.rng.random())
        while self._yet_to_act:
            yield self._yet_to_act[-1] if self.rng.random() < 0.1 else self._yet_to_act.pop()

    def _make(self, actor: SeatId, on_offer: tuple[OpenMove, ...]) -> State:
        name = self.rng.choice(list(dict.fromkeys(offer.name for offer in on_offer)))
        offer = self.rng.choice([offer for offer in on_offer if offer.name == name])
        targets = tuple(map(self._choose, offer.choices))
        move = Move(name, shared_phone.step(self.state, actor), targets)
        self.last_move = Played(self.state, actor, move)
        return werewolf.apply(self.state, actor, move, self.now, self.rng)

    def _choose(self, among: tuple[str, ...]) -> str:
        """Leaning to the first name lets packs agree and ballots find a majority."""
        return among[0] if self.rng.random() < 0.5 else self.rng.choice(among)

    def _wait(self, due: datetime) -> State:
        self.now = max(self.now, due)
        return werewolf.expire(self.state, self.now, self.rng)

    def _change_table(self) -> State:
        seats, host, luck = list(self.table.seats), self.table.host, self.rng.random()
        if luck < 0.1:
            host = self.rng.choice(self.table.phones)
        elif luck < 0.2:
            at = self.rng.randrange(len(seats))
            seats[at] = replace(
                seats[at], has_phone=seats[at].id == host or not seats[at].has_phone
            )
        elif luck < 0.45 or len(self.table.phones) == 1:
            seats.append(TableSeat(f"late{self.now:%H%M%S%f}", playing=False))
        else:
            seats.remove(self.rng.choice(seats))
        table = replace(self.table, seats=tuple(seats), host=host)
        self.table = table if table.host in table.phones else replace(table, host=table.phones[0])
        return werewolf.reseat(self.state, self.table, self.now, self.rng)


def check_ending(state: State) -> None:
    """Judge the last position from the rule book, without the engine's victory code."""
    won = {placing.seat for placing in werewolf.outcome(state) or () if placing.won}
    living, side = set(state.living), {seat: state.side(seat) for seat in state.players}
    wolves = {seat for seat in living if state.role(seat).hunts}
    town = {seat for seat in living if side[seat] == "town"}

    def playing_for(*whens: When) -> set[SeatId]:
        alone = (seat for seat in state.players if side[seat] == "alone")
        return {s for s in alone if any(state.role(s).ability("win", when) for when in whens)}

    survivors, loners = playing_for("alive_at_end") & living, playing_for("last_standing") & living
    main = won - survivors
    sides = {side[seat] for seat in main}
    voted_out = [set(event.targets) for event in state.story if event.kind == "voted_out"]
    is_stalemate = state.narrated and state.turn - max(state.dead.values(), default=0) >= 6
    legal = {
        "town": not (wolves or loners) and town and town <= main and sides == {"town"},
        "werewolves": wolves
        and not loners
        and 2 * len(wolves) >= len(living)
        and sides == {"werewolves"},
        "lovers": len(wolves) == 1 and won == living == set(state.lovers),
        "martyr": main <= playing_for("voted_out", "voted_out_first") and main in voted_out,
        "charmer": main
        and main <= playing_for("all_charmed") & living
        and living <= main | set(state.marked("charm")),
        "cult": {side[seat] for seat in living - wolves} == {"cult"} and sides <= {"cult"},
        "loner": main == loners and len(loners) == 1 and len(living) <= 2,
        "draw": not won
        and (not (wolves or town or loners) or len(loners) == len(living) == 2 or is_stalemate),
    }
    if state.winner != "draw" and not survivors <= won:
        raise BrokenGame("a living Survivor has lost")
    if not legal.get(state.winner or ""):
        raise BrokenGame(f"{state.winner} is not a legal result")


@dataclass
class Report:
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)
    tables: Counter[int] = field(default_factory=Counter)
    moves: Counter[str] = field(default_factory=Counter)
    games_with: Counter[str] = field(default_factory=Counter)
    steps: int = 0
    largest_state: int = 0

    def add(self, other: "Report") -> None:
        self.endings += other.endings
        self.tables += other.tables
        self.moves += other.moves
        self.games_with += other.games_with
        self.steps += other.steps
        self.largest_state = max(self.largest_state, other.largest_state)


def play(seeds: range) -> Report:
    report = Report()
    for seed in seeds:
        try:
            _play_one(RandomGame(seed), report)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    return report


def _play_one(game: RandomGame, report: Report) -> None:
    moderator = "Narrator" if game.state.narrated else "Moderator"
    made: Counter[str] = Counter()
    for step, state in enumerate(game.states(), start=report.steps):
        report.steps += 1
        if game.last_move:
            made[game.last_move.move.name] += 1
        if step % STEPS_PER_LOOK == 0:
            werewolf.view(state, state.moderator or state.players[0])
            report.largest_state = max(report.largest_state, len(msgspec.json.encode(state)))
    last = game.state
    check_ending(last)
    report.endings[moderator, str(last.winner)] += 1
    report.tables[len(last.players)] += 1
    report.moves.update(made)
    had = {
        "a leaver": last.gone,
        "a latecomer": not all(seat.playing for seat in game.table.seats),
        "a shared phone": made["start_turn"],
        "a change by hand": any(made[name] for name in by_hand.MOVES),
        "an undo": made["undo"],
    }
    report.games_with.update(name for name, happened in had.items() if happened)


def move_cost(in_play: int, seeds: range) -> float:
    """CPU microseconds to apply a move to a state that was just read, over random games."""
    moves = []
    for seed in seeds:
        game = RandomGame(seed, in_play, in_play)
        moves += [played for _ in game.states() if (played := game.last_move)]
    # A copy has nothing cached, like a state that comes from the database.
    fresh = [(replace(each.state), each.actor, each.move) for each in moves]
    now, rng, began = datetime(2026, 1, 1, tzinfo=UTC), Random(0), process_time()
    for state, actor, move in fresh:
        werewolf.apply(state, actor, move, now, rng)
    return (process_time() - began) / len(moves) * 1e6


def play_all(seeds: range, jobs: int | None) -> Report:
    starts = range(0, len(seeds), GAMES_PER_BATCH)
    batches = [seeds[start : start + GAMES_PER_BATCH] for start in starts]
    total, began = Report(), perf_counter()
    with ProcessPoolExecutor(jobs) as pool:
        for done, report in enumerate(pool.map(play, batches), start=1):
            total.add(report)
            if done % BATCHES_PER_LINE == 0 or done == len(batches):
                print(
                    f"{total.endings.total():,} games, {total.steps:,} states,"
                    f" {perf_counter() - began:.0f} s: none stuck, every ending legal",
                    flush=True,
                )
    return total


def listed(counts: Iterable[tuple[object, int]]) -> str:
    return "; ".join(f"{name}: {count:,}" for name, count in counts)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play seeded random games of Werewolf.")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--jobs", type=int, help="processes; one for each core if left out")
    parser.add_argument("--move-cost", action="store_true")
    arguments = parser.parse_args()
    if arguments.move_cost:
        small, large = move_cost(8, range(200)), move_cost(24, range(60))
        print(
            f"A move: {small:.0f} µs at 8, {large:.0f} µs at 24, {large / small:.2f} times as much"
        )
        return
    report = play_all(range(arguments.seed, arguments.seed + arguments.games), arguments.jobs)
    print(f"Largest state: {report.largest_state:,} bytes")
    print("Games by number in play:", listed(sorted(report.tables.items())))
    print("Games with", listed(report.games_with.most_common()))
    print("Moves:", listed(report.moves.most_common()))
    for (moderator, winner), games in sorted(report.endings.items()):
        print(f"{moderator:<10} {winner:<11} {games:>6,}")


if __name__ == "__main__":
    main()
