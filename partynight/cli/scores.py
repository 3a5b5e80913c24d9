import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import click

from partynight.app import create_app
from partynight.cli.groups import find_group
from partynight.cli.options import FILE_PATH, Command, file_errors_as_refusals, storage_options
from partynight.common.limits import LIST_BYTES
from partynight.common.text import tidy
from partynight.db.base import release_connection
from partynight.db.writes import writing
from partynight.files.decoding import ENCODINGS
from partynight.files.messages import excerpt
from partynight.scores.files.history import read_history
from partynight.scores.files.readings import (
    FIELDS,
    Field,
    ReadOptions,
    RowKind,
    ScoreReading,
    TeamScores,
    listed,
)
from partynight.scores.files.records import ImportedPlay, ImportedPlayer
from partynight.scores.imports.doubts import Doubt, doubts_about, without
from partynight.scores.imports.matching import match
from partynight.scores.imports.storing import ImportPlan, plan_import, store_import
from partynight.scores.numbers import as_typed
from partynight.scores.shelf import lowest_wins_in

TEAM_SCORES: dict[str, TeamScores] = {"per-player": "per_player", "per-team": "per_team"}
DOUBTS: dict[Doubt, str] = {
    "future": "Imported, though dated in the future: {}.",
    "typed": "Imported, though like plays that were already typed in: {}.",
    "reread": "Left out, since an earlier import seems to have read them in another way: {}. "
    "To replace those, undo that import and import again.",
}


def _pointed(text: str) -> tuple[str, Field, str]:
    heading, _, rest = text.rpartition("=")
    kind, _, owner = rest.partition(":")
    if not heading or (field := FIELDS.get(kind.replace("-", "_"))) is None:
        raise ValueError(f"write HEADING=KIND, where KIND is one of {', '.join(FIELDS)}.")
    return heading, field, owner


READING_OPTIONS = (
    click.option(
        "--date-order", type=click.Choice(["dmy", "mdy"]), help="Settles dates such as 03/04/2026."
    ),
    click.option("--game", metavar="NAME", help="For a sheet with no game column."),
    click.option(
        "--date",
        type=click.DateTime(["%Y-%m-%d"]),
        metavar="YYYY-MM-DD",
        help="For a sheet with no date column.",
    ),
    click.option(
        "--lowest-wins", metavar="GAME", multiple=True, help="Its lowest score wins. Repeatable."
    ),
    click.option(
        "--team-scores",
        type=click.Choice(list(TEAM_SCORES)),
        help="Whether teammates' scores are added up. Guessed from whether they differ.",
    ),
    click.option(
        "--column",
        "pointed",
        type=_pointed,
        metavar="HEADING=KIND[:WHOSE]",
        multiple=True,
        help="What a column holds, and whose it is, as in HG=score:Home. Repeatable.",
    ),
    click.option("--rows", type=click.Choice(get_args(RowKind)), help="What a sheet's rows are."),
    click.option("--sideways/--upright", default=None, help="Whether headings run down the side."),
    click.option("--lists/--no-lists", default=None, help="Whether a cell can list players."),
    click.option(
        "--encoding",
        type=click.Choice(list(ENCODINGS), case_sensitive=False),
        metavar="NAME",
        help="The file's encoding, such as utf-8 or cp1252.",
    ),
)


def reading_options(command: Command) -> Command:
    command = storage_options(command)
    for option in reversed(READING_OPTIONS):
        command = option(command)
    return command


@click.group()
def scores() -> None:
    """Read and import score histories."""


@scores.command()
@click.argument("file", type=FILE_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
@reading_options
def read(file: Path, as_json: bool, data_dir: str, database_url: str, **options: Any) -> None:
    """Show how a file would be read, and store nothing."""
    reading = _read(file, **options)
    click.echo(json.dumps(_as_json(reading)) if as_json else "\n".join(_as_table(reading)))


@scores.command("import")
@click.argument("file", type=FILE_PATH)
@click.option("--group", "group_name", metavar="NAME", required=True, help="Whose plays they are.")
@reading_options
def import_(file: Path, group_name: str, data_dir: str, database_url: str, **options: Any) -> None:
    """Add a file's plays to a group, except those that it has already."""
    with create_app(data_dir=data_dir, database_url=database_url).app_context():
        group = find_group(group_name)
        reading = _read(file, **options, lowest_on_shelf=lowest_wins_in(group.id))
        release_connection()  # Reading takes a while, and the group may have changed.
        matching = match(group, reading)
        doubts = doubts_about(group, matching, reading, excerpt(file.name))
        if "reread" in doubts:
            matching = match(group, without(reading, doubts["reread"]))
        plan = plan_import(group, matching)
        report = "\n".join((*_warnings(reading), *_doubts(doubts), *_outcome(plan)))
        if matching.has_news:
            with writing(group.id):
                store_import(plan, excerpt(file.name))
    click.echo(report)


def _read(
    file: Path,
    game: str | None,
    date: datetime | None,
    lowest_wins: tuple[str, ...],
    team_scores: str | None,
    **as_given: Any,
) -> ScoreReading:
    options = ReadOptions(
        **as_given,
        game=tidy(game or "") or None,
        date=date.date() if date else None,
        lowest_wins_in=frozenset(lowest_wins),
        team_scores=TEAM_SCORES.get(team_scores or ""),
    )
    with file_errors_as_refusals(), file.open("rb") as stream:
        # Enough to show that a file is past the limit, and no more.
        return read_history(stream.read(LIST_BYTES + 1), options)


def _as_json(reading: ScoreReading) -> dict[str, object]:
    return {
        "plays": [_play_json(play) for play in reading.plays],
        "skipped": [{"line": each.line, "reason": str(each.reason)} for each in reading.skipped],
        "notes": [str(note) for note in reading.notes],
    }


def _play_json(play: ImportedPlay) -> dict[str, object]:
    players = [{"name": each.name, "score": _score(each), "won": each.won} for each in play.players]
    return {"date": play.date.isoformat(), "game": play.game, "players": players}


def _score(player: ImportedPlayer) -> float | None:
    return int(player.score) if player.score is not None and player.score % 1 == 0 else player.score


def _as_table(reading: ScoreReading) -> Iterator[str]:
    width = max(len("Game"), *(len(play.game) for play in reading.plays))
    yield f"{'Line':>6}  {'Date':10}  {'Game':{width}}  Players (* won)"
    for line, play in zip(reading.lines, reading.plays, strict=True):
        players = (f"{p.name}{'*' * p.won} {as_typed(p.score)}".rstrip() for p in play.players)
        lost = " (lost against the game)" if play.is_lost else ""
        yield f"{line:6}  {play.date}  {play.game:{width}}  {', '.join(players)}{lost}"
    yield from _warnings(reading)
    yield f"{_plays(len(reading.plays))}."


def _warnings(reading: ScoreReading) -> Iterator[str]:
    unit = "line" if reading.source == "sheet" else "play"
    for skipped in reading.skipped:
        yield f"Skipped {unit} {skipped.line}: {skipped.reason}"
    yield from map(str, reading.notes)


def _doubts(doubts: dict[Doubt, list[ImportedPlay]]) -> Iterator[str]:
    for doubt, plays in doubts.items():
        yield DOUBTS[doubt].format(listed([f"{play.game} on {play.date}" for play in plays]))


def _outcome(plan: ImportPlan) -> Iterator[str]:
    if plan.new_players:
        yield f"New players: {', '.join(player.name for player in plan.new_players)}."
    if plan.matching.known:
        yield f"The group already had {_plays(len(plan.matching.known))} from this file."
    if plan.matching.details:
        yield f"Added missing details to {_plays(len(plan.matching.details))}."
    if plan.plays:
        yield f"Added {_plays(len(plan.plays))}."
    elif plan.new_games:
        yield f"New on the shelf: {listed([game.name for game in plan.new_games])}."
    elif not plan.matching.has_news:
        yield "Nothing is new."


def _plays(count: int) -> str:
    return "1 play" if count == 1 else f"{count:,} plays"
