"""Correcting a result, and the log of its changes. Change one only inside `writing`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from flask_babel import format_date
from flask_babel import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from partynight.common.clock import now
from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.groups.looks import Person
from partynight.groups.models import Group, Player
from partynight.pictures.models import Picture
from partynight.pictures.store import free_unused_pictures
from partynight.scores.models import Result, ResultChange, ShelvedGame
from partynight.scores.numbers import as_typed
from partynight.scores.points import Finish, Play, finishes_by_key
from partynight.scores.results import placed_lines, play_of, write_play
from partynight.scores.shelf import games_of
from partynight.scores.wording import FACTS, SCORINGS

# Of players and games, by id.
Names = Mapping[str, str]


class AmendedLine(Struct, frozen=True):
    player: Person
    won: bool
    score: float | None


class Amendment(Struct, frozen=True):
    """A match's corrected or deleted result, shown because its state still has the old winners."""

    # None if nothing is left of the result, as after a merge.
    result_id: str | None
    is_deleted: bool
    game_name: str = ""
    is_lost: bool = False
    # The winners first.
    lines: tuple[AmendedLine, ...] = ()


class FactChange(Struct, frozen=True):
    """A player's changed team, role, place or score, which the page puts into words."""

    name: str
    fact: str
    old: str
    new: str


Sentence = str | FactChange


class LogEntry(Struct, frozen=True):
    number: int
    player: Player | None
    made_at: datetime
    sentences: list[Sentence]


def correct(result: Result, play: Play | None, by: Player, token: str | None = None) -> None:
    """Give the result these facts, or with None delete it. Doing so again changes nothing."""
    before = _as_json(result)
    if play is not None:
        write_play(result, play)
    elif result.deleted_at is None:
        result.deleted_at, result.counts = now(), False
    after = _as_json(result)
    if after != before:
        number = len(result.changes) + 1
        result.changes.append(
            ResultChange(number=number, player=by, token=token, before=before, after=after)
        )


def mark_just_for_fun(result: Result, just_for_fun: bool, by: Player) -> None:
    require_not_deleted(result)
    correct(result, replace(play_of(result), just_for_fun=just_for_fun), by)


def undo(result: Result, number: int | None, by: Player) -> None:
    """Take back change `number` if it is the latest, so that a second tap doesn't undo the undo."""
    if not result.changes or number != len(result.changes):
        raise Refusal(_("Someone has changed this play again, so nothing was undone."))
    change = result.changes[-1]
    play = play_in(change.before)
    if play:
        require_players_and_game(play, by)
    if not can_undo(result):
        raise Refusal(_("The earlier photo has been deleted, so it can't be brought back."))
    had_photo = result.picture_id
    correct(result, play, by)
    if had_photo:
        free_unused_pictures(result.group_id)


def can_undo(result: Result) -> bool:
    """Whether there is a change to take back. A photo that was replaced or removed is gone."""
    if not result.changes:
        return False
    before = play_in(result.changes[-1].before)
    return not (before and before.picture_id) or bool(db.session.get(Picture, before.picture_id))


def require_not_deleted(result: Result) -> None:
    if result.deleted_at:
        raise Refusal(_("This play has been deleted. Bring it back first."))


def require_players_and_game(play: Play, by: Player) -> None:
    """Refuse a play whose player or game is gone, as after a merge or an import's undo."""
    known = {player.id for player in by.group.players}
    if not play.player_ids <= known or db.session.get(ShelvedGame, play.game_id) is None:
        raise Refusal(_("A player or game in this play has since been merged or removed."))


def play_in(stored: dict[str, Any] | None) -> Play | None:
    return None if stored is None else msgspec.convert(stored, Play)


def is_amended(result: Result) -> bool:
    """Whether its outcome differs from the one first recorded. Notes and dates don't count."""
    first = play_in(result.changes[0].before) if result.changes else None
    return first is not None and _outcome(first) != _outcome(play_of(result))


def amendment_of(result: Result | None) -> Amendment | None:
    """What became of a match's result, or None if it is still as the match recorded it."""
    if result is None or result.deleted_at:
        return Amendment(result.id if result else None, is_deleted=True)
    if not is_amended(result):
        return None
    lines = tuple(
        AmendedLine(Person.of(line.player), line.won, line.score)
        for _place, line in placed_lines(result)
        if line.player
    )
    return Amendment(result.id, False, result.game.name, result.is_lost, lines)


def changelog(result: Result, group: Group) -> list[LogEntry]:
    """The result's changes, the latest first, with times in the group's zone."""
    names = {player.id: player.name for player in group.players}
    names |= {game.id: game.name for game in games_of(group.id)}
    zone = ZoneInfo(group.time_zone)
    changes = [
        LogEntry(
            change.number, change.player, change.made_at.astimezone(zone), _sentences(change, names)
        )
        for change in reversed(result.changes)
    ]
    recorded_at = result.recorded_at.astimezone(zone)
    return [*changes, LogEntry(0, result.recorded_by, recorded_at, [_origin(result)])]


def _outcome(play: Play) -> tuple[object, ...]:
    return play.game_id, play.scoring, play.started_by(()).finishes


def _as_json(result: Result) -> dict[str, Any] | None:
    return None if result.deleted_at else dict(msgspec.to_builtins(play_of(result)))


def _origin(result: Result) -> str:
    if result.import_id:
        return _("The play was imported from a file.")
    return _("The play was recorded.")


def _sentences(change: ResultChange, names: Names) -> list[Sentence]:
    before, after = play_in(change.before), play_in(change.after)
    if after is None:
        return [_("The play was deleted.")]
    if before is None:
        return [_("The play was brought back.")]
    return [
        *_play_changes(before, after, names),
        *_detail_changes(before, after, names),
        *_lineup_changes(before, after, names),
    ]


def _play_changes(before: Play, after: Play, names: Names) -> Iterator[str]:
    if before.game_id != after.game_id:
        old, new = (names.get(play.game_id, "") for play in (before, after))
        if old and new:
            yield _("The game changed from %(old)s to %(new)s.", old=old, new=new)
        else:
            yield _("The game changed.")
    if before.date != after.date:
        old, new = (format_date(play.date, "long") for play in (before, after))
        yield _("The date changed from %(old)s to %(new)s.", old=old, new=new)
    if before.scoring != after.scoring:
        old, new = (SCORINGS[play.scoring].name for play in (before, after))
        yield _("The scoring changed from “%(old)s” to “%(new)s”.", old=old, new=new)
    if before.scores_per_player != after.scores_per_player:
        added_up = _("Each team's scores are now added up.")
        yield added_up if after.scores_per_player else _("Each score is now the whole team's.")
    if before.note != after.note:
        yield _("The note changed from “%(old)s” to “%(new)s”.", old=before.note, new=after.note)
    if before.just_for_fun != after.just_for_fun:
        yield (
            _("It was marked as just for fun.")
            if after.just_for_fun
            else _("It counts for points again.")
        )
    if before.nobody_won != after.nobody_won:
        yield _("It became a draw.") if after.nobody_won else _("It is no longer a draw.")


def _detail_changes(before: Play, after: Play, names: Names) -> Iterator[str]:
    def change(read: Callable[[Play], Iterable[object]]) -> dict[str, str]:
        """The old and the new value, or nothing if they are the same."""
        old, new = (", ".join(map(str, filter(None, read(play)))) for play in (before, after))
        return {} if old == new else {"old": old or _("nothing"), "new": new or _("nothing")}

    if values := change(lambda play: [play.location]):
        yield _("The location changed from %(old)s to %(new)s.", **values)
    if values := change(lambda play: [play.minutes]):
        yield _("The duration in minutes changed from %(old)s to %(new)s.", **values)
    if values := change(lambda play: play.expansions.splitlines()):
        yield _("The expansions changed from %(old)s to %(new)s.", **values)
    if values := change(lambda play: sorted(names.get(key, _("Someone")) for key in play.starters)):
        yield _("The first player changed from %(old)s to %(new)s.", **values)
    if before.picture_id != after.picture_id:
        changed = _("The photo was changed.") if before.picture_id else _("A photo was added.")
        yield changed if after.picture_id else _("The photo was removed.")


def _lineup_changes(before: Play, after: Play, names: Names) -> Iterator[Sentence]:
    was, now = finishes_by_key(before.finishes), finishes_by_key(after.finishes)
    for key in was | now:
        name = names.get(key, _("Someone"))
        if key not in now:
            yield _("%(name)s was taken out.", name=name)
        elif key not in was:
            yield _("%(name)s was added.", name=name)
        else:
            yield from _player_changes(name, was[key], now[key])


def _player_changes(name: str, was: Finish, now: Finish) -> Iterator[Sentence]:
    for fact in FACTS:
        old, new = (as_typed(getattr(finish, fact)) or _("nothing") for finish in (was, now))
        if old != new:
            yield FactChange(name, fact, old, new)
    if now.won and not was.won:
        yield _("%(name)s is now a winner.", name=name)
    elif was.won and not now.won:
        yield _("%(name)s is no longer a winner.", name=name)
