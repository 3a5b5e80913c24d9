"""The whole installation, out to a file and back."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from partynight.backups.restoring import restore_from
from partynight.backups.saving import back_up
from partynight.cli.options import FILE_PATH, file_errors_as_refusals, storage_options
from partynight.common.refusal import Refusal
from partynight.db.installation.opening import DATABASE_ERRORS, cause_of, database_url
from partynight.settings import load_settings


@click.command()
@click.argument("file", type=FILE_PATH)
@click.option("--replace", is_flag=True, help="Replace FILE, once the new backup is whole.")
@storage_options
def backup(file: Path, replace: bool, **options: Any) -> None:
    """Write the whole installation to FILE. It is safe while serving."""
    with _failing_as("No backup was written"):
        back_up(database_url(load_settings(**options)), file, replace=replace)
    click.echo(f"Backed up to {file}. Keep it private: it holds everyone's sign-in.")


@click.command()
@click.argument("file", type=FILE_PATH)
@storage_options
def restore(file: Path, **options: Any) -> None:
    """Restore a backup, or an automatic copy, into an empty or damaged database."""
    with file_errors_as_refusals():
        file.open("rb").close()
    with _failing_as("Nothing was restored"):
        settings = load_settings(**options)
        damaged = restore_from(file, database_url(settings), settings.folder)
    if damaged:
        click.echo(f"The damaged database is kept as {damaged}.")
    click.echo(f"Restored {file}. Start partynight, or restart it if it is running.")


@contextmanager
def _failing_as(outcome: str) -> Iterator[None]:
    # Being stopped must remove the working copy, as Ctrl-C does.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except (*DATABASE_ERRORS, ValueError) as error:
        raise Refusal(f"{outcome}: {cause_of(error)}") from error
    finally:
        signal.signal(signal.SIGTERM, usual)
