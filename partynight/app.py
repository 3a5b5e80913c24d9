"""The application factory."""

from collections.abc import Callable
from typing import Any

from flask import Flask, request

from partynight.accounts import views as accounts
from partynight.accounts.login import login_manager
from partynight.backups.archives import views as archives
from partynight.common import memory
from partynight.common.clock import Clock, wall_clock
from partynight.db import jobs as slow
from partynight.db.installation.opening import open_database
from partynight.decks.views import decks
from partynight.engine import registry
from partynight.evenings.seating import evening_of
from partynight.evenings.views import (
    claims,
    connecting,
    games,
    history,
    home,
    hosting,
    join,
    pile,
    seats,
    sketches,
    sound,
    stage,
    tv,
)
from partynight.games import GAMES
from partynight.groups import views as groups
from partynight.members import views as members
from partynight.merging import views as merging
from partynight.pictures import views as pictures
from partynight.realtime import watcher, workers
from partynight.scores import views as scores
from partynight.scores.imports import views as score_imports
from partynight.scores.sharing import views as sharing
from partynight.settings import RESOURCES, load_settings
from partynight.web import (
    assets,
    errors,
    fragment_cache,
    health,
    languages,
    pages,
    protection,
    reading_queue,
)
from partynight.web.cookie import SessionCookie

FEATURES = (
    health,
    accounts,
    pictures,
    groups,
    decks,
    scores,
    score_imports,
    sharing,
    members,
    merging,
    archives,
)
EVENING = (
    home,
    join,
    stage,
    sketches,
    games,
    sound,
    pile,
    seats,
    hosting,
    claims,
    history,
    tv,
    connecting,
)


class App(Flask):
    jinja_environment = pages.Templates

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is async, and Flask would inspect every hook on every request."""
        return func

    def log_exception(self, exc_info: Any) -> None:
        """Flask would log the path, which can hold a join code or a log-in link."""
        route = request.url_rule or "an unknown route"
        self.logger.error("Exception on %s [%s]", route, request.method, exc_info=exc_info)


def create_app(*, clock: Clock = wall_clock, **options: object) -> Flask:
    """Migrate the database and return the app. `options` override the PARTYNIGHT_* variables."""
    settings = load_settings(**options)
    memory.fit_under_cap()
    app = App("partynight", static_folder=None, template_folder=RESOURCES / "templates")
    app.config.update(SETTINGS=settings, CLOCK=clock, MOMENTS=True)

    watcher.init_app(app, settings)
    pages.init_app(app)
    assets.init_app(app)
    languages.init_app(app)
    protection.init_app(app, settings)
    slow.init_app(app)
    reading_queue.init_app(app, [scores.blueprint, sharing.blueprint])
    fragment_cache.init_app(app)
    errors.init_app(app)
    open_database(app, settings)
    app.session_interface = SessionCookie(app.config["SECRET_KEY"])
    # Its context processor would query for the account on every render of a poll.
    login_manager.init_app(app, add_context_processor=False)
    app.jinja_env.globals.update(my_evening=evening_of)
    registry.init_app(app, GAMES)

    for views in (*FEATURES, *EVENING):
        app.register_blueprint(views.blueprint)
    workers.init_app(app)
    return app
