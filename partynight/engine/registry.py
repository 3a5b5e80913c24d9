"""The app's games. The factory hands them in, so that nothing below it imports one."""

from collections.abc import Sequence

from flask import Flask, current_app

from partynight.engine.game import AnyGame
from partynight.scores.app_games import add_app_game
from partynight.scores.wording import add_names


def init_app(app: Flask, games: Sequence[AnyGame]) -> None:
    app.extensions["games"] = {game.key: game for game in games}
    app.jinja_env.globals.update(
        games=games,
        games_by_key=games_by_key,
        game_tabs=tuple(tab for game in games for tab in game.group_tabs),
        deck_games=[game for game in games if game.plays_decks],
    )
    for game in games:
        unrated = {} if game.is_rated else {game.key: game.title}
        add_names(app, side=game.sides, role=game.roles, average=game.averages, unrated=unrated)
        add_app_game(app, game.title, game.picture)
        for blueprint in game.blueprints:
            app.register_blueprint(blueprint)


def games_by_key() -> dict[str, AnyGame]:
    games: dict[str, AnyGame] = current_app.extensions["games"]
    return games
