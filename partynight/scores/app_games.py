"""What the scoreboard knows of the games that the app runs. The registry hands it in."""

from collections.abc import Mapping

from flask import Flask, current_app
from flask_babel import LazyString, force_locale
from msgspec import Struct

from partynight.common.text import fold


class AppGame(Struct, frozen=True):
    title: LazyString
    picture: str


def add_app_game(app: Flask, title: LazyString, picture: str) -> None:
    with app.app_context(), force_locale("en"):
        app.extensions.setdefault("app_games", {})[fold(str(title))] = AppGame(title, picture)


def app_games() -> Mapping[str, AppGame]:
    """By the key of the English name under which each is recorded."""
    games: Mapping[str, AppGame] = current_app.extensions["app_games"]
    return games
