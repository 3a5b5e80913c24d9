"""How one phase leads to the next, and how long each may last."""

from datetime import datetime
from math import ceil

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import changes, deaths, night, victory, voting
from partynight.games.werewolf.rules.abilities import NIGHT_ORDER, NightPart
from partynight.games.werewolf.rules.day_rules import BALLOTS, DayPart
from partynight.games.werewolf.rules.state import Phase, State, Winner

QUIET_TURNS_FOR_A_DRAW = 6
SHOT_SECONDS = 30
SHERIFF_SECONDS = 30


def begin(state: State, phase: Phase, now: datetime) -> State:
    """Open a phase with nothing picked and no vote cast."""
    fresh = replace(
        state.next_scene(),
        phase=phase,
        night_part=night_parts(state)[0] if phase == "night" and state.narrated else None,
        # A Moderator's phone that is lent must not turn into their own screen.
        holder=state.holder if state.moderator and phase != "finished" else None,
        deeds=(),
        asked_again=(),
        picks={},
        votes={},
        entered=(),
        runoff=(),
        tied=False,
        day_part=state.day_part if phase == "day" else "ballot",
        accused=state.accused if phase == "day" else (),
    )
    return start_timer(fresh, now)


def next_turn(state: State, now: datetime) -> State:
    # Undo reaches into the phase that is ending, and no further.
    checkpoints = tuple(each for each in state.checkpoints if each.position.turn == state.turn)
    state = replace(state, turn=state.turn + 1, checkpoints=checkpoints)
    state = replace(state, has_talked=False, talk_left=None, acquittals=0)
    return begin(state, "night", now) if state.turn % 2 else open_day(state, now)


def open_day(state: State, now: datetime) -> State:
    """Begin the first part of the day that is still to do."""
    rules = state.role_set.day
    if state.sheriff in state.dead:
        return begin_day_part(replace(state, day_goes_on=True), "succession", now)
    if rules.has_sheriff and not state.has_elected:
        return begin_day_part(state, "election", now)
    if rules.talk_seconds and not state.has_talked:
        return begin_day_part(state, "talk", now)
    return begin_day_part(state, "nomination" if rules.verdict == "trial" else "ballot", now)


def begin_day_part(
    state: State, part: DayPart, now: datetime, accused: tuple[SeatId, ...] = ()
) -> State:
    state = interrupt_talk(state, now)
    return begin(replace(state, day_part=part, accused=accused), "day", now)


def interrupt_talk(state: State, now: datetime) -> State:
    """Keep what is left of a talk that is under way, for when the day comes back to it."""
    timer = state.timer
    if state.day_part != "talk" or state.has_talked or timer.ends is None:
        return state
    left = timer.ends - (timer.paused_at or now)
    return replace(state, talk_left=max(ceil(left.total_seconds()), 1))


def night_parts(state: State) -> tuple[NightPart, ...]:
    """The parts of the Narrator's night. They depend only on the set, never on who lives."""
    abilities = (each for role in state.role_set.roles for each in role.abilities)
    due = {NIGHT_ORDER[each.what].part for each in abilities if each.is_due(state.number)}
    parts: tuple[NightPart, ...] = ("choices", "picks", "answers")
    return tuple(part for part in parts if part in due or part == "picks")


def dawn(state: State, now: datetime) -> State:
    return carry_on(night.resolve(state), now)


def shoot(state: State, targets: tuple[SeatId, ...], now: datetime) -> State:
    hunter, waiting = state.hunters[:1], state.hunters[1:]
    return carry_on(deaths.kill(replace(state, hunters=waiting), "shot", targets, by=hunter), now)


def carry_on(state: State, now: datetime) -> State:
    """Hunters shoot until none is left, and only then is victory checked."""
    if state.hunters and state.living:
        return begin(interrupt_talk(state, now), "shot", now)
    day_goes_on, state = state.day_goes_on, replace(state, day_goes_on=False)
    if state.turn % 2 == 0 and not day_goes_on:
        state = changes.end_day(state)
    if winner := victory.winner(state):
        return finish(state, winner, now)
    if day_goes_on:
        return open_day(state, now)
    if state.turn % 2 == 0 and state.sheriff in state.dead:
        return begin_day_part(state, "succession", now)
    if state.narrated and is_stalemate(state):
        return finish(state, "draw", now)
    return next_turn(state, now)


def finish(state: State, winner: Winner, now: datetime) -> State:
    return begin(replace(state, winner=winner, hunters=(), checkpoints=()), "finished", now)


def is_stalemate(state: State) -> bool:
    return state.turn - max(state.dead.values(), default=0) >= QUIET_TURNS_FOR_A_DRAW


def deadline(state: State) -> datetime | None:
    return None if state.vacant else state.timer.deadline


def start_timer(state: State, now: datetime) -> State:
    if state.day_part == "talk" and state.talk_left:
        return replace(state, timer=state.timer.restarted(now, state.talk_left), talk_left=None)
    return replace(state, timer=state.timer.restarted(now, _time_limit(state)))


def _time_limit(state: State) -> int | None:
    """A speech is always timed. Only the Narrator limits anything else."""
    rules = state.role_set
    speeches = {
        "talk": rules.day.talk_seconds,
        "defence": rules.day.defence_seconds,
        "last_words": rules.day.last_words_seconds,
    }
    if state.day_part in speeches:
        return speeches[state.day_part]
    by_day = rules.day_seconds if state.day_part in BALLOTS else SHERIFF_SECONDS
    limits = {"night": rules.night_seconds, "shot": SHOT_SECONDS, "day": by_day}
    return limits.get(state.phase) if state.narrated else None


def adjustable_seconds(state: State) -> int | None:
    """The length of this step, if the Narrator's host may change it."""
    is_adjustable = state.narrated and (state.phase == "night" or voting.is_open(state))
    return _time_limit(state) if is_adjustable else None


def set_seconds(state: State, seconds: int, now: datetime) -> State:
    """Change the length of this step, and of all later ones of its kind."""
    option = "night_seconds" if state.phase == "night" else "day_seconds"
    role_set = replace(state.role_set, **{option: seconds})
    return replace(state, role_set=role_set, timer=state.timer.with_length(now, seconds))


def restart_timer(state: State, now: datetime) -> State:
    if deadline(state) is None:
        return state
    timer = replace(start_timer(state, now).timer, began=state.timer.began)
    return set_last_call(replace(state, timer=timer), now)


def set_last_call(state: State, now: datetime) -> State:
    if not (state.narrated and voting.is_open(state)):
        return state
    all_voted = len(state.votes) >= len(voting.voters(state))
    return replace(state, timer=state.timer.with_last_call(now, all_answered=all_voted))
