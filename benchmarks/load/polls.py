"""What an unchanged poll costs with `--hold 0`, beside an empty Flask view."""

import http.client
import statistics
import tempfile
import time
from collections.abc import Callable

import psutil
from flask import Flask
from werkzeug.test import EnvironBuilder

from benchmarks.load import bare
from partynight.app import create_app
from tests.phones import HTMX, Party
from tests.servers import Server

ROUNDS, CALLS = 7, 1000


def report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        party = Party(create_app(data_dir=folder, hold=0)).fill(10)
        party.start("werewolf")
        cookie = party.host.client.get_cookie(party.app.config["SESSION_COOKIE_NAME"])
        headers = {**HTMX, "Cookie": f"{cookie.key}={cookie.value}", "Accept-Language": "en"}
        url = f"{party.url}/stage?seen={party.host.stage().token}"
        _row("the app alone", *(_called(app, url, headers) for app in (party.app, bare.app)))

        with Server(folder, "--no-browser", "--hold", "0") as server:
            page = _get(http.client.HTTPConnection("127.0.0.1", server.port), url, headers)
            token = page.partition('name="seen" value="')[2].partition('"')[0]
            url = f"{party.url}/stage?seen={token}"
            ours = _served(server.process.pid, server.port, url, headers)
        with bare.served() as (pid, port):
            _row("through waitress", ours, _served(pid, port, url, headers))


def empty_view_seconds() -> float:
    """How fast the machine is just now, which on a shared one varies."""
    return _called(bare.app, "/empty", {}, statistics.median)


def _row(how: str, poll: float, view: float) -> None:
    print(
        f"Unchanged poll, {how}: {poll * 1e6:.0f} µs of CPU. "
        f"Empty Flask view: {view * 1e6:.0f} µs. That is {poll / view:.1f} views."
    )


def _called(app: Flask, url: str, headers: dict[str, str], pick: Callable = min) -> float:
    environ = EnvironBuilder(url, headers=headers).get_environ()

    def round() -> float:
        began = time.process_time()
        for _ in range(CALLS):
            assert not any(app(dict(environ), _expect_ok))
        return (time.process_time() - began) / CALLS

    return pick(round() for _ in range(ROUNDS))


def _expect_ok(status: str, headers: object) -> None:
    assert status == "200 OK"


def _served(pid: int, port: int, url: str, headers: dict[str, str]) -> float:
    connection, server = http.client.HTTPConnection("127.0.0.1", port), psutil.Process(pid)
    began = sum(server.cpu_times()[:2])
    for _ in range(ROUNDS * CALLS):
        assert _get(connection, url, headers) == ""
    return (sum(server.cpu_times()[:2]) - began) / (ROUNDS * CALLS)


def _get(connection: http.client.HTTPConnection, url: str, headers: dict[str, str]) -> str:
    connection.request("GET", url, headers=headers)
    answer = connection.getresponse()
    assert answer.status == 200
    return answer.read().decode()
