"""Telling the host where the server is, and what to try when a phone can't connect."""

import io
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import click
import segno
from flask import Flask
from sqlalchemy import select

from partynight.accounts.links import issue_link
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.codes import switch_address
from partynight.groups.models import Group
from partynight.settings import Settings
from partynight.web.address import (
    EVERY_ADDRESS,
    LocalAddress,
    addresses_on_offer,
    base_url,
    http_url,
    is_loopback,
    local_addresses,
    own_host,
)

CONNECTION_TIPS = """If a phone can't connect:
  Guest Wi-Fi keeps devices apart. Put everyone on the main Wi-Fi, or on a phone's hotspot.
  A VPN hides the local network. Turn it off, on the phone and on this computer.
  A firewall may be in the way. Let Python through it, on port {port}.
    On Windows, tick both Private and Public beside Python, in the firewall's allowed apps."""


def announce(app: Flask, port: int) -> None:
    settings: Settings = app.config["SETTINGS"]
    show_addresses(app, port)
    click.echo(f"Data folder: {settings.folder}")
    with app.app_context():
        path = welcome_path()
    link = own_url(settings, port) + path
    # The link signs in as an owner, so it stays out of log files.
    if path != "/" and sys.stdout.isatty():
        click.echo(f"Sign in as a group's owner (once, within 15 minutes): {link}")
    finish_banner(settings, link)


def announce_running(settings: Settings, port: int) -> None:
    link = own_url(settings, port) + "/"
    click.echo(f"partynight is already running, at {link}")
    click.echo("To start it afresh, or to start a newer download, first close its other window.")
    if _may_open_browser(settings):
        webbrowser.open(link)


def finish_banner(settings: Settings, link: str) -> None:
    """Say how to stop the server, and open `link` in the browser."""
    if not settings.is_public or settings.launcher:
        click.echo("On a laptop, leave the lid open while you play: closing it stops the games.")
    if settings.launcher:
        click.echo("Leave this window open too. To stop partynight, close it or press Ctrl-C.")
    else:
        click.echo("Press Ctrl-C to stop.")
    if _may_open_browser(settings):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def show_addresses(app: Flask, port: int) -> None:
    settings: Settings = app.config["SETTINGS"]
    _print_address(base_url(settings, port))
    if advice := _advice(settings, port):
        click.echo(advice)
    addresses = addresses_on_offer(settings)
    if len(addresses) < 2:
        return
    click.echo("This computer has several addresses, and phones may need another:")
    for number, each in enumerate(addresses, start=1):
        doubt = ", probably a VPN or a virtual machine" if each.is_virtual else ""
        click.echo(f"  {number}. {http_url(each.ip, port)} ({each.adapter}{doubt})")
    if not (sys.stdin and sys.stdin.isatty()):
        click.echo('To change it, tap "Phone can\'t connect?" in the lobby.')
        return
    click.echo("To change it, type its number and press Enter.")
    if sys.platform != "win32":
        # Reading the terminal from a background job would suspend the whole server.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    asked = (app, port, addresses, _typed_lines())
    threading.Thread(target=_switch_to_typed_address, args=asked, daemon=True).start()


def welcome_path() -> str:
    """Where `serve` opens the browser: the owners' way back in, once there is a group."""
    if db.session.scalar(select(Group.id).limit(1)) is None:
        return "/"
    with writing():
        return f"/welcome/{issue_link(None)}"


def own_url(settings: Settings, port: int) -> str:
    """Where this computer's own browser finds the server."""
    if settings.is_public:
        return base_url(settings, port)
    return http_url(own_host(settings), port)


def _advice(settings: Settings, port: int) -> str | None:
    if settings.public_url:
        here = http_url(settings.host, port)
        return f"Phones use that public URL, so it has to lead to this server, {here}."
    if settings.proxies:
        return None
    if settings.host in EVERY_ADDRESS:
        if not local_addresses():
            return "This computer is on no network. Phones can join once it is on their Wi-Fi."
    elif is_loopback(settings.host):
        return "Only this computer can connect. For phones, leave out --host and PARTYNIGHT_HOST."
    return CONNECTION_TIPS.format(port=port)


def _switch_to_typed_address(
    app: Flask, port: int, addresses: Sequence[LocalAddress], lines: Iterable[str]
) -> None:
    numbered = {str(number): each for number, each in enumerate(addresses, start=1)}
    for line in filter(None, map(str.strip, lines)):
        chosen = numbered.get(line)
        if chosen is None:
            click.echo(f"Type a number from 1 to {len(addresses)}.")
        elif chosen not in local_addresses():
            click.echo("This computer no longer has that address.")
        else:
            with app.app_context():
                switch_address(chosen.ip)
            _print_address(http_url(chosen.ip, port))


def _typed_lines() -> Iterator[str]:
    # Not through sys.stdin, whose lock a waiting thread would still hold when Python exits.
    with suppress(OSError):
        while typed := os.read(sys.stdin.fileno(), 1024):
            yield from typed.decode(errors="replace").splitlines()


def _print_address(url: str) -> None:
    click.echo(f"partynight is on at {url}")
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # Some consoles can't show block characters; the address is enough there.
    with suppress(UnicodeEncodeError):
        drawing.getvalue().encode(sys.stdout.encoding)
        click.echo(drawing.getvalue(), nl=False)


def _may_open_browser(settings: Settings) -> bool:
    """Whether to open a browser. With no screen, a text browser would take over the terminal."""
    chosen = any(os.environ.get(name) for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))
    return not settings.no_browser and (chosen or sys.platform in ("win32", "darwin"))
