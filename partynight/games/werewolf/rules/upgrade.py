"""Reading what release 0.1.0 stored. Its roles had one `power`, and it kept no facts or marks."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from partynight.games.werewolf.rules import changes
from partynight.games.werewolf.rules.roles import BUILT_IN
from partynight.games.werewolf.rules.state import DEATHS, Checkpoint, Event, Fact, Mark, State
from partynight.games.werewolf.rules.undo import remember

Json = dict[str, Any]
Power = Literal["look", "protect", "shoot", "potions", "link", "martyr", "know_pack", "know_kin"]

# The role whose abilities each power stands for.
POWERS = {
    "look": BUILT_IN["mystic"],
    "protect": BUILT_IN["doctor"],
    "shoot": BUILT_IN["hunter"],
    "potions": BUILT_IN["witch"],
    "link": BUILT_IN["cupid"],
    "martyr": BUILT_IN["tanner"],
    "know_pack": BUILT_IN["minion"],
    "know_kin": BUILT_IN["mason"],
}
_NIGHT_PARTS = {"cupid": "choices", "main": "picks", "witch": "answers"}


def with_abilities(stored: Json) -> Json:
    """Any state that has a `role_set`, with abilities in place of powers."""
    cards = [each | {"role": _role(each["role"])} for each in stored["role_set"]["cards"]]
    return stored | {"role_set": stored["role_set"] | {"cards": cards}}


def upgrade_from_1(stored: Json) -> Json:
    stored = with_abilities(stored) | {"version": 2}
    stored["stage"] = _NIGHT_PARTS.get(stored.get("stage") or "")
    stored["winner"] = "martyr" if stored.get("winner") == "tanner" else stored.get("winner")
    latest = _as_of(stored, len(stored.get("story", ())))
    checkpoints: list[Checkpoint] = []
    for phase, turn, length, deeds, votes, hunters in stored.get("checkpoints", ()):
        then = {"phase": phase, "turn": turn, "deeds": deeds, "votes": votes, "hunters": hunters}
        checkpoints += remember(_as_of(stored | then, length)).checkpoints
    upgraded: Json = msgspec.to_builtins(replace(latest, checkpoints=tuple(checkpoints)))
    return upgraded


def _role(role: Json) -> Json:
    abilities = POWERS[role["power"]].abilities if role.get("power") else ()
    return role | {"abilities": msgspec.to_builtins(abilities)}


def _as_of(stored: Json, story_length: int) -> State:
    """The state when its story was so long, with the facts, uses and marks that the story had."""
    deeds = [[*deed, "look"] if deed[0] == "nod" else deed for deed in stored.get("deeds", ())]
    state = msgspec.convert(stored | {"deeds": deeds, "checkpoints": ()}, State)
    story, later = state.story[:story_length], state.story[story_length:]
    revived = {seat for event in later if event.kind in DEATHS for seat in event.targets}
    dead = {seat: turn for seat, turn in state.dead.items() if seat not in revived}
    told = changes.introduce(replace(state, turn=0, dead={}, gone=(), story=()))
    for event in story:
        told = _after(told, event)
    return replace(told, turn=state.turn, dead=dead, gone=state.gone)


def _after(state: State, event: Event) -> State:
    if event.kind == "look":
        event = replace(event, answer=state.role(event.targets[0]).looks_like_werewolf)
        facts = (
            Fact("look", event.turn, (by,), event.targets, event.answer) for by in event.actors
        )
        state = state.with_facts(*facts)
    elif event.kind == "link":
        state = state.with_marks(*(Mark("link", seat, event.actors[0]) for seat in event.targets))
    elif event.kind == "heal" or event.kind == "poison":
        state = state.with_use(event.actors[0], event.kind)
    return replace(state, story=(*state.story, event))
