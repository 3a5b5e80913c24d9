"""What a server on the internet needs."""

from flask import Flask

from partynight.core import guessing, logs, proxies, stopping, tallies
from partynight.core.settings import Settings


def init_app(app: Flask, settings: Settings) -> None:
    proxies.init_app(app, settings)
    logs.init_app(app)
    tallies.init_app(app, settings)
    guessing.init_app(app)
    stopping.init_app(app)
