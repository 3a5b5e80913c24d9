"""Which moves and controls are open to whom."""

from collections.abc import Iterator

from partynight.engine.parts.timer import SET_LENGTH
from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.werewolf.rules import (
    by_hand,
    narrator,
    phases,
    predictions,
    real_pack,
    script,
    sheriff,
    targets,
    voting,
)
from partynight.games.werewolf.rules.abilities import effect_of
from partynight.games.werewolf.rules.day_rules import SETTLING, SPEECHES
from partynight.games.werewolf.rules.state import NO, NOBODY, SPARE_CARDS, YES, State, without

Offers = Iterator[OpenMove]


def moves(state: State, seat: SeatId) -> Offers:
    if state.phase == "finished":
        return
    if _may_lift_cover(state, seat):
        yield OpenMove("watch")
    if state.real_cards is not None:
        yield from real_pack.moves(state) if seat == state.moderator else ()
    elif state.phase == "deal":
        yield from _deal(state, seat)
    elif seat == state.moderator and state.holder:
        yield from state.passing_moves(())
    elif seat == state.moderator and by_hand.decided(state):
        yield OpenMove("end_game")
    elif not (state.vacant or state.timer.paused_at):
        yield from {"night": _night, "shot": _shot, "day": _day}[state.phase](state, seat)


def controls(state: State, seat: SeatId) -> Offers:
    if state.phase == "finished" or (state.holder and seat == state.moderator):
        return
    if seat == state.moderator and state.checkpoints:
        yield OpenMove("undo")
    if seat == state.moderator:
        yield from _moderators_tools(state)
    if seat == state.moderator or (state.vacant and seat == state.in_charge):
        yield from _successors(state)
    if state.vacant and seat in state.living and seat in state.phones:
        yield OpenMove("give_up_card")
    if runs_table(state, seat):
        yield from state.timer.controls
        if phases.adjustable_seconds(state):
            yield SET_LENGTH
        if state.day_part == "talk" and not state.timer.paused_at:
            yield OpenMove("more_time")
    if state.living and predictions.may_predict(state, seat):
        yield OpenMove("predict", (state.living, (YES, NO)))


def step(state: State, seat: SeatId | None) -> str:
    is_moderator = seat is not None and seat == state.moderator
    return f"{state.scene}.{state.cue}" if is_moderator else str(state.scene)


def runs_table(state: State, seat: SeatId) -> bool:
    return seat == (state.in_charge if state.narrated else state.moderator)


def _may_lift_cover(state: State, seat: SeatId) -> bool:
    """Whether a dead player may see all secrets: only once their death can't be undone."""
    if seat not in state.dead or seat in (state.moderator, *state.gone, *state.watching):
        return False
    return state.turn >= state.dead[seat] + 2


def _moderators_tools(state: State) -> Offers:
    if state.phase == "deal":
        if state.real_cards is None and not state.gone:
            yield OpenMove("real_pack")
        return
    yield from by_hand.controls(state)
    if phoneless := without(state.living, *state.phones):
        yield OpenMove("show_card", (phoneless,))


def _successors(state: State) -> Offers:
    if free := tuple(s for s in state.phones if s not in state.living and s != state.moderator):
        yield OpenMove("appoint", (free,))
    yield OpenMove("use_narrator")


def _deal(state: State, seat: SeatId) -> Offers:
    if seat in state.living and seat not in state.seen:
        yield OpenMove("seen")
    if seat == state.moderator:
        yield from state.passing_moves(without(state.living, *state.phones))
    if runs_table(state, seat) and not state.holder:
        yield OpenMove("start_night")


def _night(state: State, seat: SeatId) -> Offers:
    if state.narrated and seat in state.living:
        yield OpenMove("pick", narrator.choices(state))
    elif seat == state.moderator:
        yield from _script(state)


def _script(state: State) -> Offers:
    call = script.current_call(state)
    effect = effect_of(call.act)
    if effect.part is None:
        yield OpenMove("next")
        return
    # A dead role or a spent potion gets the usual buttons, lest a glance at the screen tell.
    usual = SPARE_CARDS if call.act == "take" else state.living
    yield OpenMove("point", (targets.allowed(state, call.act, call.by) or usual,) * effect.picks)
    yield OpenMove("no_victim" if call.act == "attack" else "pass")


def _shot(state: State, seat: SeatId) -> Offers:
    if seat in (state.hunters[0], state.moderator):
        yield OpenMove("shoot", (state.living,))
        yield OpenMove("hold_fire")


def _day(state: State, seat: SeatId) -> Offers:
    if voting.is_open(state):
        yield from _ballot(state, seat)
    elif state.day_part in SPEECHES:
        if seat in state.accused or runs_table(state, seat):
            yield OpenMove("move_on")
    elif _speaks_for_sheriff(state, seat):
        if choices := sheriff.choices(state):
            yield OpenMove("sheriff_picks", (choices,))
        yield OpenMove("sheriff_passes")
    if state.day_part not in SETTLING:
        yield from _cards(state, seat)


def _ballot(state: State, seat: SeatId) -> Offers:
    candidates, voters = voting.candidates(state), voting.voters(state)
    choices = (*candidates, NOBODY)
    is_election = state.day_part == "election"

    def open_to(voter: SeatId) -> tuple[str, ...]:
        """Nobody votes against themselves, but anyone may stand for Sheriff."""
        return choices if is_election else without(choices, voter)

    if seat in voters:
        yield OpenMove("vote", (open_to(seat),))
    if not runs_table(state, seat):
        return
    yield OpenMove("close_ballot")
    yield OpenMove("show_of_hands", (candidates if is_election else choices,))
    if not (state.narrated or is_election):
        yield OpenMove("spare_everyone")
    for voter in without(voters, seat):
        yield OpenMove("enter_vote", ((voter,), open_to(voter)))


def _cards(state: State, seat: SeatId) -> Offers:
    choices = voting.card_choices(state)
    if choices and seat in state.living:
        yield OpenMove("use_card", (without(choices, seat),))
    if choices and seat == state.moderator:
        yield OpenMove("enter_card", (state.living, choices))


def _speaks_for_sheriff(state: State, seat: SeatId) -> bool:
    """The Narrator's host plays too, so acts only for a Sheriff who has no phone."""
    if seat in (state.sheriff, state.moderator):
        return True
    return runs_table(state, seat) and state.sheriff not in state.phones
