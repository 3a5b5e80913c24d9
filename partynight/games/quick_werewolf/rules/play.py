"""Starting a match, making its moves, keeping its time, and following the table."""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.ballot import without_leavers
from partynight.engine.parts.timer import Timer, chosen_seconds
from partynight.engine.protocol import MatchCard, Move, SeatId, Table
from partynight.games.quick_werewolf.rules import night
from partynight.games.quick_werewolf.rules.roles import (
    FEWEST_PLAYERS,
    MIDDLE,
    MOST_PLAYERS,
    TooManyCards,
    role_set,
)
from partynight.games.quick_werewolf.rules.state import Options, Phase, Place, State
from partynight.games.quick_werewolf.rules.visibility import view

VOTE_SECONDS = 60


def check_table(table: Table, options: Options) -> None:
    table.require_players(FEWEST_PLAYERS, MOST_PLAYERS)
    if len(options.roles) > (most := len(table.players) + len(MIDDLE)):
        raise TooManyCards(most, len(options.roles))


def start(
    table: Table, options: Options, cards: Sequence[MatchCard], now: datetime, rng: Random
) -> State:
    check_table(table, options)
    roles = role_set(options.roles, len(table.players))
    dealt = dict(zip((*table.players, *MIDDLE), rng.sample(roles, len(roles)), strict=True))
    state = State(
        options=options, table=table, players=table.players, dealt=dealt, timer=Timer(now)
    )
    return _enter(state, "night", now)


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    player = state.player_on(actor) or actor
    match move.name:
        case "pick":
            state = _with_picks(state, actor, (*state.picks.get(player, ()), *move.targets))
            if player in state.done:
                state = _end_turn(state, actor)
        case "pick_again":
            state = _with_picks(state, actor, ())
        case "seen":
            state = _end_turn(replace(state, read_news=(*state.read_news, player)), actor)
        case "vote":
            state = _end_turn(replace(state, votes=state.votes | {player: move.targets[0]}), actor)
        case "hand_over" if state.phase == "night":
            state = _with_picks(state.pass_phone(actor, move), actor, ())
        case "hand_over" | "take_back":
            state = state.pass_phone(actor, move)
        case "open_vote" | "count_votes" | "skip":
            return expire(state, now, rng)
        case "set_seconds":
            options = replace(state.options, day_seconds=chosen_seconds(move))
            timer = state.timer.with_length(now, options.day_seconds)
            return replace(state.next_cue(), options=options, timer=timer)
        case "pause":
            return replace(state, timer=state.timer.paused(now))
        case "resume":
            return replace(state, timer=state.timer.resumed(now))
    return _settle(state, now, rng)


def reseat(state: State, table: Table, now: datetime, rng: Random) -> State:
    """Latecomers watch, and a leaver is out for good."""
    table = replace(table, leaver=None)
    if state.phase == "finished" or table == state.table:
        return state
    if table.host != state.table.host:
        state = replace(state.with_new_lender(state.table.host), step=state.step + 1)
    players = tuple(seat.id for seat in table.seats if seat.id in state.players)
    votes = without_leavers(state.votes, set(state.players) - set(players))
    state = replace(state, table=table, players=players, votes=votes)
    if len(players) < FEWEST_PLAYERS:
        return _enter(replace(state, is_called_off=True, votes={}), "finished", now)
    if state.looking and state.looking not in state.sharers:
        state = state.pass_on(table.host, state.waiting_for_phone)
    return _settle(state, now, rng)


def deadline(state: State) -> datetime | None:
    return state.timer.deadline


def expire(state: State, now: datetime, rng: Random) -> State:
    """Go on to the next phase, without whoever has yet to answer."""
    match state.phase:
        case "night":
            state = replace(state, deeds=night.resolve(state, rng))
            return _enter(state, "dawn" if state.sharers else "day", now)
        case "dawn":
            return _enter(state, "day", now)
        case "day":
            return _enter(state, "vote", now)
    return _enter(state, "finished", now)


def restart_timer(state: State, now: datetime) -> State:
    return replace(state, timer=state.timer.restarted(now, _seconds(state)))


def _seconds(state: State) -> int | None:
    """No time runs while the phone goes round, where a slow reader holds up only the others."""
    times = {
        "night": state.options.night_seconds,
        "day": state.options.day_seconds,
        "vote": VOTE_SECONDS,
    }
    return None if state.waiting_for_phone else times.get(state.phase)


def _enter(state: State, phase: Phase, now: datetime) -> State:
    state = restart_timer(replace(state, phase=phase, step=state.step + 1), now)
    if phase == "finished":
        return replace(state.handed_to(None), still_lent=())
    if waiting := state.waiting_for_phone:
        return state.handed_to(waiting[0])
    return state.put_down(state.table.host) if state.looking else state


def _settle(state: State, now: datetime, rng: Random) -> State:
    """Move on once everyone has answered. A vote can still be changed during its last call."""
    is_complete = state.done == state.players
    if is_complete and state.phase in ("night", "dawn"):
        return expire(state, now, rng)
    if (state.timer.ends is None) != (_seconds(state) is None):
        state = restart_timer(state, now)
    is_over = is_complete and not state.looking
    return replace(state, timer=state.timer.with_last_call(now, all_answered=is_over))


def _with_picks(state: State, phone: SeatId, picks: tuple[Place, ...]) -> State:
    return replace(
        state,
        picks=state.picks | {state.player_on(phone) or phone: picks},
        taps=state.taps | {phone: state.taps.get(phone, 0) + 1},
    )


def _end_turn(state: State, phone: SeatId) -> State:
    is_passed = phone == state.table.host and state.holder
    return state.pass_on(phone, state.waiting_for_phone) if is_passed else state
