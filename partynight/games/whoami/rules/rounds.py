"""A round, from the deal to the reveal, and back again when someone slips."""

from datetime import datetime, timedelta
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.timer import Timer
from partynight.engine.protocol import Placing
from partynight.games.whoami.rules import dealing, headband
from partynight.games.whoami.rules.state import Answer, Ending, Round, State
from partynight.games.whoami.rules.turn_order import turns_taken

COUNTDOWN = timedelta(seconds=3)
TIME_TO_LOOK_AWAY = timedelta(seconds=10)


def start_round(state: State, now: datetime) -> State:
    owls = dealing.next_owls(state)
    state, card = dealing.draw(state, owls)
    dice = state.options.dice + state.options.extra_dice.get(owls[0], 0)
    return _open(replace(state, rounds=(*state.rounds, Round(owls[0], card, dice))), now)


def _open(state: State, now: datetime) -> State:
    """Hold the card back while the owl puts the headband on or, having no phone, looks away."""
    state = replace(state, headband=headband.wanted_phone(state), hidden_until=None)
    if state.headband is not None:
        return replace(state, phase="pass", timer=None)
    if state.round.owl not in state.table.phones:
        return ask_to_look_away(state, now)
    return start_asking(state, now)


def ask_to_look_away(state: State, now: datetime) -> State:
    return start_asking(replace(state, hidden_until=now + TIME_TO_LOOK_AWAY), now)


def show_card(state: State, now: datetime) -> State:
    """End the wait for the owl to look away, if there is one."""
    return start_asking(replace(state, hidden_until=None), now) if state.hidden_until else state


def uncover(state: State, now: datetime) -> State:
    return start_asking(state, now + COUNTDOWN)


def start_asking(state: State, now: datetime) -> State:
    seconds, start = state.options.seconds, state.hidden_until or now
    timer = (state.timer or Timer(start)).restarted(start, seconds) if seconds else None
    return replace(state, phase="asking", timer=timer)


def set_seconds(state: State, seconds: int | None, now: datetime) -> State:
    """Change the time limit of this round and of all that follow."""
    state = replace(state, options=replace(state.options, seconds=seconds))
    if state.timer and seconds:
        return replace(state, timer=state.timer.with_length(now, seconds))
    return start_asking(state, now) if state.phase == "asking" else state


def deadline(state: State) -> datetime | None:
    """The end of the wait for an owl to look away, or else of a round's time limit."""
    return state.hidden_until or (state.timer.deadline if state.timer else None)


def expire(state: State, now: datetime, rng: Random) -> State:
    if state.timer and state.timer.deadline and state.timer.deadline <= now:
        return end_round(state, "out_of_time").stepped()
    if state.hidden_until and state.hidden_until <= now:
        # The question is the same, so an answer that is on its way must not go stale.
        return replace(state, hidden_until=None)
    return state


def restart_timer(state: State, now: datetime) -> State:
    if state.hidden_until:
        return ask_to_look_away(state, now)
    return state if state.timer is None else start_asking(state, now)


def can_swap(state: State) -> bool:
    return (state.round.new_card or not state.round.answers) and dealing.has_spare(state)


def swap(state: State, now: datetime) -> State:
    return start_asking(dealing.replace_card(state), now)


def settle_question(state: State, answer: Answer) -> State:
    state = state.with_round(answers=(*state.round.answers, answer), new_card=False)
    if answer == "right":
        return end_round(state, "guessed")
    if state.round.dice_left == 0:
        return end_round(state, "out_of_dice")
    return state


def end_round(state: State, ending: Ending) -> State:
    return reveal(state.with_round(ending=ending, new_card=False))


def reveal(state: State) -> State:
    """Show the card of the round that has ended, and finish if no turn is left."""
    state = replace(state, phase="reveal", timer=None, hidden_until=None)
    state = replace(state, headband=headband.wanted_phone(state))
    if dealing.next_owls(state):
        return state
    return replace(state, phase="finished", result=_placings(state))


def _placings(state: State) -> tuple[Placing, ...]:
    taken = turns_taken(state)
    scores = {seat: state.score(seat) for seat in state.scorers if taken[seat]}
    best = max(scores.values(), default=0)
    return tuple(Placing(seat, won=score == best, score=score) for seat, score in scores.items())


def can_undo(state: State) -> bool:
    if not state.in_round:
        return state.round_is_playable
    # Going back to the round before costs this round's card: the referees have seen it.
    return bool(state.round.answers) or (len(state.rounds) > 1 and dealing.has_spare(state))


def undo(state: State, now: datetime) -> State:
    if not state.in_round:
        return _reopen(state, now)
    if not state.round.answers:
        return reveal(replace(state, rounds=state.rounds[:-1]))
    state = state.with_round(answers=state.round.answers[:-1])
    return start_asking(state, now) if state.phase == "asking" else state


def _reopen(state: State, now: datetime) -> State:
    answers = state.round.answers
    if state.round.ending in ("guessed", "out_of_dice"):
        answers = answers[:-1]
    state = _open(replace(state.with_round(answers=answers, ending=None), result=None), now)
    if dealing.has_spare(state):
        return dealing.replace_card(state)
    # The referees can still put the score right, which beats letting the slip stand.
    return state.with_round(spoiled=True)


def move_headband(state: State, now: datetime, *, at_once: bool) -> State:
    """Move the headband to the phone that should have it, or leave that for the next round."""
    wanted = headband.wanted_phone(state)
    if wanted == state.headband:
        return state
    if not state.in_round:
        return replace(state, headband=wanted)
    if state.phase == "pass" and not state.round.answers:
        return _open(state, now)
    # Otherwise an owl could switch it to their own phone, look, and switch back.
    owl_could_look = state.round.owl in (wanted, state.headband)
    lacks_a_card = owl_could_look and not dealing.has_spare(state)
    if headband.can_stay(state) and (lacks_a_card or not at_once):
        return state
    if owl_could_look and not lacks_a_card:
        state = dealing.replace_card(state)
    return _open(state, now)
