"""The story, as news for everyone while the game runs and in full at its end."""

from itertools import groupby, takewhile
from typing import Literal

from msgspec import Struct

from partynight.games.werewolf.rules import narrator
from partynight.games.werewolf.rules.night import Night
from partynight.games.werewolf.rules.state import PUBLIC, Event, State, number_of


class Chapter(Struct, frozen=True):
    phase: Literal["deal", "night", "day"]
    number: int
    lines: tuple[Event, ...]


def chapters(state: State) -> tuple[Chapter, ...]:
    return tuple(
        Chapter("night" if turn % 2 else "day" if turn else "deal", number_of(turn), tuple(events))
        for turn, events in groupby(state.story, lambda event: event.turn)
    )


def news(state: State) -> tuple[Event, ...]:
    """What happened in public in this phase and the last."""
    since = state.turn if state.phase in ("shot", "finished") else state.turn - 1
    return tuple(event for event in _since(state, since) if event.kind in PUBLIC)


def latest_night(state: State) -> tuple[Event, ...]:
    """Tonight's picks so far or, by day, last night's secrets."""
    if state.phase == "night":
        return tuple(Night(narrator.with_picks_done(state) if state.picks else state).events)
    return tuple(event for event in _since(state, state.turn - 1) if event.kind not in PUBLIC)


def _since(state: State, turn: int) -> list[Event]:
    return list(takewhile(lambda event: event.turn >= turn, reversed(state.story)))[::-1]
