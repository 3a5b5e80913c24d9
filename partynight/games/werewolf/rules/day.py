"""The day: its ballots, ties and speeches. `voting` counts, and `phases` orders its parts."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import phases, sheriff, trial, verdicts, voting
from partynight.games.werewolf.rules.state import NOBODY, State, without

MORE_TALK = timedelta(minutes=1)


def vote(state: State, voter: SeatId, choice: str, now: datetime) -> State:
    return _cast(state, voter, choice, without(state.entered, voter), now)


def enter_vote(state: State, voter: SeatId, choice: str, now: datetime) -> State:
    """Vote for another. The Narrator's host plays too, so what they enter is shown to all."""
    entered = state.in_seat_order((*state.entered, voter)) if state.narrated else ()
    return _cast(state, voter, choice, entered, now)


def end_part(state: State, now: datetime) -> State:
    """Finish this part of the day, because its time is up or someone says so."""
    match state.day_part:
        case "election":
            return sheriff.close_election(state, now)
        case "talk":
            return phases.open_day(replace(state, has_talked=True), now)
        case "ballot":
            return _close_ballot(state, now)
        case "nomination":
            return verdicts.reach(state, NOBODY, now)
        case "defence":
            return phases.begin_day_part(state, "judgement", now, state.accused)
        case "judgement":
            return trial.close(state, now)
        case "last_words":
            return verdicts.carry_out(state, state.accused[0], now)
        case "tie_break" | "succession":
            return sheriff.choose(state, NOBODY, now)


def extend_talk(state: State) -> State:
    return replace(state.next_scene(), timer=state.timer.extended(MORE_TALK))


def show_of_hands(state: State, choice: str, now: datetime) -> State:
    if state.day_part == "nomination" and choice != NOBODY:
        return trial.accuse(state, choice, now)
    state = replace(state, tied=False).with_event("show_of_hands")
    if state.day_part == "election":
        return sheriff.elect(state, choice, now)
    if state.day_part == "judgement":
        return trial.judge(state, choice, now)
    return verdicts.reach(state, choice, now)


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


def after_leaving(state: State, now: datetime) -> State:
    """Move on from a part of the day that was about someone who has gone."""
    match state.day_part:
        case "defence" | "judgement" if not state.accused:
            return phases.open_day(state, now)
        case "last_words" if not state.accused:
            return phases.carry_on(state, now)
        case "tie_break" if not sheriff.choices(state):
            return verdicts.reach(state, NOBODY, now)
        case "succession" if state.sheriff is None:
            return sheriff.choose(state, NOBODY, now)
    return phases.set_last_call(state, now)


def _cast(
    state: State, voter: SeatId, choice: str, entered: tuple[SeatId, ...], now: datetime
) -> State:
    state = replace(state, votes=state.votes | {voter: choice}, entered=entered)
    if state.day_part == "nomination" and (seconded := voting.chosen(state)):
        return trial.accuse(state, seconded, now)
    return phases.set_last_call(state, now)


def _close_ballot(state: State, now: datetime) -> State:
    """With no verdict, a Moderator votes again and the Narrator has a runoff."""
    chosen, leaders, totals = voting.chosen(state), voting.leaders(state), voting.totals(state)
    by_most_votes = voting.goes_by_most_votes(state)
    state = voting.after_ballot(voting.with_votes_told(state, "voted"))
    if chosen:
        return verdicts.reach(state, chosen, now)
    is_tie = bool(leaders) if by_most_votes else state.tied
    if is_tie and state.role_set.day.tie != "vote_again":
        return _settle_tie(state.with_event("tied"), leaders, now)
    state = state.with_event("tied" if by_most_votes and is_tie else "no_majority")
    if not state.narrated:
        return _reopened(state)
    second = min((votes for _, votes in totals.most_common(2)), default=0)
    running = state.in_seat_order(choice for choice, votes in totals.items() if votes >= second)
    if state.runoff or not running:
        return verdicts.reach(state, NOBODY, now)
    return phases.start_timer(replace(_reopened(state), runoff=running), now)


def _settle_tie(state: State, tied: tuple[SeatId, ...], now: datetime) -> State:
    is_for_sheriff = state.role_set.day.tie == "sheriff" and not voting.scapegoats(state)
    if is_for_sheriff and sheriff.can_choose_from(state, tied):
        return phases.begin_day_part(state, "tie_break", now, accused=tied)
    return verdicts.reach(state, NOBODY, now)


def _reopened(state: State) -> State:
    return replace(state.next_scene(), votes={}, entered=())
