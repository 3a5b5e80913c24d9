"""Giving known plays the details that a file has and they lack, and taking those back.

This is no correction. A detail goes into every version of the play, as if it had come with the
first import, so that undoing an older correction doesn't lose it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import bindparam, select, update

from partynight.db.base import db
from partynight.db.bulk import batched
from partynight.scores.corrections import play_in
from partynight.scores.files.records import ImportedPlay
from partynight.scores.models import Result, ResultChange, ResultLine
from partynight.scores.points import Play, finishes_by_key
from partynight.scores.results import PLAY_KEY, play_of


class PlayDetails(Struct, frozen=True, omit_defaults=True, gc=False):
    location: str = ""
    minutes: int | None = None
    expansions: str = ""
    # The positions of their lines.
    starters: tuple[int, ...] = ()


# By the play's key.
Details = dict[str, PlayDetails]
# Gives each name's player.
FindPlayers = Callable[[set[str]], Mapping[str, str | None]]

_NONE = PlayDetails()
_COLUMNS = ("location", "minutes", "expansions")


def missing_details(
    group_id: str, known: Mapping[str, ImportedPlay], find_players: FindPlayers
) -> Details:
    """What the file says of its known plays, where they say nothing and never did."""
    offering = {key: play for key, play in known.items() if _has_details(play)}
    if not offering:
        return {}
    stored, once_had = _stored(group_id, offering), _fields_in_history(group_id)
    unstarted = {id_: offering[key] for key, (id_, has) in stored.items() if not has.starters}
    starters = _starters_in(unstarted, find_players)
    missing = {}
    for key, (result_id, has) in stored.items():
        play = offering[key]
        offered = PlayDetails(
            play.location, play.minutes, "\n".join(play.expansions), starters.get(result_id, ())
        )
        settled = once_had.get(result_id, set()).union(_filled(has))
        if new := {name: each for name, each in _filled(offered).items() if name not in settled}:
            missing[key] = PlayDetails(**new)
    return missing


def add_details(group_id: str, details: Details) -> None:
    """Call inside `writing`. What someone has typed in the meantime stays."""
    _swap(group_id, {key: (_NONE, each) for key, each in details.items()})


def remove_details(group_id: str, details: Details) -> None:
    """Call inside `writing`. What someone has corrected since stays."""
    _swap(group_id, {key: (each, _NONE) for key, each in details.items()})


def _has_details(play: ImportedPlay) -> bool:
    return bool(play.location or play.minutes or play.expansions) or any(
        player.started for player in play.players
    )


def _filled(details: PlayDetails) -> dict[str, Any]:
    return {name: value for name, value in asdict(details).items() if value}


def _stored(group_id: str, keys: Collection[str]) -> dict[str, tuple[str, PlayDetails]]:
    """By key, the id and the details of each of these plays that isn't deleted."""
    kept = Result.group_id == group_id, Result.deleted_at.is_(None)
    starters = defaultdict(list)
    lines = select(Result.id, ResultLine.position).join(ResultLine).where(*kept, ResultLine.started)
    for result_id, position in db.session.execute(lines):
        starters[result_id].append(position)
    query = select(PLAY_KEY, Result.id, Result.location, Result.minutes, Result.expansions)
    return {
        key: (id_, PlayDetails(location, minutes, expansions, tuple(sorted(starters.get(id_, ())))))
        for key, id_, location, minutes, expansions in db.session.execute(query.where(*kept))
        if key in keys
    }


def _fields_in_history(group_id: str) -> dict[str, set[str]]:
    """By result, the details that it once had. Whoever took one out doesn't want it back."""
    query = select(ResultChange.result_id, ResultChange.before).join(Result)
    fields: dict[str, set[str]] = defaultdict(set)
    for result_id, before in db.session.execute(query.where(Result.group_id == group_id)):
        if play := play_in(before):
            fields[result_id].update(name for name in _COLUMNS if getattr(play, name))
            fields[result_id].update("starters" for each in play.finishes if each.started)
    return fields


def _starters_in(
    plays: Mapping[str, ImportedPlay], find_players: FindPlayers
) -> dict[str, tuple[int, ...]]:
    """By result, the positions of those who started according to the file."""
    starting = {id_: [each for each in play.players if each.started] for id_, play in plays.items()}
    names = {each.name for players in starting.values() for each in players if not each.anonymous}
    player_ids = find_players(names) if names else {}
    found: dict[str, tuple[int, ...]] = defaultdict(tuple)
    for ids in batched(filter(starting.get, starting)):
        query = select(ResultLine.result_id, ResultLine.player_id, ResultLine.position)
        query = query.where(ResultLine.result_id.in_(ids)).order_by(ResultLine.position)
        for result_id, player_id, at in db.session.execute(query):
            if player_id:
                started = any(player_ids.get(p.name) == player_id for p in starting[result_id])
            else:
                started = any(p.anonymous and p.started for p in plays[result_id].players[at:][:1])
            found[result_id] += (at,) * started
    return found


def _swap(group_id: str, wanted: Mapping[str, tuple[PlayDetails, PlayDetails]]) -> None:
    """Change each play's details from the first to the second, those that are as the first says."""
    if not wanted:
        return
    swaps, rows, lines = {}, [], list[dict[str, object]]()
    for key, (result_id, has) in _stored(group_id, wanted).items():
        old, new = swaps[result_id] = wanted[key]
        rows.append({"id": result_id, **_swapped_columns(has, old, new)})
        if has.starters == old.starters:
            lines += (
                {"result": result_id, "at": at, "started": at in new.starters}
                for at in (*old.starters, *new.starters)
            )
    corrected = select(Result).where(Result.group_id == group_id, Result.changes.any())
    for result in db.session.scalars(corrected).all():
        if result.id in swaps:
            _swap_in_history(result, *swaps[result.id])
    db.session.flush()
    if rows:
        db.session.execute(update(Result), rows)
    if lines:
        line = ResultLine.result_id == bindparam("result"), ResultLine.position == bindparam("at")
        db.session.connection().execute(update(ResultLine).where(*line), lines)
    db.session.expire_all()


def _swapped_columns(has: PlayDetails | Play, old: PlayDetails, new: PlayDetails) -> dict[str, Any]:
    return {
        name: getattr(new if getattr(has, name) == getattr(old, name) else has, name)
        for name in _COLUMNS
    }


def _swap_in_history(result: Result, old: PlayDetails, new: PlayDetails) -> None:
    keys = list(finishes_by_key(play_of(result).finishes))

    def keys_at(positions: tuple[int, ...]) -> set[str]:
        return {key for at, key in enumerate(keys) if at in positions}

    def swapped(stored: dict[str, Any] | None) -> Any:
        if (play := play_in(stored)) is None:
            return None
        if play.starters == keys_at(old.starters):
            play = play.started_by(keys_at(new.starters))
        return msgspec.to_builtins(replace(play, **_swapped_columns(play, old, new)))

    for change in result.changes:
        change.before, change.after = swapped(change.before), swapped(change.after)
