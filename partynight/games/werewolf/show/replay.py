"""A finished game's story, cut into frames that a TV shows one after another."""

from collections.abc import Iterator

from msgspec import Struct

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules.abilities import PACK_ACTS, QUESTIONS
from partynight.games.werewolf.rules.state import DEATHS, Event
from partynight.games.werewolf.rules.story import Chapter
from partynight.games.werewolf.rules.visibility import View
from partynight.games.werewolf.show.awards import Pack

LINES_IN_A_FRAME = 3
BALLOTS = ("voted", "backed", "defended")
# Everyone's guess of every night would take longer than the rest. The story on the phones has them.
LEFT_OUT = ("suspect", "show_of_hands", "growled", "appointed")
ARROWS = {
    "harm": (*PACK_ACTS, "maul", "convert", "kill", "execute", "poison", "shot"),
    "help": ("protect", "guard", "heal"),
    "question": QUESTIONS,
    "vote": ("voted",),
}
ARROW_KINDS = {act: kind for kind, acts in ARROWS.items() for act in acts}


class Frame(Struct, frozen=True):
    chapter: Chapter
    lines: tuple[Event, ...]
    arrows: tuple[tuple[SeatId, SeatId, str], ...]  # from, to, and a kind that gives the colour
    out: tuple[SeatId, ...]  # once this frame's lines have happened


def replay_frames(view: View) -> Iterator[Frame]:
    pack, seats = Pack(view), {player.seat for player in view.players}
    out: tuple[SeatId, ...] = ()
    for chapter in view.ending.story if view.ending else ():
        for events in _batches(chapter):
            arrows = tuple(
                (actor, target, ARROW_KINDS.get(event.kind, "other"))
                for event in events
                if event.kind not in ("backed", "defended")
                for actor in event.actors or _attackers(event, pack, out)
                for target in event.targets
                if target in seats and target != actor
            )
            out += tuple(s for e in events if e.kind in (*DEATHS, "left") for s in e.targets)
            lines = tuple(event for event in events if event.kind not in BALLOTS)
            yield Frame(chapter, lines, arrows, out)


def _batches(chapter: Chapter) -> Iterator[list[Event]]:
    """Votes are drawn and not told, so they take no line. Each ballot starts a frame."""
    batch: list[Event] = []
    for event in (each for each in chapter.lines if each.kind not in LEFT_OUT):
        lines = sum(each.kind not in BALLOTS for each in batch)
        if lines >= (1 if event.kind in BALLOTS else LINES_IN_A_FRAME):
            yield batch
            batch = []
        batch.append(event)
    if any(each.kind not in BALLOTS for each in batch):
        yield batch


def _attackers(event: Event, pack: Pack, out: tuple[SeatId, ...]) -> list[SeatId]:
    """A Moderator records the pack's attack with no names."""
    hunting = pack.on(event.turn) if event.kind in PACK_ACTS else []
    return [seat for seat in hunting if seat not in out]
