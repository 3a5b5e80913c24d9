"""What only the Moderator's tools show, beside the script and the secrets."""

from msgspec import Struct

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import (
    by_hand,
    night,
    own_secrets,
    real_pack,
    ruled_out,
    script,
    undo,
)
from partynight.games.werewolf.rules.abilities import Role, effect_of
from partynight.games.werewolf.rules.own_secrets import Call
from partynight.games.werewolf.rules.real_pack import Progress
from partynight.games.werewolf.rules.ruled_out import Reason
from partynight.games.werewolf.rules.state import DEATHS, Event, State

PUBLIC_TARGETS = ("shoot", "use_card", "kill", "revive")


class LastStep(Struct, frozen=True):
    """What an undo would take back. It is on a button, so it holds no secret."""

    move: str
    seat: SeatId | None
    call: Call | None


class Tools(Struct, frozen=True):
    last_step: LastStep | None
    roles: tuple[Role, ...]  # that can be given by hand
    real_pack: Progress | None
    asked_again: tuple[SeatId, ...]  # who dropped out, and so voided an answer
    ruled_out: dict[SeatId, Reason]  # of the script's pick
    coming_news: tuple[Event, ...]  # at the night's last step, to read out before any screen has it


def tools(state: State) -> Tools:
    call = script.current_call(state) if state.phase == "night" else None
    is_pick = call and effect_of(call.act).part
    return Tools(
        last_step=_last_step(state) if state.checkpoints else None,
        roles=tuple(by_hand.roles(state).values()),
        real_pack=None if state.real_cards is None else real_pack.progress(state),
        asked_again=state.asked_again,
        ruled_out=ruled_out.reasons(state, call.act, call.by) if call and is_pick else {},
        coming_news=_deaths_at_dawn(state) if call and call.act == "wake" else (),
    )


def _deaths_at_dawn(state: State) -> tuple[Event, ...]:
    events = night.resolve(state).story[len(state.story) :]
    return tuple(event for event in events if event.kind in DEATHS)


def _last_step(state: State) -> LastStep:
    last = state.checkpoints[-1]
    if last.position.phase == "night" and last.move not in by_hand.MOVES:
        return LastStep(last.move, None, own_secrets.call(undo.restored(state)).aloud)
    return LastStep(last.move, last.seat if last.move in PUBLIC_TARGETS else None, None)
