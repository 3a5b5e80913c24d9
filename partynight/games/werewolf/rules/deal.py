"""From a table and its options to a dealt game, or to the reason why not."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from partynight.engine.parts.timer import Timer
from partynight.engine.protocol import DealImpossible, MatchCard, SeatId, Table, TooFewPlayers
from partynight.games.werewolf.rules import changes
from partynight.games.werewolf.rules.balance import Balance, balance, wrong_votes_allowed
from partynight.games.werewolf.rules.role_sets import CLASSIC, Flaw, RoleSet, flaws, suggested
from partynight.games.werewolf.rules.roles import WEREWOLF
from partynight.games.werewolf.rules.state import State

DEALT = "dealt"
NARRATOR = "narrator"

# The two ways of giving the town a second chance, at a table where one wrong vote loses.
FEWER_WEREWOLVES = "fewer_werewolves"
SAFE_FIRST_NIGHT = "safe_first_night"

PEOPLE_FOR_CLASSIC = 8
PEOPLE_FOR_NARRATOR = 5
# An archive refuses a state with a larger number in it.
SEEDS = 100_000


class Options(Struct, frozen=True):
    """What the host chose. The defaults are Classic, as printed."""

    moderator: str = DEALT  # or NARRATOR, or a seat
    role_set: RoleSet | None = None  # None is Classic; with the Narrator, the suggested set
    # These override the set. `with_second_chance` uses them for when one wrong vote loses.
    werewolves: int | None = None
    first_night_victim: bool | None = None
    gentle: bool = False  # even if the set is not
    # The Narrator's timers, likewise.
    night_seconds: int | None = None
    day_seconds: int | None = None


class Lineup(Struct, frozen=True):
    """What a deal would be like."""

    role_set: RoleSet
    in_play: int
    balance: Balance
    one_wrong_vote_loses: bool


class NoModerator(DealImpossible):
    """The chosen Moderator is not here with a phone, or no player has one."""


@dataclass
class UnplayableSet(DealImpossible):
    flaws: tuple[Flaw, ...]


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    role_set = lineup(table, options).role_set
    narrated = options.moderator == NARRATOR
    moderator = None if narrated else rng.choice(_candidates(table, options))
    players = tuple(seat for seat in table.players if seat != moderator)
    dealt, spare = _dealt(role_set, players, rng)
    state = State(
        role_set=role_set,
        players=players,
        cards=dealt,
        spare=spare,
        seed=rng.randrange(1, SEEDS),
        host=table.host,
        phones=table.phones,
        narrated=narrated,
        moderator=moderator,
        timer=Timer(now),
    )
    return changes.introduce(state)


def _dealt(
    role_set: RoleSet, players: tuple[SeatId, ...], rng: Random
) -> tuple[dict[SeatId, int], tuple[int, ...]]:
    """Everyone's card, and those left over. A Werewolf is always dealt."""
    while True:
        cards = shuffled(role_set, players, rng)
        if any(role_set.cards[place].role.hunts for place in cards.values()):
            deck = Counter({place: each.count for place, each in enumerate(role_set.cards)})
            return cards, tuple((deck - Counter(cards.values())).elements())


def shuffled(role_set: RoleSet, players: tuple[SeatId, ...], rng: Random) -> dict[SeatId, int]:
    deck = [place for place, cards in enumerate(role_set.cards) for _ in range(cards.count)]
    return dict(zip(players, rng.sample(deck, len(players)), strict=True))


def lineup(table: Table, options: Options) -> Lineup:
    """What `start` would deal. It raises DealImpossible exactly when `start` would."""
    in_play = head_count(table, options)
    role_set = _role_set(options, in_play)
    if found := flaws(role_set, in_play):
        raise UnplayableSet(found)
    return Lineup(
        role_set.filled(in_play + role_set.spare_cards),
        in_play,
        balance(role_set, in_play),
        one_wrong_vote_loses=wrong_votes_allowed(role_set, in_play) == 0,
    )


def head_count(table: Table, options: Options) -> int:
    if options.moderator == NARRATOR:
        table.require_players(PEOPLE_FOR_NARRATOR)
        return len(table.players)
    candidates = _candidates(table, options)
    if not candidates:
        raise NoModerator
    people = len({*table.players, *candidates})
    is_classic = options.role_set is None and options.werewolves in (None, CLASSIC.werewolves)
    if is_classic and people < PEOPLE_FOR_CLASSIC:
        raise TooFewPlayers(PEOPLE_FOR_CLASSIC, people)
    return people - 1


def with_second_chance(table: Table, options: Options, ways: Collection[str]) -> Options:
    """Apply each of `ways` that this table needs. One may have been chosen for another table."""
    with suppress(DealImpossible):
        if SAFE_FIRST_NIGHT in ways and lineup(table, options).one_wrong_vote_loses:
            options = replace(options, first_night_victim=False)
        dealt = lineup(table, options)
        if FEWER_WEREWOLVES in ways and can_spare_werewolf(dealt):
            options = replace(options, werewolves=_plain_werewolves(dealt) - 1)
    return options


def can_spare_werewolf(dealt: Lineup) -> bool:
    has_spare = _plain_werewolves(dealt) > 0 and dealt.role_set.werewolves > 1
    return dealt.one_wrong_vote_loses and has_spare


def _plain_werewolves(dealt: Lineup) -> int:
    return dealt.role_set.count(lambda role: role == WEREWOLF)


def _candidates(table: Table, options: Options) -> list[SeatId]:
    wanted = table.players if options.moderator == DEALT else (options.moderator,)
    return [seat for seat in wanted if seat in table.phones]


def _role_set(options: Options, in_play: int) -> RoleSet:
    default = suggested(in_play) if options.moderator == NARRATOR else CLASSIC
    role_set = options.role_set or default
    if options.werewolves is not None:
        role_set = role_set.with_count(WEREWOLF, options.werewolves)
    if options.first_night_victim is not None:
        role_set = replace(role_set, first_night_victim=options.first_night_victim)
    return replace(
        role_set,
        gentle=options.gentle or role_set.gentle,
        night_seconds=options.night_seconds or role_set.night_seconds,
        day_seconds=options.day_seconds or role_set.day_seconds,
    )
