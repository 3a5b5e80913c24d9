"""What each phone, and the TV, may know."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from partynight.common.remembering import remember_last
from partynight.engine import protocol
from partynight.engine.parts.pile import PileView
from partynight.engine.parts.timer import ShownTimer
from partynight.engine.protocol import SeatId
from partynight.games.whoami.rules import dealing, headband, offers
from partynight.games.whoami.rules.state import Answer, Ending, Round, State

Part = Literal["owl", "referee", "watcher"]


class ShownCard(Struct, frozen=True):
    """What is printed on a card. The artist is empty until the round ends."""

    text: str
    picture: str | None
    artist: str
    built_in: bool = False


class RoundView(Struct, frozen=True, kw_only=True):
    number: int
    owl: SeatId
    card: ShownCard | None
    dice: int
    dice_left: int
    answers: tuple[Answer, ...]
    new_card: bool
    spoiled: bool
    ending: Ending | None
    score: int


class Score(Struct, frozen=True):
    seat: SeatId
    score: int
    had_turn: bool
    won: bool


class HeadbandView(Struct, frozen=True, kw_only=True):
    phone: SeatId | None
    # Differs from `phone` while a change waits for the round to end.
    next_phone: SeatId | None
    forced: bool
    other_referees: tuple[SeatId, ...]


class View(protocol.View, frozen=True, kw_only=True):
    part: Part
    is_headband: bool
    headband: HeadbandView
    pile: PileView | None
    was_party_pile: bool
    round: RoundView | None
    total_rounds: int
    next_owl: SeatId | None
    timer: ShownTimer | None
    seconds: int | None
    hidden_until: datetime | None
    owl_has_phone: bool
    back_to_tv: bool
    scores: tuple[Score, ...]
    played: tuple[RoundView, ...]


def view(state: State, viewer: SeatId | None) -> View:
    """What `viewer` may know. None is the TV, which is a watcher with no moves."""
    shared = _shared_view(state)
    sees_card = _sees_card(state, viewer)
    return replace(
        shared,
        moves=() if viewer is None else tuple(offers.moves(state, viewer)),
        controls=() if viewer is None else tuple(offers.controls(state, viewer)),
        part=_part(state, viewer),
        is_headband=viewer is not None and viewer == state.headband,
        pile=state.pile.view(viewer),
        round=_round(state.round, len(state.rounds), sees_card) if sees_card else shared.round,
    )


@remember_last
def _shared_view(state: State) -> View:
    """What even the owl may know."""
    in_pile = state.phase == "pile"
    next_owls = dealing.next_owls(state)
    rounds = [_round(each, number, sees_card=False) for number, each in enumerate(state.rounds, 1)]
    return View(
        phase=state.phase,
        step=str(state.step),
        part="watcher",
        is_headband=False,
        headband=HeadbandView(
            phone=state.headband,
            next_phone=headband.wanted_phone(state),
            forced=headband.is_forced(state.table),
            other_referees=headband.other_referees(state),
        ),
        pile=None,
        was_party_pile=state.phase == "finished" and bool(state.pile.contributions),
        round=None if in_pile else rounds[-1],
        total_rounds=(
            len(state.circle) * state.options.turns if in_pile else len(rounds) + len(next_owls)
        ),
        next_owl=next(iter(next_owls), None),
        timer=state.timer.shown if state.timer and not state.hidden_until else None,
        seconds=state.options.seconds,
        hidden_until=state.hidden_until,
        owl_has_phone=not in_pile and state.round.owl in state.table.phones,
        back_to_tv=state.options.back_to_tv,
        scores=_scores(state),
        played=tuple(each for each in rounds if each.ending),
    )


def _part(state: State, viewer: SeatId | None) -> Part:
    if viewer is None or viewer not in state.circle:
        return "watcher"
    return "referee" if state.is_referee(viewer) else "owl"


def _sees_card(state: State, viewer: SeatId | None) -> bool:
    """Whether the viewer may see the card of a round that has not ended."""
    if state.phase != "asking" or state.hidden_until:
        return False
    if viewer is None:
        return state.options.back_to_tv
    return viewer == state.headband or (viewer in state.seated and viewer != state.round.owl)


def _round(played: Round, number: int, sees_card: bool) -> RoundView:
    card, ended = played.card, played.ending is not None
    shown = ShownCard(card.text, card.picture, card.artist if ended else "", card.built_in)
    return RoundView(
        number=number,
        owl=played.owl,
        card=shown if ended or sees_card else None,
        dice=played.dice,
        dice_left=played.dice_left,
        answers=played.answers,
        new_card=played.new_card,
        spoiled=played.spoiled,
        ending=played.ending,
        score=played.score,
    )


def _scores(state: State) -> tuple[Score, ...]:
    if state.result is not None:
        return tuple(
            Score(each.seat, state.score(each.seat), had_turn=True, won=each.won)
            for each in state.result
        )
    done = {each.owl for each in state.rounds if each.ending not in (None, "interrupted")}
    return tuple(
        Score(seat, state.score(seat), had_turn=seat in done, won=False) for seat in state.scorers
    )
