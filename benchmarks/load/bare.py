"""Flask and htmx with nothing of partynight's: the least that a machine allows."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from flask import Flask, Response, request

from partynight.web.assets import HTMX, STATIC
from tests.postgres import free_port
from tests.servers import wait_for

app = Flask(__name__, static_folder=STATIC)
_tapped = threading.Condition()
_taps = 0


@contextmanager
def served() -> Iterator[tuple[int, int]]:
    """Through waitress. Gives its process id and its port."""
    port = free_port()
    options = [f"--listen=127.0.0.1:{port}", "--threads=64", f"{__name__}:app"]
    process = psutil.Popen([sys.executable, "-m", "waitress", *options], stderr=subprocess.DEVNULL)
    try:
        wait_for(f"http://127.0.0.1:{port}/up", process)
        yield process.pid, port
    finally:
        process.kill()


@app.get("/<path:anything>")
def empty(anything: str) -> str:
    return ""


@app.get("/")
def page() -> str:
    return f"""<!doctype html>
    <meta name="viewport" content="width=device-width"><script src="/static/{HTMX}"></script>
    <form hx-post="/tap" hx-swap="none"><button>Tap</button></form>
    <div id="stage" hx-get="/poll" hx-trigger="load, poll delay:1ms" hx-swap="innerMorph"
         hx-include="[name=seen]">{_stage()}</div>"""


@app.get("/poll")
def poll() -> Response:
    with _tapped:
        _tapped.wait_for(lambda: str(_taps) != request.args["seen"], timeout=20)
    return Response(_stage(), headers={"HX-Trigger": "poll"})


@app.post("/tap")
def tap() -> str:
    global _taps
    with _tapped:
        _taps += 1
        _tapped.notify_all()
    return ""


def _stage() -> str:
    return f'<input type="hidden" name="seen" value="{_taps}"><p>{_taps}</p>'
