"""The pad as screens show it. It has no secrets: viewers differ only in what they may do."""

from collections.abc import Iterator

from partynight.engine import protocol
from partynight.engine.parts.teams import Team
from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.score_pad.rules.state import (
    MOST_ROUNDS,
    Cell,
    CellEntry,
    PadLine,
    ShownCell,
    Standing,
    State,
    Wins,
)


class View(protocol.View, frozen=True, kw_only=True):
    game_name: str
    wins: Wins
    save_number: int
    round: int
    lines: tuple[PadLine, ...]
    correction: tuple[Cell, CellEntry | None] | None
    standings: tuple[Standing, ...]
    categories: tuple[str, ...]
    target: int | None
    # An empty one too, which has no line.
    teams: tuple[Team, ...]

    def line_of(self, seat: SeatId) -> int | None:
        """The number, from 0, of this player's line or their team's."""
        lines = enumerate(self.lines)
        return next((n for n, line in lines if seat == line.seat or seat in line.members), None)

    @property
    def at_target(self) -> list[PadLine]:
        """Who has reached the target. The table decides whether to play the round out."""
        target = self.target
        return [line for line in self.ranking if (line.total or 0) >= target] if target else []

    @property
    def is_full(self) -> bool:
        """Whether everyone has a score in every category."""
        boxes = (box for line in self.lines for box in line.boxes)
        return bool(self.categories and self.lines) and all(box.score is not None for box in boxes)

    @property
    def ranking(self) -> list[PadLine]:
        return sorted(self.lines, key=lambda line: (line.place is None, line.place))

    @property
    def leaders(self) -> list[PadLine]:
        return [line for line in self.lines if line.place == 1]

    @property
    def unscored(self) -> list[PadLine]:
        return [line for line in self.lines if not line.has_scores]

    @property
    def behind(self) -> list[PadLine]:
        """Who has scores, but lacks a category, or a last round that others have begun to fill."""
        if self.categories:
            scored = (line for line in self.lines if line.has_scores)
            return [line for line in scored if any(box.score is None for box in line.boxes)]
        blank = [line for line in self.lines if line.boxes[-1].score is None]
        return [line for line in blank if line.has_scores] if len(blank) < len(self.lines) else []

    @property
    def rounds_played(self) -> int:
        boxes = (each for line in self.lines for each in enumerate(line.boxes, 1))
        return max((number for number, box in boxes if box != ShownCell()), default=0)


def view(state: State, viewer: SeatId | None) -> View:
    phase = "finished" if state.finished else "scoring"
    return View(
        phase=phase,
        step=f"{phase}.{state.undos}",
        moves=tuple(_moves(state, viewer)),
        controls=tuple(_controls(state)) if viewer == state.host else (),
        game_name=state.game_name,
        wins=state.wins,
        save_number=state.save_number,
        round=len(state.rounds),
        lines=state.lines,
        correction=(state.correction, state.entry(state.correction)) if state.correction else None,
        standings=state.standings,
        categories=state.categories,
        target=state.target,
        teams=state.teams.shown({}) if state.teams else (),
    )


def _moves(state: State, viewer: SeatId | None) -> Iterator[OpenMove]:
    """Whoever has a seat may write, so someone who is only watching can keep the score."""
    if viewer is None or state.finished:
        return
    yield OpenMove("write", takes_text=True)
    may_grow = not state.categories and len(state.rounds) < MOST_ROUNDS
    if may_grow and len(state.awaited) < len(state.scorers):
        # Named by its number, so that two people's taps begin one round.
        yield OpenMove("begin_round", ((str(len(state.rounds) + 1),),))
    if viewer == state.host and state.has_scores:
        yield OpenMove("finish", takes_text=True)


def _controls(state: State) -> Iterator[OpenMove]:
    if state.finished:
        yield OpenMove("undo")
        return
    yield OpenMove("lowest_wins" if state.wins == "highest" else "highest_wins")
    if state.others:
        yield OpenMove("add_player", (state.others,))
    if len(state.players) > 1:
        yield OpenMove("remove_player", (state.players,))
    if state.teams and state.players:
        yield OpenMove("switch_team", (state.players, (*state.teams.members,)))
