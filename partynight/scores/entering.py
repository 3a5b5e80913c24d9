"""Plays that people type in. Call those that save inside `writing`."""

import hashlib

import msgspec
from msgspec.structs import replace
from sqlalchemy import select

from partynight.core.db import db
from partynight.evenings.models import Evening
from partynight.groups.models import Group, Player
from partynight.scores.corrections import correct, play_in, require_standing
from partynight.scores.edits import apply_edit, as_entered
from partynight.scores.models import Game, Result
from partynight.scores.points import Finish, Play
from partynight.scores.results import play_of, record_play


def blank_play(group: Group, game: Game, evening: Evening | None) -> Play:
    """Tonight's players, with nothing said about them yet."""
    seats = evening.seats if evening else []
    return Play(
        game_id=game.id,
        date=evening.date if evening else group.today(),
        finishes=tuple(Finish(seat.player_id) for seat in seats if seat.playing),
        scoring=game.scoring,
        evening_id=evening.id if evening else None,
    )


def enter_play(play: Play, token: str, by: Player) -> Result:
    """The id follows from the form's token and its facts, so a resent form finds its result."""
    play = _in_its_evening(play, by.group_id)
    facts = (play.game_id, play.date, play.note, sorted(map(repr, play.finishes)))
    result_id = hashlib.sha256(msgspec.json.encode([by.id, token, facts])).hexdigest()[:16]
    if result := db.session.get(Result, result_id):
        return result
    evening = db.session.get(Evening, play.evening_id) if play.evening_id else None
    if evening and evening.is_open:
        evening.keep_open()
    return record_play(by.group_id, play, by, result_id)


def shown_at(result: Result, edition: int) -> Play:
    """The play as its form showed it after this many changes."""
    later = (play_in(change.before) for change in result.changes if change.number > edition)
    return as_entered(next(later, None) or play_of(result))


def edit_play(result: Result, shown: Play, edited: Play, by: Player) -> None:
    require_standing(result)
    play = apply_edit(shown, edited, as_entered(play_of(result)))
    correct(result, play if play.date == result.date else _in_its_evening(play, by.group_id), by)


def _in_its_evening(play: Play, group_id: str) -> Play:
    """A play belongs to an evening of its own date, if there is one."""
    query = select(Evening.id).filter_by(group_id=group_id, date=play.date)
    evenings = db.session.scalars(query.order_by(Evening.opened_at.desc())).all()
    if play.evening_id in evenings:
        return play
    return replace(play, evening_id=evenings[0] if evenings else None)
