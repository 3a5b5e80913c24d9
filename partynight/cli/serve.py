from typing import Any

import click

from partynight import server
from partynight.app import create_app
from partynight.cli.banner import announce
from partynight.cli.options import address_options, storage_options
from partynight.core.settings import load_settings


@click.command()
@address_options
@click.option("--no-browser", is_flag=True, default=None, help="Don't open a browser.")
@click.option(
    "--hold",
    type=click.FloatRange(0, 300),
    metavar="SECONDS",
    help="How long a poll may wait for news; 0 answers at once.  [default: 20]",
)
@click.option("--no-cdn", is_flag=True, default=None, help="Always use the bundled htmx.")
@click.option(
    "--signup",
    type=click.Choice(["open", "closed"]),
    help="Whether strangers may make groups.  [default: closed with an https public URL]",
)
@storage_options
def serve(**options: Any) -> None:
    """Serve on the local network. Each option is also a PARTYNIGHT_* variable."""
    # The port comes first, so that a second copy stops before it touches the database.
    with server.listen(load_settings(**options)) as listener:
        server.serve(create_app(**options), listener, announce)
