"""Checking that an archive's rows fit together, which their types can't say."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from operator import attrgetter
from typing import Any

import msgspec
from flask import render_template
from sqlalchemy import Table, UniqueConstraint

from partynight.backups.archives.container import Damaged, story_pictures
from partynight.backups.archives.records import ROW_TYPES, Archive, MatchRow
from partynight.common.limits import DECK_CARDS, MB, TARGET_SCORE
from partynight.common.text import fold_case
from partynight.db.base import Base, UtcDateTime
from partynight.engine.registry import games_by_key
from partynight.groups.looks import Person

# Far beyond any real match, and small enough that no page runs away with them.
STATE_BYTES = 4 * MB
LARGEST_COUNT = 100_000
# The fields of a state that count nothing, and may be larger.
LARGEST_BY_FIELD = {"target": TARGET_SCORE}
LONGEST_EXPONENT = 40
# At the calendar's ends, a change of time zone overflows.
EARLIEST, LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)


def check(archive: Archive) -> None:
    tables = archive.tables()
    ids = {name: {row.id for row in tables[name]} for name in ROW_TYPES if "id" in _fields(name)}
    # A deck that was saved from a match has that match's id.
    saved = ids["decks"] & ids["matches"]
    every_id = (row.id for name in ids for row in tables[name])
    _require_distinct("ids", (each for each in every_id if each not in saved))
    for name, rows in tables.items():
        table = Base.metadata.tables[name]
        _check_keys(table, rows)
        _check_references(table, rows, ids)
        _check_times(table, rows)
    for name in ("players", "games"):
        _require_distinct(f"{name}.name", (fold_case(row.name) for row in tables[name]))
    aliases = (fold_case(alias.name_key) for alias in archive.game_aliases)
    _require_distinct("game_aliases.name_key", aliases)
    if sum(player.is_owner for player in archive.players) != 1:
        raise Damaged("players: there must be one owner")
    _check_cards(archive)
    _check_results(archive, ids["evenings"])
    _check_evenings(archive)


def _fields(table_name: str) -> Sequence[str]:
    return ROW_TYPES[table_name].__struct_fields__


def _check_keys(table: Table, rows: list[Any]) -> None:
    """Check the table's primary key and unique constraints, as the schema has them."""
    uniques = (each for each in table.constraints if isinstance(each, UniqueConstraint))
    for constraint in (table.primary_key, *uniques):
        names = [column.name for column in constraint.columns if column.name != "group_id"]
        if set(names) <= set(_fields(table.name)):
            keys = (key for key in map(attrgetter(*names), rows) if key is not None)
            _require_distinct(f"{table.name}.{names[-1]}", keys)


def _check_references(table: Table, rows: list[Any], ids: dict[str, set[str]]) -> None:
    for key in table.foreign_keys:
        name, parent = key.parent.name, key.column.table.name
        if name not in _fields(table.name) or parent not in ids:
            continue
        if unknown := set(map(attrgetter(name), rows)) - ids[parent] - {None}:
            raise Damaged(f"{table.name}.{name}: {min(unknown)} is not among the {parent}")


def _check_times(table: Table, rows: list[Any]) -> None:
    for name in _fields(table.name):
        if isinstance(table.c[name].type, UtcDateTime):
            times: Iterable[datetime | None] = map(attrgetter(name), rows)
            if not all(EARLIEST <= time <= LATEST for time in times if time):
                raise Damaged(f"{table.name}.{name}: a time is out of range")


def _check_cards(archive: Archive) -> None:
    if not all(card.text or card.picture_id or card.bundled for card in archive.cards):
        raise Damaged("cards: one has neither a word nor a picture")
    if max(Counter(card.deck_id for card in archive.cards).values(), default=0) > DECK_CARDS:
        raise Damaged(f"cards: a deck has more than {DECK_CARDS:,}")


def _check_results(archive: Archive, evening_ids: set[str]) -> None:
    lines = archive.result_lines
    if len({line.result_id for line in lines}) != len(archive.results):
        raise Damaged("results: one has no result_lines")
    if any(result.deleted_at and result.counts for result in archive.results):
        raise Damaged("results: a deleted one counts")
    named = ((line.result_id, line.player_id) for line in lines if line.player_id)
    _require_distinct("result_lines.player_id", named)
    # A correction is numbered by how many came before it.
    made = Counter(change.result_id for change in archive.result_changes)
    for change in archive.result_changes:
        if not 1 <= change.number <= made[change.result_id]:
            raise Damaged("result_changes.number: one is skipped")
        for play in filter(None, (change.before, change.after)):
            if play.evening_id and play.evening_id not in evening_ids:
                raise Damaged(f"result_changes: {play.evening_id} is not among the evenings")
            players = (each.player_id for each in play.finishes if each.player_id)
            _require_distinct("result_changes.player_id", players)


def _check_evenings(archive: Archive) -> None:
    present = [(seat.evening_id, seat.player_id) for seat in archive.seats if not seat.gone]
    _require_distinct("seats.player_id", present)
    if not {(evening.id, evening.host_id) for evening in archive.evenings} <= set(present):
        raise Damaged("evenings: a host has no seat")
    players = {p.id: Person(p.id, p.name, p.colour, p.picture) for p in archive.players}
    people: dict[str, dict[str, Person]] = defaultdict(dict)
    for seat in archive.seats:
        people[seat.evening_id][seat.id] = players[seat.player_id]
    for match in archive.matches:
        _check_match(match, people[match.evening_id])


def _require_distinct(what: str, keys: Iterable[Hashable]) -> None:
    listed = list(keys)
    if len(set(listed)) != len(listed):
        raise Damaged(f"{what}: two are the same")


def _check_match(match: MatchRow, people: Mapping[str, Person]) -> None:
    """Refuse a match whose story the history page couldn't draw. `people` are by seat."""
    try:
        game = games_by_key()[match.game]
        if len(match.state) > STATE_BYTES:
            raise ValueError("too long")
        state = game.decode(bytes(match.state))
        if not _is_in_range(msgspec.to_builtins(state, builtin_types=[Decimal])):
            raise ValueError("a number is out of range")
        if game.made_cards(state) and match.result_id is None:
            return
        if game.rules.outcome(state) is None or match.result_id is None:
            raise ValueError("not finished")
        story_pictures(match)
        render_template(
            f"games/{game.key}/_story.html", view=game.rules.view(state, None), people=people
        )
    # The rules assume that they made the state themselves, so a false one can fail in any way.
    except Exception as error:
        raise Damaged(f"matches: the state of {match.id} is not a finished game") from error


def _is_in_range(value: Any, field: str = "") -> bool:
    if isinstance(value, dict):
        return all(_is_in_range(each, name) for name, each in value.items())
    if isinstance(value, list | tuple):
        return all(map(_is_in_range, value))
    if isinstance(value, Decimal):
        return value.is_finite() and abs(value.adjusted()) <= LONGEST_EXPONENT
    return not isinstance(value, int) or abs(value) <= LARGEST_BY_FIELD.get(field, LARGEST_COUNT)
