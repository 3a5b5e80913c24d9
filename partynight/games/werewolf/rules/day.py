"""The day's vote. `voting` says what the abilities make of it."""

from datetime import datetime

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import deaths, phases, voting
from partynight.games.werewolf.rules.state import NOBODY, Event, State, merged, without


def candidates(state: State) -> tuple[SeatId, ...]:
    return tuple(seat for seat in state.living if seat in state.runoff or not state.runoff)


def vote(state: State, voter: SeatId, choice: str, now: datetime) -> State:
    votes = state.votes | {voter: choice}
    return phases.set_last_call(
        replace(state, votes=votes, entered=without(state.entered, voter)), now
    )


def enter_vote(state: State, voter: SeatId, choice: str, now: datetime) -> State:
    """Vote for another. The Narrator's host plays too, so what they enter is shown to all."""
    state = vote(state, voter, choice, now)
    if not state.narrated:
        return state
    return replace(state, entered=state.in_seat_order((*state.entered, voter)))


def close(state: State, now: datetime) -> State:
    """Count the votes. With no majority, a Moderator votes again and the Narrator has a runoff."""
    totals, needed = voting.totals(state), voting.needed(state)
    chosen = next((choice for choice, votes in totals.items() if votes >= needed), None)
    cast = merged(
        Event("voted", state.turn, (voter,), (state.votes[voter],))
        for voter in state.in_seat_order(state.votes)
    )
    state = voting.after_ballot(replace(state, story=(*state.story, *cast)))
    # Before a Moderator, a vote for nobody is an abstention.
    if chosen and (chosen != NOBODY or state.narrated):
        return _vote_out(state, chosen, now)
    state = state.with_event("no_majority")
    if not state.narrated:
        return _reopened(state)
    second = min((votes for _, votes in totals.most_common(2)), default=0)
    leaders = state.in_seat_order(choice for choice, votes in totals.items() if votes >= second)
    if state.runoff or not leaders:
        return _vote_out(state, NOBODY, now)
    return phases.start_timer(replace(_reopened(state), runoff=leaders), now)


def show_of_hands(state: State, choice: str, now: datetime) -> State:
    return _vote_out(replace(state, tied=False).with_event("show_of_hands"), choice, now)


def spare_everyone(state: State, now: datetime) -> State:
    state = voting.after_ballot(state) if state.votes else state
    spared = voting.blame(state) if voting.scapegoats(state) else state.with_event("spared")
    return phases.carry_on(spared, now)


def use_card(state: State, seat: SeatId, target: str, now: datetime) -> State:
    """After a death by day, the ballot starts afresh."""
    after = voting.use_card(state, seat, target)
    if after.dead == state.dead:
        return after
    return phases.carry_on(replace(after, day_goes_on=True), now)


def _vote_out(state: State, choice: str, now: datetime) -> State:
    if choice != NOBODY:
        state = voting.vote_out(state, choice)
    elif voting.scapegoats(state):
        state = voting.blame(state)
    else:
        state = deaths.kill(state, "voted_out", ())
    return phases.carry_on(state, now)


def _reopened(state: State) -> State:
    return replace(state.next_scene(), votes={}, entered=())
