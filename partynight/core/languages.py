"""Which language a page is in."""

from flask import Flask, has_request_context, request
from flask_babel import Babel

from partynight.core.settings import PACKAGE


def init_app(app: Flask) -> None:
    languages = ["en", *(path.name for path in PACKAGE.glob("translations/*") if path.is_dir())]
    Babel(app, locale_selector=lambda: _best_of(languages))
    app.jinja_env.policies["ext.i18n.trimmed"] = True


def _best_of(languages: list[str]) -> str | None:
    return request.accept_languages.best_match(languages) if has_request_context() else None
