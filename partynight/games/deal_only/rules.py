"""Deal any role set in secret and run nothing: for Mafia, a murder mystery or house rules."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from partynight.engine import protocol
from partynight.engine.parts.no_timer import deadline, expire, restart_timer  # noqa: F401
from partynight.engine.parts.passing import PassesPhone, sharing_order
from partynight.engine.protocol import MatchCard, Move, OpenMove, Placing, SeatId, Table
from partynight.games.werewolf.rules.abilities import Role
from partynight.games.werewolf.rules.deal import shuffled
from partynight.games.werewolf.rules.own_secrets import OwnCard
from partynight.games.werewolf.rules.role_sets import RoleSet
from partynight.games.werewolf.rules.roles import VILLAGER

FEWEST_PLAYERS = 2
CORRECTIONS = (OpenMove("correct", takes_text=True), OpenMove("undo"))


class Options(Struct, frozen=True):
    role_set: RoleSet
    game_name: str
    filler: Role = VILLAGER


class State(PassesPhone, frozen=True, kw_only=True):
    version: Literal[2] = 2
    game_name: str
    role_set: RoleSet
    cards: dict[SeatId, int]  # positions in role_set.cards
    players: tuple[SeatId, ...]  # who was dealt in and stayed until the cards went up, in order
    host: SeatId
    phoneless: tuple[SeatId, ...]  # in the order in which the phone goes round
    phase: Literal["deal", "reveal", "finished"] = "deal"
    seen: tuple[SeatId, ...] = ()
    winners: tuple[SeatId, ...] = ()

    @property
    def passed_to(self) -> tuple[SeatId, ...]:
        """Who looks at their card on the host's phone. If anyone does, the host does too."""
        sharing = (*self.phoneless, self.host) if self.phoneless else ()
        return tuple(seat for seat in self.players if seat in sharing)

    @property
    def yet_to_look(self) -> tuple[SeatId, ...]:
        """Who the host's phone goes on to. It stops once it is with the host."""
        if self.holder == self.host:
            return ()
        in_turn = (*self.phoneless, self.host)
        return tuple(seat for seat in in_turn if seat in self.passed_to and seat not in self.seen)

    @property
    def dealt_in(self) -> tuple[SeatId, ...]:
        """The players, then those who left early. The app can't know if they were dead by then."""
        return (*self.players, *(seat for seat in self.cards if seat not in self.players))

    def role(self, seat: SeatId) -> Role:
        return self.role_set.cards[self.cards[seat]].role


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    """Deal everyone a card. The spare cards of a long deck stay face down."""
    table.require_players(FEWEST_PLAYERS)
    role_set = options.role_set.filled(len(table.players), options.filler)
    return State(
        game_name=options.game_name,
        role_set=role_set,
        cards=shuffled(role_set, table.players, rng),
        players=table.players,
        host=table.host,
        phoneless=_phoneless(table, table.players),
    )


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    match move.name:
        case "seen" if actor == state.host and state.holder:
            state = replace(state, seen=_among(state, *state.seen, state.holder))
            return state.pass_on(actor, state.yet_to_look)
        case "seen":
            return replace(state, seen=_among(state, *state.seen, actor))
        case "hand_over" | "take_back":
            return state.pass_phone(actor, move)
        case "turn_up":
            return replace(state, phase="reveal")
        case "mark" | "unmark":
            return replace(state, winners=_among(state, *{*state.winners} ^ {*move.targets}))
        case "record":
            return replace(state, phase="finished")
        case "correct":
            return replace(state.next_cue(), winners=_among(state, *move.typed))
        case "undo":
            return replace(state.next_cue(), phase="reveal")
    raise AssertionError(f"{move.name} is offered, but has no rule")


def reseat(state: State, table: Table, now: datetime, rng: Random) -> State:
    if state.phase == "finished":
        return state
    if state.phase == "reveal":
        # The game has been played, so whoever goes home now keeps their result.
        return (
            state if table.host == state.host else replace(state, host=table.host).handed_to(None)
        )
    players = tuple(seat.id for seat in table.seats if seat.id in state.players)
    after = replace(
        state,
        players=players,
        host=table.host,
        phoneless=_phoneless(table, players),
    )
    if after.host != state.host:
        return after.with_new_lender(state.host)
    if after.looking and after.looking not in after.passed_to:
        return after.put_down(after.host)
    return after


def outcome(state: State) -> tuple[Placing, ...] | None:
    if state.phase != "finished":
        return None
    return tuple(
        Placing(seat, won=seat in state.winners, role=state.role(seat).recorded_as)
        for seat in state.dealt_in
        if seat in state.players or seat in state.winners
    )


def _phoneless(table: Table, players: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
    return tuple(seat for seat in sharing_order(table, players) if seat not in table.phones)


def _among(state: State, *seats: SeatId) -> tuple[SeatId, ...]:
    return tuple(seat for seat in state.dealt_in if seat in seats)


class DealtPlayer(Struct, frozen=True):
    seat: SeatId
    seen: bool
    role: Role | None
    won: bool
    gone: bool


class View(protocol.View, frozen=True, kw_only=True):
    game_name: str
    role_set: RoleSet
    spare_cards: int
    host: SeatId
    players: tuple[DealtPlayer, ...]
    card: OwnCard | None
    handed_card: OwnCard | None
    # Who gets the host's phone next.
    following: SeatId | None


def view(state: State, viewer: SeatId | None) -> View:
    is_host = viewer == state.host
    shown = state.players if state.phase == "deal" else state.dealt_in
    is_lent = state.phase == "deal" and viewer in state.still_lent
    return View(
        phase=state.phase,
        step=f"{state.phase}.{state.cue}" if is_host else state.phase,
        moves=(OpenMove("take_back"),) if is_lent else tuple(_moves(state, viewer)),
        controls=CORRECTIONS if is_host and state.phase == "finished" else (),
        game_name=state.game_name,
        role_set=state.role_set,
        spare_cards=state.role_set.size - len(state.cards),
        host=state.host,
        players=tuple(_player(state, seat) for seat in shown),
        card=_card(state, viewer) if _has_own_card(state, viewer) and not is_lent else None,
        handed_card=_card(state, state.looking) if is_host else None,
        following=state.next_holder(state.yet_to_look) if is_host else None,
    )


def _player(state: State, seat: SeatId) -> DealtPlayer:
    role = None if state.phase == "deal" else state.role(seat)
    return DealtPlayer(
        seat, seat in state.seen, role, seat in state.winners, seat not in state.players
    )


def _card(state: State, seat: SeatId | None) -> OwnCard | None:
    return OwnCard(seat, state.role(seat)) if seat else None


def _has_own_card(state: State, viewer: SeatId | None) -> bool:
    return viewer in state.players and (state.phase != "deal" or viewer not in state.passed_to)


def _moves(state: State, viewer: SeatId | None) -> Iterator[OpenMove]:
    if state.phase == "deal" and _has_own_card(state, viewer) and viewer not in state.seen:
        yield OpenMove("seen")
    if viewer != state.host:
        return
    if state.phase == "deal":
        yield from state.passing_moves(state.passed_to)
        if not state.holder:
            yield OpenMove("turn_up")
    elif state.phase == "reveal":
        if unmarked := tuple(seat for seat in state.dealt_in if seat not in state.winners):
            yield OpenMove("mark", (unmarked,))
        if state.winners:
            yield OpenMove("unmark", (state.winners,))
        yield OpenMove("record")
