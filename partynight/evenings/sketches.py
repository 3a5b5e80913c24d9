"""Drawings in the making. Their strokes are stored beside a match's state, and not in it."""

from flask_babel import gettext as _
from sqlalchemy import bindparam, select

from partynight.common.limits import SKETCH_BYTES
from partynight.common.refusal import Refusal
from partynight.db.base import db, release_connection
from partynight.db.jobs import run_small_job
from partynight.db.locks import KeyedLock
from partynight.engine.protocol import SeatId
from partynight.engine.registry import games_by_key
from partynight.evenings.match_models import Match, Sketch
from partynight.evenings.matches import MovedOn, stage_step
from partynight.evenings.snapshot import Snapshot
from partynight.evenings.stage import Stage
from partynight.files.pictures import Converted
from partynight.pictures.strokes import paint

_STROKES = select(Sketch.strokes).where(
    Sketch.match_id == bindparam("match"), Sketch.name == bindparam("name")
)

_reading = KeyedLock()


class OutOfStep(Exception):
    """The pad has missed strokes that are stored, as when its artist has two tabs open."""


def add_strokes(match: Match, seat_id: SeatId, name: str, after: int, strokes: bytes) -> None:
    """Store strokes that follow the first `after` bytes. Call it inside `writing`.

    What is already there is passed over, so a pad that got no answer can send the same again.
    """
    game = games_by_key()[match.game]
    offer = game.rules.view(game.decode(match.state), seat_id).drawing
    if match.status != "running" or not offer or name != stage_step(match.number, offer.sketch):
        raise MovedOn
    sketch = db.session.get(Sketch, (match.id, name))
    sketch = sketch or Sketch(match_id=match.id, name=name, strokes=b"")
    known = sketch.strokes[after:]
    if after > len(sketch.strokes) or not (strokes.startswith(known) or known.startswith(strokes)):
        raise OutOfStep
    if after and sketch.strokes[after - 1 : after] != b"\n":
        raise OutOfStep
    if after + len(strokes) > SKETCH_BYTES:
        raise Refusal(_("This drawing is full, so you can't add more lines. Finish it as it is."))
    sketch.strokes += strokes[len(known) :]
    db.session.add(sketch)


def strokes_of(snapshot: Snapshot, name: str) -> bytes:
    """A sketch of the match on the stage. It is read once for all who are watching."""
    if snapshot.match is None:
        return b""
    release_connection()
    with _reading.take(snapshot.match.id):
        if name not in snapshot.sketches:
            found = db.session.connection().scalar(
                _STROKES, {"match": snapshot.match.id, "name": name}
            )
            release_connection()
            snapshot.sketches[name] = found or b""
    return snapshot.sketches[name]


def handed_in(snapshot: Snapshot, stage: Stage, move: str) -> Converted | None:
    """What is on the viewer's pad, if this move takes it. Call it before `writing`."""
    offer = stage.view and stage.view.offer(move)
    if offer and offer.sketch and stage.own_sketch:
        return _painted(snapshot, stage.own_sketch)
    return None


def pictures_on_pads(snapshot: Snapshot) -> dict[str, Converted]:
    """All that is being drawn now, by the sketches' names. Call it before `writing`."""
    if snapshot.match is None:
        return {}
    rules, number = games_by_key()[snapshot.match.game].rules, snapshot.room.matches_played
    offers = (rules.view(snapshot.match.state, seat.id).drawing for seat in snapshot.room.seats)
    names = {stage_step(number, offer.sketch) for offer in offers if offer}
    return {name: picture for name in names if (picture := _painted(snapshot, name))}


def _painted(snapshot: Snapshot, name: str) -> Converted | None:
    strokes = strokes_of(snapshot, name)
    return run_small_job(paint, strokes) if strokes else None
