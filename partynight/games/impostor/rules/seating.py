"""Following the table: leavers, latecomers, a new host, and phones that come or go."""

from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.ballot import without_leavers
from partynight.engine.protocol import SeatId, Table
from partynight.games.impostor.rules import rounds
from partynight.games.impostor.rules.state import FEWEST_PLAYERS, IN_ROUND, State


def reseat(state: State, table: Table, now: datetime, rng: Random) -> State:
    """A latecomer is dealt in at the next round."""
    table = replace(table, leaver=None)
    if state.phase == "finished" or table == state.table:
        return state
    after = replace(
        _with_host(state, table),
        table=table,
        pile=state.pile.reseated(table),
        returned=state.returned | table.returned,
    )
    if state.phase == "waiting" and len(table.players) >= FEWEST_PLAYERS:
        after = rounds.next_round(after, now, rng)
    elif state.phase in IN_ROUND and (gone := set(state.round.order) - set(table.players)):
        after = _without(after, gone, now, rng)
    if any(set(each.round.order) - set(table.players) for each in after.checkpoints):
        after = replace(after, checkpoints=())
    if after.looking and after.looking not in after.sharers:
        return after.put_down(table.host)
    # A tap on the shared phone must not count for someone other than it was meant for.
    return after if after.sharers == state.sharers else after.next_cue()


def _with_host(state: State, table: Table) -> State:
    if table.host != state.table.host:
        state = replace(state.with_new_lender(state.table.host), step=state.step + 1)
    return replace(state, still_lent=tuple(s for s in state.still_lent if s in table.phones))


def _without(state: State, gone: set[SeatId], now: datetime, rng: Random) -> State:
    """Play on without them if the round still makes sense, and otherwise deal it again."""
    this = state.round
    if state.phase == "guess":
        # The vote stands, and a caught Impostor who leaves has made no guess.
        return rounds.settle(state, now)
    order = tuple(seat for seat in this.order if seat not in gone)
    if len(order) < FEWEST_PLAYERS or not gone.isdisjoint(this.impostors):
        return rounds.next_round(state, now, rng)
    state = state.with_round(
        order=order,
        clues_to_come=tuple(seat for seat in this.clues_to_come if seat not in gone),
        votes=without_leavers(this.votes, gone),
    )
    if not gone.isdisjoint((*this.runoff, *this.accused)):
        return rounds.open_vote(state, now)
    if state.phase == "clues" and this.clues_to_come[0] in gone:
        return rounds.with_time_again(replace(state, step=state.step + 1), now)
    return rounds.settle(state.next_cue(), now)
