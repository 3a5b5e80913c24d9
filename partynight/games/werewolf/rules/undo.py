"""Taking back the Moderator's slips of the finger."""

from datetime import datetime
from typing import Any

from msgspec.structs import replace

from partynight.engine.parts.passing import PassesPhone
from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import phases, seating
from partynight.games.werewolf.rules.state import PUBLIC, Checkpoint, Position, State

_UNDONE = [name for name in Position.__struct_fields__ if name not in PassesPhone.__struct_fields__]


def remember(state: State, move: str = "", seat: SeatId | None = None) -> State:
    """Add a checkpoint for undo. The Narrator has none: its host plays, and can't unsee a card."""
    if state.narrated:
        return state
    position = Position(**_fields(state))
    checkpoint = Checkpoint(position, len(state.story), len(state.facts), move, seat)
    return replace(state, checkpoints=(*state.checkpoints, checkpoint), asked_again=())


def undo(state: State, now: datetime) -> State:
    """Go back to the last checkpoint. Whoever has left since stays gone."""
    checkpoint = state.checkpoints[-1]
    before = checkpoint.position
    undone = state.story[checkpoint.story_length :]
    departures = [replace(event, turn=before.turn) for event in undone if event.kind == "left"]
    was_public = any(event.kind in PUBLIC and event.kind != "left" for event in undone)
    is_secret_step = before.phase == "night" or checkpoint.move in ("change_role", "has_card")
    if state.phase == before.phase and is_secret_step and not was_public:
        state = state.next_cue()
    else:
        back = replace(phases.interrupt_talk(state, now), day_part=before.day_part)  # for its timer
        state = replace(phases.begin(back, before.phase, now), just_undone=True)
    state = restored(state)
    if not departures:
        return state
    return seating.check_again(replace(state, story=(*state.story, *departures)), now)


def restored(state: State) -> State:
    """The game as it stood at the last checkpoint."""
    *earlier, last = state.checkpoints
    return replace(
        state,
        **_fields(last.position),
        story=state.story[: last.story_length],
        facts=state.facts[: last.facts_length],
        checkpoints=tuple(earlier),
    )


def _fields(position: Position) -> dict[str, Any]:
    return {name: getattr(position, name) for name in _UNDONE}
