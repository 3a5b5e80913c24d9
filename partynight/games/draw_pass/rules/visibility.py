"""What each viewer may know and do. Until the showing, that is one link of one chain."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from partynight.engine import protocol
from partynight.engine.parts.pile import PileView
from partynight.engine.parts.timer import SET_LENGTH, ShownTimer
from partynight.engine.protocol import OpenMove, Placing, SeatId
from partynight.games.draw_pass.rules import showing
from partynight.games.draw_pass.rules.state import Drawing, Job, Link, State, Task


class OwnTask(Struct, frozen=True):
    job: Job
    # What to draw or to guess.
    prompt: Link | None
    choices: tuple[Link, ...]
    # A phrase that was taken back.
    draft: str
    # How many more wait behind it, because someone left.
    more: int
    can_read: bool


class Progress(Struct, frozen=True):
    seat: SeatId
    done: bool


class ChainOnShow(Struct, frozen=True):
    number: int
    of: int
    links: tuple[Link, ...]
    is_whole: bool


class Favourite(Struct, frozen=True):
    drawing: Drawing
    votes: int


class View(protocol.View, frozen=True, kw_only=True):
    pile: PileView | None = None
    timer: ShownTimer | None = None
    seconds: int = 0
    # The step that the chains are at, and their last.
    number: int = 0
    last: int = 0
    task: OwnTask | None = None
    # The viewer has handed in, and `answer` is None if that was a blank pad.
    has_answered: bool = False
    answer: Link | None = None
    progress: tuple[Progress, ...] = ()
    on_show: ChainOnShow | None = None
    candidates: tuple[Drawing, ...] = ()
    own_vote: str | None = None
    # These four come at the finish.
    chains: tuple[tuple[Link, ...], ...] = ()
    favourites: tuple[Favourite, ...] = ()
    placings: tuple[Placing, ...] = ()
    has_made_cards: bool = False


def view(state: State, viewer: SeatId | None) -> View:
    step = f"{state.screen}.{state.moves_made.get(viewer or '', 0)}"
    if state.phase == "finished":
        return _finished(state, step)
    shown = View(
        phase=state.phase,
        step=step,
        moves=(*_moves(state, viewer), *state.pile.moves(viewer)),
        controls=tuple(_controls(state)) if viewer == state.table.host else (),
        pile=state.pile.view(viewer),
        timer=state.timer.shown,
        seconds=state.seconds,
    )
    if state.is_passing:
        return _passing(shown, state, viewer)
    if state.phase == "voting":
        return _voting(shown, state, viewer)
    return replace(shown, on_show=_on_show(state)) if state.shown else shown


def _passing(shown: View, state: State, viewer: SeatId | None) -> View:
    task = state.task_of(viewer)
    handed_in = None if task else state.handed_in_by(viewer)
    busy = {each.seat for each in state.tasks if not each.done}
    return replace(
        shown,
        number=state.step,
        last=state.last_step if state.step else 0,
        task=task and _own_task(state, task),
        has_answered=handed_in is not None,
        answer=handed_in.answer if handed_in else None,
        # Left out for whoever is at work, whose screen then holds still.
        progress=() if task else tuple(Progress(s, s not in busy) for s in state.players),
    )


def _own_task(state: State, task: Task) -> OwnTask:
    typed = task.answer and task.answer not in task.choices
    return OwnTask(
        job=task.job,
        prompt=None if task.job == "start" else state.chains[task.chain].links[-1],
        choices=task.choices if _picks(state, task) else (),
        draft=task.answer.text if task.answer and typed else "",
        more=sum(each.seat == task.seat and not each.done for each in state.tasks) - 1,
        can_read=state.table.can_read(task.seat),
    )


def _picks(state: State, task: Task) -> bool:
    return bool(task.choices) and (task.job == "start" or state.guesses_by_picture(task.seat))


def _on_show(state: State) -> ChainOnShow:
    number, shown = showing.place(state)
    links = state.chains[number].links
    return ChainOnShow(number + 1, len(state.chains), links[:shown], shown == len(links))


def _voting(shown: View, state: State, viewer: SeatId | None) -> View:
    return replace(
        shown,
        candidates=tuple(each for each in showing.candidates(state) if each.link.seat != viewer),
        own_vote=state.votes.get(viewer or ""),
        progress=tuple(Progress(seat, seat in state.votes) for seat in showing.voters(state)),
    )


def _finished(state: State, step: str) -> View:
    votes = Counter(state.votes.values())
    favourites = (Favourite(each, votes[each.key]) for each in state.drawings if votes[each.key])
    return View(
        phase="finished",
        step=step,
        chains=tuple(chain.links for chain in state.chains),
        favourites=tuple(sorted(favourites, key=lambda each: -each.votes)),
        placings=state.result or (),
        has_made_cards=bool(state.drawings or state.pile.cards),
    )


def _moves(state: State, viewer: SeatId | None) -> Iterator[OpenMove]:
    is_host = viewer == state.table.host
    if task := state.task_of(viewer):
        yield from _answers(state, task)
    elif state.handed_in_by(viewer):
        yield OpenMove("take_back")
    elif state.phase == "showing" and is_host:
        yield OpenMove("next")
    elif state.phase == "voting":
        if viewer in showing.voters(state):
            keys = (each.key for each in showing.candidates(state) if each.link.seat != viewer)
            yield OpenMove("vote", (tuple(keys),))
        if is_host and showing.all_have_voted(state):
            yield OpenMove("continue")


def _answers(state: State, task: Task) -> Iterator[OpenMove]:
    if task.job == "draw":
        sketch = f"{task.chain}-{state.step}-{state.circle.index(task.seat)}"
        yield OpenMove("draw", takes_picture=True, sketch=sketch)
        return
    picks = _picks(state, task)
    if picks:
        yield OpenMove("pick", (tuple(map(str, range(len(task.choices)))),))
    if task.job == "start" or not picks:
        yield OpenMove("write", takes_text=True)
    if task.job == "guess" and task.choices:
        yield OpenMove("by_typing" if picks else "by_picture")


def _controls(state: State) -> Iterator[OpenMove]:
    yield from state.timer.controls
    if state.timer.ends:
        yield SET_LENGTH
    if state.past:
        yield OpenMove("undo")
    if state.phase == "showing":
        can_skip = state.shown > 0 and showing.links_to_come(state) > 1
    else:
        can_skip = state.timer.ends is not None and state.timer.last_call_ends is None
    if can_skip:
        yield OpenMove("skip")
    if state.shown > 1 and not state.votes:
        yield OpenMove("back")
