"""What each viewer may know and do. Only the artist's phone has the card before the turn ends."""

from collections.abc import Iterator

from msgspec import Struct

from partynight.engine import protocol
from partynight.engine.parts.cards import ShownCard
from partynight.engine.parts.pile import PileView
from partynight.engine.parts.timer import SET_LENGTH, ShownTimer
from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.draw_guess.rules.state import FEWEST_PLAYERS, Ending, State, Turn, outcome
from partynight.games.draw_guess.rules.turns import coming_turn, is_shared, phone_for

NOBODY = "nobody"


class ShownTurn(Struct, frozen=True):
    round: int
    artist: SeatId
    phone: SeatId
    card: ShownCard | None
    ending: Ending | None
    guesser: SeatId | None
    points: int
    picture: str | None


class Score(Struct, frozen=True):
    seat: SeatId
    score: int
    won: bool


class View(protocol.View, frozen=True, kw_only=True):
    pile: PileView | None = None
    turn: ShownTurn | None = None
    # Counts the turns from 1.
    number: int = 0
    rounds: int = 0
    seconds: int = 0
    # This is the artist's phone, and others use it too.
    has_pad: bool = False
    is_shared: bool = False
    hand: tuple[ShownCard, ...] = ()
    timer: ShownTimer | None = None
    next_artist: SeatId | None = None
    scores: tuple[Score, ...] = ()
    together: bool = False
    best: int | None = None
    # At the finish, every turn that had a card.
    played: tuple[ShownTurn, ...] = ()
    has_made_cards: bool = False


def view(state: State, viewer: SeatId | None) -> View:
    step = str(state.step)
    if state.phase == "pile":
        moves = tuple(state.pile.moves(viewer))
        return View(phase="pile", step=step, moves=moves, pile=state.pile.view(viewer))
    turn, is_over = state.turn, state.phase == "finished"
    has_pad = viewer == turn.phone and not turn.ending
    is_drawing = state.phase == "drawing"
    moves = tuple(_moves(state, viewer))
    coming = coming_turn(state) if state.phase == "reveal" else None
    winners = {each.seat for each in outcome(state) or () if each.won}
    played = tuple(_shown(each) for each in state.turns if each.card) if is_over else ()
    return View(
        phase=state.phase,
        step=step,
        moves=moves,
        controls=tuple(_controls(state, viewer)),
        live_sketch=_sketch(state) if is_drawing and not any(each.sketch for each in moves) else "",
        turn=_shown(turn, with_card=bool(turn.ending) or (has_pad and is_drawing)),
        number=len(state.turns),
        rounds=state.options.turns,
        seconds=state.options.seconds,
        has_pad=has_pad,
        is_shared=has_pad and is_shared(state.table, turn.phone),
        hand=tuple(map(ShownCard.of, turn.hand)) if has_pad and state.phase == "choosing" else (),
        timer=state.timer.shown if state.timer and is_drawing else None,
        next_artist=coming[1] if coming else None,
        scores=tuple(Score(seat, score, seat in winners) for seat, score in state.scores.items()),
        together=state.together,
        best=state.options.best if state.together else None,
        played=played,
        has_made_cards=is_over and (any(each.picture for each in played) or bool(state.pile.cards)),
    )


def _moves(state: State, viewer: SeatId | None) -> Iterator[OpenMove]:
    turn, table = state.turn, state.table
    if viewer is None or state.phase == "finished":
        return
    if state.phase == "reveal":
        coming = coming_turn(state)
        if viewer in (table.host, turn.phone, coming and phone_for(table, coming[1])):
            yield OpenMove("next")
    elif viewer == turn.phone:
        yield from _artists_moves(state)
    yield from state.pile.moves(viewer)


def _artists_moves(state: State) -> Iterator[OpenMove]:
    turn = state.turn
    if state.phase == "pass":
        yield OpenMove("ready")
    elif state.phase == "choosing":
        yield OpenMove("pick", (tuple(map(str, range(len(turn.hand)))),))
    elif state.timer and not state.timer.paused_at:
        for name, choices in (("got", (state.guessers,)), ("give_up", ())):
            yield OpenMove(
                name, choices, takes_picture=True, sketch=_sketch(state), artist=turn.artist
            )


def _controls(state: State, viewer: SeatId | None) -> Iterator[OpenMove]:
    turn, is_host = state.turn, viewer == state.table.host
    if not (is_host or viewer == turn.phone):
        return
    if _can_undo(state, viewer):
        yield OpenMove("undo")
    if state.phase == "reveal" and turn.card:
        # For a shout that came with the bell, or a tap on the wrong face.
        yield OpenMove("credit", ((*state.guessers, NOBODY),))
    if is_host and state.phase == "reveal" and coming_turn(state):
        yield OpenMove("finish")
    if is_host and not turn.ending:
        yield OpenMove("skip")
        yield SET_LENGTH
        if state.timer and state.phase == "drawing":
            yield from state.timer.controls


def _can_undo(state: State, viewer: SeatId | None) -> bool:
    turn, players = state.turn, state.table.players
    match state.phase:
        case "finished":
            return viewer == state.table.host and len(players) >= FEWEST_PLAYERS
        case "reveal":
            # After a step back from the next turn, the time that was left is no longer known.
            has_time = state.timer is not None or turn.card is None
            return (
                turn.ending not in ("out_of_time", "left") and turn.artist in players and has_time
            )
        case "drawing":
            return viewer == turn.phone
    return len(state.turns) > 1 and turn.card is None


def _sketch(state: State) -> str:
    return f"{len(state.turns)}-{state.turn.artist}-{state.turn.sheet}"


def _shown(turn: Turn, *, with_card: bool = True) -> ShownTurn:
    card = ShownCard.of(turn.card) if turn.card and with_card else None
    return ShownTurn(
        turn.round,
        turn.artist,
        turn.phone,
        card,
        turn.ending,
        turn.guesser,
        turn.points,
        turn.picture,
    )
