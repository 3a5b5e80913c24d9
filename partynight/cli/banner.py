"""Telling the host where the server is."""

import io
import os
import sys
import threading
import webbrowser
from contextlib import suppress

import click
import segno
from flask import Flask

from partynight.core.address import EVERY_ADDRESS, base_url, http_url
from partynight.core.settings import Settings
from partynight.manage.access_links import welcome_path


def announce(app: Flask, port: int) -> None:
    settings: Settings = app.config["SETTINGS"]
    url = base_url(settings, port)
    click.echo(f"partynight is on at {url}")
    _print_qr(url)
    click.echo(f"Data folder: {settings.folder}")

    here = http_url("127.0.0.1" if settings.host in EVERY_ADDRESS else settings.host, port)
    with app.app_context():
        path = welcome_path()
    link = (url if settings.is_public else here) + path
    # The link logs in as an owner, so it stays out of log files.
    if path != "/" and sys.stdout.isatty():
        click.echo(f"Log in as a group's owner (once, within 15 minutes): {link}")
    click.echo("Press Ctrl-C to stop.")
    if not settings.no_browser and _has_screen():
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _print_qr(url: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # Some consoles can't show block characters; the address is enough there.
    with suppress(UnicodeEncodeError):
        drawing.getvalue().encode(sys.stdout.encoding)
        click.echo(drawing.getvalue(), nl=False)


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    chosen = any(os.environ.get(name) for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))
    return chosen or sys.platform in ("win32", "darwin")
