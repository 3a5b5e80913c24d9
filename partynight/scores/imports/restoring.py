"""Bringing an undone import back, with its corrections, among the group's present players."""

from collections.abc import Container, Iterable, Mapping
from itertools import compress
from typing import Any

import msgspec
from flask_babel import gettext as _
from msgspec.structs import replace
from sqlalchemy import select

from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.db.bulk import Columns
from partynight.db.jobs import run_large_job
from partynight.groups.models import Group, Player
from partynight.pictures.models import Picture
from partynight.scores.corrections import play_in
from partynight.scores.imports.batches import Batch
from partynight.scores.imports.matching import Matching, games_named, known_keys, players_named
from partynight.scores.imports.storing import ImportPlan, plan_import, store_import
from partynight.scores.imports.undoing import ID_COLUMNS, ImportSnapshot
from partynight.scores.models import UndoneImport
from partynight.scores.shelf import games_of

# The present id of each player, game and picture, by the one that it had.
NewIds = Mapping[str | None, str]
# Pairs of a result's id and a player's.
InPlays = Iterable[tuple[str, str | None]]


def plan_restoration(group: Group, undone: UndoneImport) -> ImportPlan:
    """Plan to add the import's plays that the group lacks by now. Call it before `writing`."""
    import_id, known = undone.id, known_keys(group.id)
    snapshot = msgspec.msgpack.decode(undone.snapshot, type=ImportSnapshot)
    present = {each.id for each in (*group.players, *games_of(group.id))}

    def survivors(old_ids: Mapping[str, str]) -> dict[str, str | None]:
        ids = {name: undone.merged.get(old, old) for name, old in old_ids.items()}
        return {name: each for name, each in ids.items() if each in present}

    player_ids = players_named(group, snapshot.player_ids, {}) | survivors(snapshot.player_ids)
    game_ids = games_named(group, snapshot.game_ids, {}) | survivors(snapshot.game_ids)
    matching = Matching([], {}, snapshot.extras, player_ids, game_ids, details=snapshot.details)
    plan = plan_import(group, matching)
    pictures = db.session.scalars(select(Picture.id).filter_by(group_id=group.id))
    new_ids: NewIds = {
        **{each: each for each in pictures},
        **{old: plan.player_ids[name] for name, old in snapshot.player_ids.items()},
        **{old: plan.game_ids[name] for name, old in snapshot.game_ids.items()},
    }
    plan = run_large_job(_with_plays, plan, snapshot, known, new_ids)
    if snapshot.removed and not plan.plays:
        raise Refusal(
            _(
                "All of these plays have been imported again since. "
                "To get this import back instead, undo the later one first."
            )
        )
    return replace(plan, import_id=import_id, made_at=snapshot.made_at)


def restore_import(plan: ImportPlan, by: Player) -> None:
    """Bring the import back, unless an earlier tap has. Call inside `writing`."""
    if undone := db.session.get(UndoneImport, plan.import_id):
        store_import(plan, undone.file_name, by)
        db.session.delete(undone)


def _with_plays(
    plan: ImportPlan, snapshot: ImportSnapshot, known: Container[str], new_ids: NewIds
) -> ImportPlan:
    plays, batches, shared = list[str](), [], set(snapshot.known_keys or ())
    for batch in map(Batch.unpack, snapshot.batches):
        keys = dict(zip(batch.results["id"], batch.results["import_key"], strict=True))
        shared.update(key for key in keys.values() if key in known)
        if missing := {each: key for each, key in keys.items() if key not in known}:
            plays += missing.values()
            batch = _only(batch, missing)
            _renew_ids(batch, new_ids)
            batches.append(batch.pack())
    noted = None if snapshot.known_keys is None and not shared else sorted(shared)
    return replace(plan, plays=plays, batches=batches, known_keys=noted)


def _only(batch: Batch, result_ids: Container[str]) -> Batch:
    def rows_of(table: Columns, column: str) -> Columns:
        wanted = [each in result_ids for each in table.get(column, ())]
        return {name: list(compress(values, wanted)) for name, values in table.items()}

    lines, changes = (rows_of(table, "result_id") for table in (batch.lines, batch.changes))
    return Batch(rows_of(batch.results, "id"), lines, changes)


def _renew_ids(batch: Batch, new_ids: NewIds) -> None:
    moderating = zip(batch.results["id"], batch.results["moderator_id"], strict=True)
    playing = zip(batch.lines["result_id"], batch.lines["player_id"], strict=True)
    player_ids = _present_players(playing, moderating, new_ids)
    for table in (batch.results, batch.lines, batch.changes):
        for name in table.keys() & {*ID_COLUMNS, "picture_id"}:
            table[name] = list(map(new_ids.get, table[name]))
    batch.lines["player_id"] = player_ids
    for name in batch.changes.keys() & {"before", "after"}:
        batch.changes[name] = [_renewed(version, new_ids) for version in batch.changes[name]]


def _renewed(version: dict[str, Any] | None, new_ids: NewIds) -> Any:
    """The play before or after a correction, with today's ids."""
    if (play := play_in(version)) is None:
        return None
    playing = (("", each.player_id) for each in play.finishes)
    ids = _present_players(playing, [("", play.moderator_id)], new_ids)
    finishes = tuple(replace(f, player_id=id_) for f, id_ in zip(play.finishes, ids, strict=True))
    game_id, moderator_id = new_ids[play.game_id], new_ids.get(play.moderator_id)
    return msgspec.to_builtins(
        replace(play, game_id=game_id, finishes=finishes, moderator_id=moderator_id)
    )


def _present_players(playing: InPlays, moderating: InPlays, new_ids: NewIds) -> list[str | None]:
    """Today's id for each who played. Of two in a play who were merged, one is anonymous."""
    first = {(play, new_ids.get(old)): old for play, old in moderating}
    ids = []
    for play, old in playing:
        new = new_ids.get(old)
        ids.append(new if first.setdefault((play, new), old) == old else None)
    return ids
