"""Carrying out what a player, or the clock, does."""

from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.timer import chosen_seconds
from partynight.engine.protocol import IllegalMove, Move, OpenMove, SeatId, StaleMove
from partynight.games.werewolf.rules import (
    by_hand,
    day,
    narrator,
    offers,
    passing_order,
    phases,
    predictions,
    real_pack,
    script,
    seating,
    sheriff,
    undo,
)
from partynight.games.werewolf.rules.state import NOBODY, YES, State


class NotTwoPlayers(IllegalMove):
    """The script asked for a pair, and got fewer faces, more, or one that is ruled out."""


class VoteForSelf(IllegalMove):
    """An entered vote named its own voter."""


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    _require_open(state, actor, move)
    targets = move.targets
    match move.name:
        case "seen":
            return _see_card(state, actor, now)
        case "hand_over" | "take_back":
            return state.pass_phone(actor, move)
        case "show_card":
            return state.handed_to(targets[0])
        case "confirm_cards":
            return real_pack.confirm(state, now)
        case "end_game":
            return phases.carry_on(replace(state, day_goes_on=True), now)
        case "set_seconds":
            return phases.set_seconds(state, chosen_seconds(move), now)
        case "pick":
            return narrator.pick(state, actor, targets)
        case "vote":
            return day.vote(_before_vote(state, actor, targets[0]), actor, targets[0], now)
        case "enter_vote":
            return day.enter_vote(_before_vote(state, *targets), targets[0], targets[1], now)
        case "use_card":
            return _use_card(state, actor, targets[0], now)
        case "enter_card":
            return _use_card(state, targets[0], targets[1], now)
        case "more_time":
            return day.extend_talk(state)
        case "predict":
            return predictions.predict(state, actor, targets[0], is_werewolf=targets[1] == YES)
        case "watch":
            return replace(state, watching=(*state.watching, actor))
        case "undo":
            return undo.undo(state, now)
        case "pause":
            return replace(state.next_scene(), timer=state.timer.paused(now))
        case "resume":
            return replace(state.next_scene(), timer=state.timer.resumed(now))
        case "appoint":
            return seating.appoint(state, targets[0], now)
        case "use_narrator":
            return seating.appoint(state, None, now)
        case "give_up_card":
            return seating.give_up_card(state, actor, now)
    return _advance(undo.remember(state, move.name, *targets[:1]), move, now)


def expire(state: State, now: datetime, rng: Random) -> State:
    """End the step whose time is up. The next deadline counts from `now`, so only one ends."""
    due = phases.deadline(state)
    if due is None or now < due:
        return state
    if state.phase == "night":
        return narrator.end_night_part(state, now)
    if state.phase == "shot":
        return phases.shoot(state, (), now)
    return day.end_part(state, now)


def _require_open(state: State, actor: SeatId, move: Move) -> None:
    """Check a move against its maker's buttons, without building the rest of their view."""
    if move.step != offers.step(state, actor):
        raise StaleMove
    if not move.is_control and any(offer.allows(move) for offer in offers.moves(state, actor)):
        return
    controls = () if move.is_control is False else offers.controls(state, actor)
    if not any(offer.allows(move) for offer in controls):
        _explain(move, [offer for offer in offers.moves(state, actor) if offer.name == move.name])
        raise IllegalMove


def _explain(move: Move, offered: list[OpenMove]) -> None:
    """Name the two slips that the faces on a screen allow."""
    if not offered:
        return
    if move.name == "point" and len(offered[0].choices) == 2:
        raise NotTwoPlayers
    if move.name == "enter_vote" and len(move.targets) == 2 and len({*move.targets}) == 1:
        raise VoteForSelf


def _before_vote(state: State, voter: SeatId, choice: str) -> State:
    """A vote can be changed, but one that seconds a nomination can only be undone."""
    others = {named for by, named in state.votes.items() if by != voter}
    seconds = state.day_part == "nomination" and choice in others - {NOBODY}
    return undo.remember(state, "vote") if seconds else state


def _use_card(state: State, seat: SeatId, target: str, now: datetime) -> State:
    """A card that does nothing leaves no trace, not even a step to undo."""
    remembered = undo.remember(state, "use_card", seat)
    after = day.use_card(remembered, seat, target, now)
    return state if after is remembered else after


def _advance(state: State, move: Move, now: datetime) -> State:
    """The moves that take the game a step on, which are those that can be undone."""
    match move.name:
        case "start_night":
            return phases.next_turn(state, now)
        case "point" | "pass" | "next":
            return script.answer(state, move.targets, now)
        case "no_victim":
            return script.call_no_victim(state)
        case "shoot" | "hold_fire":
            return phases.shoot(state, move.targets, now)
        case "close_ballot" | "move_on":
            return day.end_part(state, now)
        case "sheriff_picks" | "sheriff_passes":
            return sheriff.choose(state, move.targets[0] if move.targets else NOBODY, now)
        case "show_of_hands":
            return day.show_of_hands(state, move.targets[0], now)
        case "spare_everyone":
            return day.spare_everyone(state, now)
        case "kill" | "revive" | "change_role":
            return by_hand.apply(state, move, now)
        case "real_pack":
            return real_pack.begin(state)
        case "has_card":
            return real_pack.enter(state, move.targets[0])
    raise AssertionError(f"{move.name} is offered, but has no rule")


def _see_card(state: State, actor: SeatId, now: datetime) -> State:
    if actor == state.moderator and state.holder:
        waiting = passing_order.waiting(state, "deal") if state.phase == "deal" else ()
        actor, state = state.holder, state.pass_on(actor, waiting)
    state = replace(state, seen=state.in_seat_order((*state.seen, actor)))
    return seating.start_night_if_ready(state, now)
