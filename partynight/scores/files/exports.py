"""partynight's own exports: a whole group as JSON, and its plays as CSV."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from partynight.common.limits import GAME_NAME_LENGTH, NAME_LENGTH
from partynight.common.marking import N_
from partynight.files.csv_writer import Cell, write_csv
from partynight.files.messages import Message, Unreadable, excerpt
from partynight.scores.files.gathering import gather
from partynight.scores.files.json_files import damaged, decode_json, each_play
from partynight.scores.files.names import Spellings, folded
from partynight.scores.files.readings import RawPlay, ReadOptions, ScoreReading, UnusablePlay
from partynight.scores.files.records import (
    ImportedGame,
    ImportedGroup,
    ImportedPlay,
    ImportedProfile,
    ImportedSeason,
)

FORMAT = "partynight-scores"
# A reader of version 1 would ignore `scores_per_player`, and so could make the wrong team win.
VERSION = 2

_NEWER = N_(
    "This export comes from a newer partynight (format %(version)s). Update partynight to read it."
)
_BAD_NAME = N_("The name “%(name)s” is empty, or listed twice.")
_BACKWARDS = N_("The season “%(name)s” ends before it starts.")

_Named = TypeVar("_Named", ImportedProfile, ImportedGame, ImportedSeason)

_CSV_HEADER = (
    *("play", "date", "game", "player", "score", "place", "won", "team", "role", "note"),
    *("just for fun", "lowest wins", "cooperative", "anonymous", "moderator", "partynight key"),
    *("scores per player", "location", "minutes", "expansions", "started"),
)


class _Versioned(Struct, frozen=True):
    version: Annotated[int, Meta(ge=1, le=1_000_000)]


class _Export(ImportedGroup, frozen=True):
    plays: tuple[Raw, ...] = ()


def write_group_json(group: ImportedGroup, plays: Iterable[ImportedPlay]) -> bytes:
    """Write a play a line. Indented, a long history would be too large to import again."""
    lines = [Raw(b"\n" + msgspec.json.encode(play)) for play in plays]
    export = {"format": FORMAT, "version": VERSION, **msgspec.structs.asdict(group), "plays": lines}
    return msgspec.json.encode(export) + b"\n"


def read_group_json(text: bytes, options: ReadOptions) -> ScoreReading:
    # The version comes first, since a newer one may have changed all the rest.
    if (version := decode_json(text, _Versioned).version) > VERSION:
        raise Unreadable(Message(_NEWER, {"version": version}))
    export = decode_json(text, _Export)
    try:
        group = _group(export)
    except UnusablePlay as broken:
        raise damaged(broken.reason) from broken
    plays = each_play(export.plays, ImportedPlay, partial(RawPlay, is_exact=True))
    return replace(gather("partynight", plays, options, exact=True), group=group)


def _group(export: _Export) -> ImportedGroup:
    games = Spellings(GAME_NAME_LENGTH, exact=True)
    names = partial(Spellings, NAME_LENGTH, exact=True)
    return ImportedGroup(
        _tidied(export.players, names()),
        _tidied(export.games, games),
        tuple(_season(season, games) for season in _tidied(export.seasons, names())),
    )


def _season(season: ImportedSeason, games: Spellings) -> ImportedSeason:
    if season.last_day < season.first_day:
        raise UnusablePlay(_BACKWARDS, name=excerpt(season.name))
    if not all(map(folded, season.games)):
        raise UnusablePlay(_BAD_NAME, name="")
    return replace(season, games=tuple(map(games.of, season.games)))


def _tidied(records: Sequence[_Named], names: Spellings) -> tuple[_Named, ...]:
    tidied: dict[str, _Named] = {}
    for record in records:
        if not folded(record.name) or (name := names.of(record.name)) in tidied:
            raise UnusablePlay(_BAD_NAME, name=excerpt(record.name))
        tidied[name] = replace(record, name=name)
    return tuple(tidied.values())


def write_plays_csv(plays: Iterable[ImportedPlay]) -> bytes:
    """Write a row per player, in a form that reads back like any other sheet."""
    return write_csv(_table(plays))


def _table(plays: Iterable[ImportedPlay]) -> Iterator[Iterable[Cell]]:
    yield _CSV_HEADER
    for number, play in enumerate(plays, 1):
        together = "unfinished" if play.cooperative and play.undecided else _mark(play.cooperative)
        marks = _mark(play.for_fun), _mark(play.lowest_wins), together
        once = (
            *(play.note, play.moderator, play.key, _mark(play.scores_per_player)),
            *(play.location, play.minutes, "\n".join(play.expansions)),
        )
        for position, player in enumerate(play.players):
            # Repeating these would take a long history past the size that can be imported.
            note, *rest = ("",) * len(once) if position else once
            yield (
                *(number, play.date.isoformat(), play.game, player.name),
                *(_score(player.score), player.place, "yes" if player.won else "no"),
                *(player.side, player.role, note, *marks, _mark(player.anonymous), *rest),
                _mark(player.started),
            )


def _score(score: float | None) -> Cell:
    return int(score) if score is not None and score % 1 == 0 else score


def _mark(flag: bool) -> str:
    return "yes" if flag else ""
