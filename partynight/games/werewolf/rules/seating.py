"""People who come and go, and the Moderator's job changing hands."""

from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.parts import ballot
from partynight.engine.protocol import SeatId, Table
from partynight.games.werewolf.rules import day, narrator, phases, script, victory
from partynight.games.werewolf.rules.state import Deed, State, without


def reseat(state: State, table: Table, now: datetime, rng: Random) -> State:
    if state.phase == "finished":
        return state
    here = [seat.id for seat in table.seats]
    after = replace(state, host=table.host, phones=table.phones, players=_order(state, here))
    if after.moderator and after.moderator not in after.phones:
        after = replace(after, moderator=None, holder=None, checkpoints=())
    if leavers := without(after.players, *here, *after.gone):
        after = _leave(after, leavers, now)
    if after.moderator and after.looking in (*after.gone, *after.phones):
        after = after.put_down(after.moderator)
    return after.next_cue() if _call(after) != _call(state) else after


def appoint(state: State, moderator: SeatId | None, now: datetime) -> State:
    """Give the job to a person, or with None to the Narrator, and start the phase afresh."""
    state = state.with_event("appointed", actors=(moderator,) if moderator else ())
    # An undo could otherwise bring a dead Moderator back to life, knowing every card.
    state = replace(state, moderator=moderator, narrated=moderator is None, checkpoints=())
    state = replace(state, real_cards=None)
    return start_night_if_ready(phases.begin(state, state.phase, now), now)


def give_up_card(state: State, seat: SeatId, now: datetime) -> State:
    state = _leave(state, (seat,), now)
    return state if state.phase == "finished" else appoint(state, seat, now)


def start_night_if_ready(state: State, now: datetime) -> State:
    ready = state.narrated and state.phase == "deal" and not without(state.living, *state.seen)
    return phases.next_turn(state, now) if ready else state


def check_again(state: State, now: datetime) -> State:
    """Void what was chosen by or for those who have gone, and see if the step or game is over."""
    shooter = state.hunters[:1]
    state = _voided(state)
    if state.real_cards is not None:
        return state  # it is not yet known who has which card
    if state.phase == "shot":
        undisturbed = state.living and state.hunters[:1] == shooter
        return state if undisturbed else phases.carry_on(state, now)
    if state.day_part == "last_words" and state.accused:
        return state  # the verdict was reached first, so it comes before victory
    if winner := victory.winner(state):
        return phases.finish(state, winner, now)
    return start_night_if_ready(day.after_leaving(state, now), now)


def without_deeds_of(state: State, out: set[SeatId]) -> State:
    """Void tonight's deeds by or about these players, and note it if the script goes back."""
    void = [deed for deed in state.deeds if not _stands(deed, out)]
    if not void:
        return state
    after = replace(state, deeds=tuple(deed for deed in state.deeds if deed not in void))
    if _call(after) == _call(state):
        return after
    named = {seat for deed in void for seat in (deed.by, *deed.about, *deed.targets)}
    return replace(after, asked_again=state.in_seat_order(out & named))


def _leave(state: State, seats: tuple[SeatId, ...], now: datetime) -> State:
    state = replace(
        state.with_event("left", targets=seats),
        gone=(*state.gone, *seats),
        watching=without(state.watching, *seats),
    )
    return check_again(state, now)


def _voided(state: State) -> State:
    gone = set(state.gone)
    votes = ballot.without_leavers(state.votes, gone)
    return replace(
        without_deeds_of(state, gone),
        picks=narrator.without_leavers(state),
        votes=votes,
        entered=tuple(voter for voter in state.entered if voter in votes),
        hunters=without(state.hunters, *gone),
        accused=without(state.accused, *gone),
        sheriff=None if state.sheriff in gone else state.sheriff,
    )


def _stands(deed: Deed, gone: set[SeatId]) -> bool:
    if deed.targets and deed.by in gone:
        return False
    return gone.isdisjoint(deed.about + deed.targets)


def _order(state: State, here: list[SeatId]) -> tuple[SeatId, ...]:
    """The players in the table's order. Those who have gone keep their place."""
    present = (seat for seat in here if seat in state.cards)
    return tuple(next(present) if seat in here else seat for seat in state.players)


def _call(state: State) -> Deed | None:
    return script.current_call(state) if state.phase == "night" and not state.narrated else None
