"""Taking back the Moderator's slips of the finger."""

from datetime import datetime
from typing import Any

from msgspec.structs import replace

from partynight.engine.parts.passing import PassesPhone
from partynight.games.werewolf.rules import phases, seating
from partynight.games.werewolf.rules.state import PUBLIC, Checkpoint, Position, State

_UNDONE = [name for name in Position.__struct_fields__ if name not in PassesPhone.__struct_fields__]


def remember(state: State) -> State:
    """Add a checkpoint for undo. The Narrator has none: its host plays, and can't unsee a card."""
    if state.narrated:
        return state
    checkpoint = Checkpoint(Position(**_fields(state)), len(state.story), len(state.facts))
    return replace(state, checkpoints=(*state.checkpoints, checkpoint))


def undo(state: State, now: datetime) -> State:
    """Go back to the last checkpoint. Whoever has left since stays gone."""
    checkpoint = state.checkpoints[-1]
    before = checkpoint.position
    kept, undone = state.story[: checkpoint.story_length], state.story[checkpoint.story_length :]
    departures = [replace(event, turn=before.turn) for event in undone if event.kind == "left"]
    was_public = any(event.kind in PUBLIC and event.kind != "left" for event in undone)
    if state.phase == before.phase == "night" and not was_public:
        state = state.next_cue()
    else:
        back = replace(state, day_part=before.day_part)  # whose timer starts again
        state = replace(phases.begin(back, before.phase, now), just_undone=True)
    state = replace(
        state,
        **_fields(before),
        story=(*kept, *departures),
        facts=state.facts[: checkpoint.facts_length],
        checkpoints=state.checkpoints[:-1],
    )
    return seating.check_again(state, now)


def _fields(position: Position) -> dict[str, Any]:
    return {name: getattr(position, name) for name in _UNDONE}
