"""Plays that people type in or edit. Call those that save inside `writing`.

An edit applies only what its sender changed, so that two people can correct one play at once.
"""

import hashlib
from itertools import compress
from typing import TypeVar

import msgspec
from flask_babel import gettext as _
from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import select

from partynight.common.edits import EditConflict, changed_parts, conflicting_part
from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.evenings.models import Evening
from partynight.groups.models import Group, Player
from partynight.scores.corrections import (
    correct,
    play_in,
    require_not_deleted,
    require_players_and_game,
)
from partynight.scores.models import Result, ShelvedGame
from partynight.scores.points import Finish, Play, finishes_by_key, leaders, settle
from partynight.scores.results import play_of, record_play

# The smaller part of an id. The rest has to tell apart all that a script sends with one token.
FORM_DIGITS = 6

Facts = TypeVar("Facts", bound=Struct)

# The ways of scoring in which only the crowns say who won.
UNRANKED = ("winner", "cooperative")


def blank_play(group: Group, game: ShelvedGame, evening: Evening | None) -> Play:
    """Tonight's players, with nothing said about them yet."""
    seats = evening.seats if evening else []
    return Play(
        game_id=game.id,
        date=evening.date if evening else group.today(),
        finishes=tuple(Finish(seat.player_id) for seat in seats if seat.playing),
        scoring=game.scoring,
        evening_id=evening.id if evening else None,
    )


def enter_play(play: Play, token: str, by: Player) -> tuple[Result, Result | None]:
    """Record the play. Returns its result, and any that this form saved before, maybe the same."""
    play = _in_its_evening(play, by.group_id)
    _check_play(play, by)
    result_id = result_id_for(play, token, by.id)
    if result := db.session.get(Result, result_id):
        return result, result
    query = select(Result).filter_by(recorded_by_id=by.id, deleted_at=None).limit(1)
    earlier = db.session.scalar(query.where(Result.id.startswith(result_id[:FORM_DIGITS])))
    evening = db.session.get(Evening, play.evening_id) if play.evening_id else None
    if evening and evening.is_open:
        evening.keep_open()
    return record_play(by.group_id, play, by, result_id), earlier


def result_id_for(play: Play, token: str, player_id: str) -> str:
    """A digest of the form's token, then one of the token and the play."""
    facts = replace(play, finishes=tuple(sorted(play.finishes, key=repr)))
    return _digest([player_id, token])[:FORM_DIGITS] + _digest([token, facts])[: 16 - FORM_DIGITS]


def play_at_version(result: Result, version: int) -> Play:
    """The play as its form showed it after this many changes."""
    later = (play_in(change.before) for change in result.changes if change.number > version)
    return _as_entered(next(later, None) or play_of(result))


def edit_play(
    result: Result, shown: Play, edited: Play, version: int, token: str, by: Player
) -> bool:
    """Save what differs between `shown` and `edited`, for a sender who knows of `version` changes.

    Returns whether the edit took away a crown whose tie it has undone.
    """
    require_not_deleted(result)
    saves = [change for change in result.changes if token and change.token == token]
    before, after = (play_in(saves[0].before), play_in(saves[-1].after)) if saves else (None, None)
    if before and after:
        # This form has been saved before, so only what it now says differently is new.
        shown, edited = _as_entered(after), _apply_edit(shown, edited, _as_entered(before))
        version = max(version, saves[-1].number)
    current = _as_entered(play_of(result))
    if _has_conflict(shown, edited, play_at_version(result, version), current):
        message = _("Someone changed this while you were working. Save again to replace theirs.")
        raise EditConflict(message, {"version": len(result.changes)})
    play = _apply_edit(shown, edited, current)
    if drops_crown := _has_stale_tie_break(current, play):
        play = _without_crowns(play)
    if play.date != result.date:
        play = _in_its_evening(play, by.group_id)
    _check_play(play, by)
    correct(result, play, by, token)
    return drops_crown


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()


def _check_play(play: Play, by: Player) -> None:
    """Refuse a play that can't be saved. Two valid edits can merge into one that isn't."""
    require_players_and_game(play, by)
    if not play.finishes:
        raise Refusal(_("Tick everyone who played."))
    if play.nobody_won and any(finish.won for finish in play.finishes):
        raise Refusal(_("A draw has no winner. Tap the crown to remove it, or untick the draw."))
    if len(play.finishes) > 1 and not play.nobody_won and not settle(play).decided:
        raise Refusal(_("Nobody has won yet. Tap the winner's crown, or tick that it was a draw."))


def _in_its_evening(play: Play, group_id: str) -> Play:
    """The play, attached to an evening of its own date if there is one."""
    query = select(Evening.id).filter_by(group_id=group_id, date=play.date)
    evenings = db.session.scalars(query.order_by(Evening.opened_at.desc())).all()
    if play.evening_id in evenings:
        return play
    return replace(play, evening_id=evenings[0] if evenings else None)


def _as_entered(play: Play) -> Play:
    """The play with no crowns if scores or places give the same winners, as its form shows it."""
    named = [finish.won for finish in play.finishes]
    return play if play.scoring in UNRANKED or named != leaders(play) else _without_crowns(play)


def _has_stale_tie_break(before: Play, after: Play) -> bool:
    """Whether a crown chose among the leaders, and an edit has left it on someone who trails."""
    _nobody_won, crowned = _outcome(before)
    if not crowned or _outcome(after) != _outcome(before) or after.scoring in UNRANKED:
        return False
    return (
        before.scoring not in UNRANKED and crowned <= _leading(before) and overrules_scores(after)
    )


def overrules_scores(play: Play) -> bool:
    """Whether someone is named a winner whom the scores or places put behind another."""
    leading = _leading(play)
    return play.scoring not in UNRANKED and bool(leading) and not _outcome(play)[1] <= leading


def _without_crowns(play: Play) -> Play:
    return replace(play, finishes=tuple(replace(finish, won=False) for finish in play.finishes))


def _apply_edit(shown: Play, edited: Play, current: Play) -> Play:
    """`current`, with whatever differs between the play that was shown and its edited copy."""
    if current == shown:
        return edited
    was, mine, theirs = (finishes_by_key(play.finishes) for play in (shown, edited, current))
    merged = {
        key: _merge(was[key], mine[key], theirs[key]) if key in was else mine.get(key, finish)
        for key, finish in (theirs | mine).items()
        if key not in was or (key in mine and key in theirs)
    }
    # Who won is one fact: two people who each name another winner must not make two.
    nobody_won, winners = _outcome(current if _outcome(edited) == _outcome(shown) else edited)
    finishes = tuple(replace(finish, won=key in winners) for key, finish in merged.items())
    play = replace(_merge(shown, edited, current), finishes=finishes, nobody_won=nobody_won)
    # So is who started.
    return play.started_by((current if edited.starters == shown.starters else edited).starters)


def _has_conflict(shown: Play, edited: Play, seen: Play, current: Play) -> bool:
    """Whether the edit would replace something in `current` that was different in `seen`."""
    changes = changed_parts(_parts(shown), _parts(edited))
    return bool(conflicting_part(changes, _parts(seen), _parts(current)))


def _merge(shown: Facts, edited: Facts, current: Facts) -> Facts:
    return replace(current, **changed_parts(asdict(shown), asdict(edited)))


def _parts(play: Play) -> dict[str, object]:
    """The facts that can be edited one by one, by name. Who won is one, as is who started."""
    parts = asdict(replace(play, finishes=(), nobody_won=False)) | {"outcome": _outcome(play)}
    parts["starters"] = play.starters
    for key, finish in finishes_by_key(_without_crowns(play).started_by(()).finishes).items():
        parts |= {f"{name}-{key}": value for name, value in asdict(finish).items()}
    return parts


def _outcome(play: Play) -> tuple[bool, set[str]]:
    """Whether it was a draw, and the keys of those who have a crown."""
    finishes = finishes_by_key(play.finishes)
    return play.nobody_won, {key for key, finish in finishes.items() if finish.won}


def _leading(play: Play) -> set[str]:
    return set(compress(finishes_by_key(play.finishes), leaders(play)))
