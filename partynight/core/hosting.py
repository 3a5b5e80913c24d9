"""What a server on the internet needs."""

from flask import Flask

from partynight.core.settings import Settings


def init_app(app: Flask, settings: Settings) -> None:
    pass
