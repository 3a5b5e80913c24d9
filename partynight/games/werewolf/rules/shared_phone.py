"""The Narrator with players who have no phone. They use that of whoever is in charge.

This lies over the other rules, which know nothing of it: during a turn the lender's phone gets
its holder's view, and its moves are made as the holder's. A turn begins when its holder says that
they have the phone. Between turns it shows only what everyone knows.
"""

from datetime import datetime, timedelta
from random import Random

from msgspec.structs import replace

from partynight.engine import protocol
from partynight.engine.parts.timer import SET_LENGTH, Timer, chosen_seconds
from partynight.engine.protocol import Move, OpenMove, SeatId, Table
from partynight.games.werewolf.rules import (
    offers,
    passing_order,
    phases,
    play,
    seating,
    visibility,
    voting,
)
from partynight.games.werewolf.rules.passing_order import borrowers, waiting
from partynight.games.werewolf.rules.state import Round, State, without
from partynight.games.werewolf.rules.visibility import Sharing, View

# In these rounds every turn lasts the same time, whatever its holder does.
FIXED_TIME = ("night", "dawn")
# These can't be stopped or skipped, and the game's own clock waits for them.
COMPULSORY = (*FIXED_TIME, "shot")
# What a holder may do. Running the table, and the dead's view of all secrets, are never lent.
HOLDERS_MOVES = (
    "pick",
    "shoot",
    "hold_fire",
    "vote",
    "use_card",
    "sheriff_picks",
    "sheriff_passes",
    "predict",
)
# A ballot whose time runs out while the phone goes round gets this much more.
GRACE = timedelta(seconds=30)

Offers = tuple[OpenMove, ...]


def view(state: State, viewer: SeatId | None) -> View:
    if not _is_shared(state):
        return visibility.view(state, viewer)
    user = user_of(state, viewer)
    shown = visibility.view(state, user)
    is_lender = viewer == state.in_charge
    is_lent = is_lender and state.holder is not None
    has_far_to_go = state.round in FIXED_TIME and state.next_holder(waiting(state, state.round))
    shown = replace(
        shown,
        step=step(state, viewer),
        moves=moves(state, viewer) if viewer else (),
        controls=controls(state, viewer) if viewer else (),
        sharing=Sharing(borrowers(state), state.round, state.looking, user if is_lent else None),
        # To anyone else, a turn's end is a deadline only if it is the last.
        timer=None if has_far_to_go and not is_lent else shown.timer,
        secrets=None if is_lender and borrowers(state) else shown.secrets,
    )
    if state.round == "night":
        shown = replace(shown, seconds=passing_order.turn_seconds(state))
    if is_lent and state.round == "deal":
        following = passing_order.next_to_look(state)
        return replace(shown, card=None, handed_card=shown.card, following=following)
    return replace(shown, card=None) if shown.following else shown


def user_of(state: State, viewer: SeatId | None) -> SeatId | None:
    """Whose secrets this seat's phone shows now, if anyone's."""
    if not _is_shared(state):
        return viewer
    if viewer in state.still_lent:
        return None
    if viewer == state.in_charge and state.holder:
        return state.looking if state.turn_has_begun else None
    return viewer


def step(state: State, seat: SeatId | None) -> str:
    if state.narrated and state.cue and seat == state.in_charge:
        return f"{state.scene}.{state.cue}"
    return offers.step(state, seat)


def moves(state: State, seat: SeatId) -> Offers:
    if not _is_shared(state):
        return tuple(offers.moves(state, seat))
    if seat in state.still_lent:
        return (OpenMove("take_back"),)
    if seat == state.in_charge:
        return _lent_moves(state) if state.holder else _lenders_moves(state)
    own = offers.moves(state, seat)
    # The day begins for everyone once all have had their note.
    return tuple(each for each in own if state.round != "dawn" or each.name == "watch")


def controls(state: State, seat: SeatId) -> Offers:
    if state.round == "night" and seat == state.in_charge and not state.turn_has_begun:
        # Only between turns, so that nobody gets more time for what their task turns out to be.
        return (SET_LENGTH,)
    user = user_of(state, seat)
    own = tuple(offers.controls(state, user)) if user else ()
    is_lent = state.narrated and state.holder and seat == state.in_charge
    return tuple(each for each in own if not is_lent or each.name in HOLDERS_MOVES)


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    if not _is_shared(state):
        return _follow(state, play.apply(state, actor, move, now, rng), now)
    on_offer = protocol.View(
        phase=state.phase,
        step=step(state, actor),
        moves=moves(state, actor),
        controls=controls(state, actor),
    )
    # The rules beneath check an entered vote, and can say what is wrong with it.
    if not (move.name == "enter_vote" and on_offer.offer(move.name) and move.step == on_offer.step):
        on_offer.require_open(move)
    return _follow(state, _make(state, actor, move, now, rng), now)


def expire(state: State, now: datetime, rng: Random) -> State:
    due = phases.deadline(state)
    if due is None or now < due:
        return state
    if state.round == "vote":
        return replace(state, timer=replace(state.timer, ends=now + GRACE))
    after = _end_turn(state) if state.round in FIXED_TIME else state
    goes_on = after.round == "dawn" or (after.round == "night" and waiting(after, "night"))
    return _follow(state, after if goes_on else play.expire(after, now, rng), now)


def reseat(state: State, table: Table, now: datetime, rng: Random) -> State:
    return _follow(state, seating.reseat(state, table, now, rng), now)


def restart_timer(state: State, now: datetime) -> State:
    if state.round in FIXED_TIME and state.turn_has_begun:
        return _start_turn(state, now)
    return phases.restart_timer(state, now)


def _is_shared(state: State) -> bool:
    if not state.narrated or state.phase == "finished":
        return False
    return bool(state.cue or state.holder or state.still_lent or _phoneless(state))


def _phoneless(state: State) -> tuple[SeatId, ...]:
    """The dead too, who may borrow the phone for their guesses."""
    return without(state.players, *state.phones, *state.gone)


def _lenders_moves(state: State) -> Offers:
    lender = state.in_charge
    own = list(offers.moves(state, lender))
    if borrowers(state) and replace(state, watching=(*state.watching, lender)).in_charge == lender:
        # No other phone could go round, and this one would have every secret on it.
        own = [each for each in own if each.name != "watch"]
    if passing_order.next_to_look(state):
        # The lender's own card comes at the end of the round.
        own = [each for each in own if each.name != "seen"]
    if state.phase not in ("deal", "day") or state.timer.paused_at:
        return tuple(own)
    if voting.is_open(state) and waiting(replace(state, had_turn=()), "vote"):
        own.append(OpenMove("pass_round"))
    return (*own, *state.passing_moves(_phoneless(state)))


def _lent_moves(state: State) -> Offers:
    if state.looking is None or state.round == "deal":
        return tuple(state.passing_moves(()))
    is_optional = state.round not in COMPULSORY
    if not state.turn_has_begun:
        not_now = (OpenMove("take_back", takes_text=True),) if is_optional else ()
        return (OpenMove("start_turn"), *not_now)
    done = (OpenMove("seen"),) if is_optional else ()
    own = offers.moves(state, state.looking) if state.round != "dawn" else ()
    return (*(each for each in own if each.name in HOLDERS_MOVES), *done)


def _make(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    user = user_of(state, actor) or actor
    match move.name:
        case "take_back" if actor in state.still_lent:
            return state.pass_phone(actor, move)
        case "take_back":
            return replace(state.pass_phone(actor, move), round=None, turn_has_begun=False)
        case "hand_over":
            round: Round = "deal" if state.phase == "deal" else "loan"
            return _hand_to(replace(state, round=round, had_turn=()), move.targets[0], now)
        case "pass_round":
            return replace(state, round="vote", had_turn=())
        case "set_seconds" if state.round == "night":
            return passing_order.with_turns_of(state, chosen_seconds(move))
        case "start_turn":
            return _start_turn(state, now)
        case "seen" if actor == state.in_charge and state.holder:
            state = _end_turn(state)
            if state.phase != "deal" or user in state.seen:
                return state
    return play.apply(state, user, replace(move, step=offers.step(state, user)), now, rng)


def _follow(before: State, state: State, now: datetime) -> State:
    """Send the phone wherever it is needed after a change."""
    if not (state.narrated and (_is_shared(before) or _is_shared(state))):
        return state
    if state.phase == "finished":
        return replace(state.handed_to(None), round=None, still_lent=())
    if state.scene != before.scene:
        state = _in_new_step(before, state)
    if before.narrated and before.in_charge != state.in_charge:
        # The new step keeps a tap on the old phone from counting on the new one.
        state = state.with_new_lender(before.in_charge).next_scene()
        state = replace(state, round=state.round if state.round in COMPULSORY else None)
    if state.round is None and state.phase in ("night", "shot") and waiting(state, state.phase):
        state = replace(state, round=state.phase)
    return _pass_on(state, now) if state.round else state


def _in_new_step(before: State, state: State) -> State:
    """A turn ends with its step, though the phone is still in its holder's hand."""
    holder = before.holder if before.narrated and before.holder != before.in_charge else None
    is_new_day = state.turn != before.turn and passing_order.has_dawn_round(state)
    is_same_dawn = state.turn == before.turn and before.round == "dawn"
    is_dawn = state.phase == "day" and (is_new_day or is_same_dawn) and borrowers(state)
    return replace(
        state,
        holder=holder,
        passing_back=holder is not None,
        round="dawn" if is_dawn else None,
        had_turn=state.had_turn if is_dawn and is_same_dawn else (),
        turn_has_begun=False,
    )


def _pass_on(state: State, now: datetime) -> State:
    """Leave the phone with its holder until their turn is over, and then move it on."""
    left = waiting(state, state.round)
    has_asked = state.round in ("deal", "loan") and state.looking in _phoneless(state)
    if state.looking in left or (has_asked and state.looking not in state.had_turn):
        return state
    if left:
        return _hand_to(state, left[0], now)
    was_compulsory = state.round in COMPULSORY
    state = state.put_down(state.in_charge) if state.holder else state
    state = replace(state, round=None, turn_has_begun=False)
    return phases.start_timer(state, now) if was_compulsory else state


def _hand_to(state: State, seat: SeatId, now: datetime) -> State:
    """A card is under its cover, so at the deal nothing waits for the holder's tap."""
    timer = Timer(now) if state.round in COMPULSORY else state.timer
    return replace(state.handed_to(seat), turn_has_begun=state.round == "deal", timer=timer)


def _start_turn(state: State, now: datetime) -> State:
    state = replace(state.next_cue(), turn_has_begun=True)
    if state.round in FIXED_TIME:
        return replace(state, timer=state.timer.restarted(now, passing_order.turn_seconds(state)))
    return phases.start_timer(state, now) if state.round == "shot" else state


def _end_turn(state: State) -> State:
    return replace(state, had_turn=(*state.had_turn, state.holder)) if state.holder else state
