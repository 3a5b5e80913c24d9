"""The manual's command for a tunnel, behind a proxy on loopback that does what a tunnel does."""

import re
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from werkzeug import Request
from werkzeug.serving import make_server

from partynight.cli.banner import welcome_path
from partynight.common.clock import wall_clock
from partynight.settings import RESOURCES
from tests.games.whoami.rounds import play_game
from tests.phones import Party
from tests.servers import Loopback, Server

FORWARDED = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}


@pytest.fixture
def clock():
    return wall_clock


@contextmanager
def tunnel_to(server):
    """It changes the Host header too, as some tunnels do."""
    forward = Request.application(Loopback(server.port, FORWARDED).forward)
    with make_server("127.0.0.1", 0, forward, threaded=True) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield proxy.port
        finally:
            proxy.shutdown()


def test_a_party_goes_on_through_a_tunnel(app, data_dir):
    party = Party(app)
    manual = (RESOURCES / "docs/guide/connecting.md").read_text("utf-8")
    options = re.search(r"^partynight (.*--proxies.*)$", manual, re.MULTILINE)[1].split()
    public_url = options[options.index("--public-url") + 1]
    with app.app_context():
        welcome = welcome_path()
    with Server(data_dir, "--no-browser", *options) as server, tunnel_to(server) as port:
        assert f"partynight is on at {public_url}\n" in server.banner
        party.app = Loopback(port, {"Referer": f"{public_url}/"})
        party.host = party.phones["Ana"] = party.new_phone("Ana")
        party.host.tap("Continue as Ana", on=welcome)
        assert f"{urlsplit(public_url).hostname}/join" in party.host.stage().words
        play_game(party.fill(2), [0, 1])
        assert party["Ben"].stage().phase == "finished"
