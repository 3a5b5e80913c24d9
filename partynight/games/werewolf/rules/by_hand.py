"""What a Moderator may change by hand: who lives, and who has which card.

No such change ends the game by itself, since the end can't be undone and a swap of two cards
takes two changes. If one decides the game, the Moderator is offered the end.
"""

from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from partynight.engine.protocol import Move, OpenMove, SeatId
from partynight.games.werewolf.rules import changes, deaths, phases, seating, victory
from partynight.games.werewolf.rules.abilities import Role
from partynight.games.werewolf.rules.day_rules import SETTLING
from partynight.games.werewolf.rules.roles import VILLAGER
from partynight.games.werewolf.rules.state import State, Winner, without

MOVES = ("kill", "revive", "change_role")
# A death can take a Lover along, and somebody has to be left.
FEWEST_TO_KILL_AMONG = 3


def controls(state: State) -> Iterator[OpenMove]:
    if state.phase not in ("night", "day") or state.day_part in SETTLING:
        return
    if len(state.living) >= FEWEST_TO_KILL_AMONG:
        yield OpenMove("kill", (state.living,))
    if dead := _revivable(state):
        yield OpenMove("revive", (dead,))
    yield OpenMove("change_role", (state.living, tuple(roles(state))))


def roles(state: State) -> dict[str, Role]:
    """The set's cards and the Villager, less those of which a game can have only one."""
    cards = (*state.role_set.roles, VILLAGER)
    return {each.key: each for each in cards if not (each.ability("link") or each.ability("take"))}


def decided(state: State) -> Winner | None:
    """Who has won, if the last step was a change by hand."""
    is_by_hand = state.checkpoints and state.checkpoints[-1].move in MOVES
    return victory.winner(state) if is_by_hand and not state.hunters else None


def apply(state: State, move: Move, now: datetime) -> State:
    seat = move.targets[0]
    if move.name == "change_role":
        return _change_role(state, seat, roles(state)[move.targets[1]])
    after = deaths.kill(state, "struck", (seat,)) if move.name == "kill" else _revive(state, seat)
    if state.phase == "night":
        # A last shot waits for the dawn.
        return seating.without_deeds_of(after.next_scene(), {*after.dead} - {*state.dead})
    if after.hunters:
        return phases.carry_on(replace(after, day_goes_on=True), now)
    return phases.open_day(after, now)


def _revivable(state: State) -> tuple[SeatId, ...]:
    """Whoever has been shown every secret can't play again."""
    moderators = (seat for each in state.story if each.kind == "appointed" for seat in each.actors)
    return without(state.in_seat_order(state.dead), *state.gone, *state.watching, *moderators)


def _revive(state: State, seat: SeatId) -> State:
    """Lovers come back together. If only one of them can, they are Lovers no more."""
    seats = state.lovers if seat in state.lovers else (seat,)
    if without(seats, *_revivable(state)):
        marks = tuple(mark for mark in state.marks if mark.kind != "link")
        state, seats = replace(state, marks=marks), (seat,)
    state = replace(
        state.with_event("revived", targets=seats),
        dead={each: turn for each, turn in state.dead.items() if each not in seats},
        hunters=without(state.hunters, *seats),
    )
    return changes.introduce(state)


def _change_role(state: State, seat: SeatId, role: Role) -> State:
    """It is secret, so only the Moderator's step moves on. Tonight's pick is void."""
    state = changes.become(state, seat, role)
    *earlier, told = state.story
    return replace(
        state.next_cue(),
        story=(*earlier, replace(told, kind="recast")),
        deeds=tuple(deed for deed in state.deeds if deed.by != seat),
    )
