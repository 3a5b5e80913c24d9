import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from partynight.app import create_app
from partynight.cli.groups import find_group
from partynight.cli.options import FILE_PATH, file_errors_as_refusals, storage_options, valid_name
from partynight.common.limits import ARCHIVE_BYTES, MB
from partynight.common.text import tidy
from partynight.db.writes import writing
from partynight.decks.files.reader import read_folder, require_cards
from partynight.decks.files.readings import ImportedCard, ParsedDeck, ParseOptions, merge
from partynight.decks.importing import store_faces, suggested_name, upload_from_files
from partynight.decks.store import save_as_deck
from partynight.files.decoding import ENCODINGS
from partynight.files.zips import is_clutter

encoding_option = click.option(
    "--encoding",
    type=click.Choice(list(ENCODINGS), case_sensitive=False),
    metavar="NAME",
    help="Of text files, such as utf-8 or cp1251.  [default: a guess]",
)


@click.group()
def deck() -> None:
    """Read and import decks."""


@deck.command()
@click.argument("file", type=FILE_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
@encoding_option
@storage_options
def read(file: Path, as_json: bool, encoding: str | None, **options: Any) -> None:
    """Show how a file would be read, and store nothing."""
    reading = _read([file], encoding)
    click.echo(json.dumps(_as_json(reading)) if as_json else "\n".join(_as_table(reading)))


@deck.command("import")
@click.argument("files", metavar="FILE...", type=FILE_PATH, nargs=-1, required=True)
@click.option("--group", "group_name", metavar="NAME", required=True, help="Whose deck it will be.")
@click.option(
    "--name", type=valid_name, metavar="NAME", help="[default: the archive's or the file's]"
)
@encoding_option
@storage_options
def import_(
    files: list[Path], group_name: str, name: str | None, encoding: str | None, **options: Any
) -> None:
    """Make a deck from files, or from a folder of pictures."""
    with create_app(**options).app_context():
        group_id = find_group(group_name).id
        reading = _read(files, encoding)
        name = name or suggested_name(files[0].resolve().name, reading)
        with writing(group_id):
            made = save_as_deck(group_id, name, store_faces(group_id, reading.cards))
        for line in _warnings(reading):
            click.echo(line)
        click.echo(f"Made the deck {made.name}, with {_count(reading)}.")


def _read(paths: Sequence[Path], encoding: str | None) -> ParsedDeck:
    options = ParseOptions(encoding=encoding)
    with file_errors_as_refusals():
        readings = [(path.name, read_folder(_folder(path))) for path in paths if path.is_dir()]
        if files := [_named(path) for path in paths if not path.is_dir()]:
            readings.append(("", upload_from_files(files, options).read(options)))
        return require_cards(merge(readings))


def _folder(path: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(path.rglob("*")):
        if file.is_file() and not is_clutter(str(file.relative_to(path))):
            yield _named(file)


def _named(file: Path) -> tuple[str, bytes]:
    """A file's name and bytes, read only far enough to show that it is past the limit."""
    with file.open("rb") as stream:
        return file.name, stream.read(ARCHIVE_BYTES + MB)


def _as_json(reading: ParsedDeck) -> dict[str, object]:
    return {
        "cards": [_card_json(card) for card in reading.cards],
        "skipped": [
            {"line": each.line, "reason": str(each.reason)} | _given(file=each.file)
            for each in reading.skipped
        ],
        "notes": [str(note) for note in reading.notes],
    }


def _card_json(card: ImportedCard) -> dict[str, object]:
    size = card.picture and {"width": card.picture.width, "height": card.picture.height}
    return {"text": card.text, "picture": size} | _given(artist=card.artist, bundled=card.bundled)


def _given(**values: str | None) -> dict[str, object]:
    return {name: value for name, value in values.items() if value}


def _as_table(reading: ParsedDeck) -> Iterator[str]:
    width = max(len("Card"), *(len(card.text) for card in reading.cards))
    yield f"{'Line':>6}  {'Card':{width}}  {'Picture':12}  Drawn by"
    for line, card in zip(reading.lines, reading.cards, strict=True):
        picture = f"{card.picture.width} x {card.picture.height}" if card.picture else card.bundled
        yield f"{line:6}  {card.text:{width}}  {picture or '':12}  {card.artist}".rstrip()
    yield from _warnings(reading)
    yield f"{_count(reading)}."


def _warnings(reading: ParsedDeck) -> Iterator[str]:
    for skipped in reading.skipped:
        yield f"Skipped {tidy(skipped.file) or f'line {skipped.line}'}: {skipped.reason}"
    yield from map(str, reading.notes)


def _count(reading: ParsedDeck) -> str:
    return "1 card" if len(reading.cards) == 1 else f"{len(reading.cards):,} cards"
