"""Which language a page is in, and the catalogues that translate it."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

from babel import Locale
from babel.core import get_global, parse_locale
from babel.support import NullTranslations, Translations
from flask import Flask, appcontext_pushed, has_request_context, request, session
from flask_babel import Babel, Domain, get_locale, pgettext
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from partynight.common.catalogues import compile_all
from partynight.common.sorting import sort_key
from partynight.settings import PACKAGE
from partynight.web.rewording import Rewording, current_rewording, reworded

SOURCE_LANGUAGE = "en"
LANGUAGE_KEY = "language"
FOLDER = PACKAGE / "translations"
_ENGLISH = NullTranslations()

Named = TypeVar("Named")


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=_readers_language)
    _catalogues()  # Now, so that no reader waits for them.
    appcontext_pushed.connect(_use_catalogues, app)
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters.update(
        by_name=by_name, game_title=game_title, language_tag=language_tag, voice_tag=voice_tag
    )
    app.jinja_env.globals.update(
        is_all_english=is_all_english, reworded=reworded, current_rewording=current_rewording
    )


def current_language() -> str:
    """The code of the reader's language, such as "de"."""
    return str(get_locale())


def is_all_english() -> bool:
    """Whether the page and the browser's own words are both in English."""
    browsers = request.accept_languages.best or SOURCE_LANGUAGE
    return current_language() == SOURCE_LANGUAGE == browsers[:2]


def by_name(
    rows: Iterable[Named], name: Callable[[Named], str] = attrgetter("name")
) -> list[Named]:
    """In the reader's alphabetical order."""
    language = current_language()
    return sorted(rows, key=lambda row: sort_key(name(row), language))


def game_title(name: str) -> str:
    """A game that the app runs is stored under its English name. Any other stays as typed."""
    return pgettext("game", name)


def language_tag(locale: Locale) -> str:
    """As HTML spells it: pt-BR, not pt_BR."""
    return str(locale).replace("_", "-")


def voice_tag(locale: Locale) -> str:
    """Voices are listed by region and not by script, so zh-Hans is spoken by zh-CN."""
    language, region, _script = _subtags(str(locale))
    return f"{language}-{region}" if locale.script else language_tag(locale)


def catalogue_path(language: str) -> Path:
    return FOLDER / language / "LC_MESSAGES" / "messages.po"


def translated_languages() -> list[str]:
    return sorted(each.name for each in FOLDER.glob("*") if catalogue_path(each.name).exists())


@cache
def locales() -> dict[str, Locale]:
    """Every language on offer, by its code."""
    return {code: Locale.parse(code) for code in (SOURCE_LANGUAGE, *_catalogues())}


def _readers_language() -> Locale:
    """Every poll asks, so the answer comes from the request alone."""
    if not has_request_context():
        return locales()[SOURCE_LANGUAGE]
    # A TV has no choice of its own, and may be a second window on the host's laptop.
    chosen = "" if request.blueprint == "tv" else session.get(LANGUAGE_KEY, "")
    return locales().get(chosen) or _browsers_language(request.headers.get("Accept-Language"))


@lru_cache(maxsize=128)
def _browsers_language(header: str | None) -> Locale:
    return locales()[best_language(header, locales())]


def best_language(header: str | None, offered: Collection[str]) -> str:
    """The first language in an Accept-Language header that is offered, in its nearest variety.

    Werkzeug's `best_match` knows no scripts, and would answer "es-MX, en;q=0.5" with English.
    """
    for tag, quality in parse_accept_header(header, LanguageAccept):
        with suppress(ValueError):
            language, region, script = _subtags(tag)
            kin = {code: _subtags(code) for code in offered if _subtags(code)[0] == language}
            if kin and quality:
                return max(kin, key=lambda code: (kin[code][2] == script, kin[code][1] == region))
    return SOURCE_LANGUAGE


def _subtags(tag: str) -> tuple[str, str | None, str | None]:
    """A tag's language, region and script. What it leaves out is the likeliest: zh-TW is Hant."""
    without_extensions = re.split(r"_\w_", tag.replace("-", "_"))[0]
    language, region, script = parse_locale(without_extensions)[:3]
    likely = get_global("likely_subtags")
    usual = parse_locale(likely.get(f"{language}_{region}") or likely.get(language, language))
    return language, region or usual[1], script or usual[2]


class _Catalogues(Domain):
    def get_translations(self) -> NullTranslations:
        catalogue, rewording = _catalogues().get(current_language(), _ENGLISH), current_rewording()
        return _Reworded(catalogue, rewording) if rewording else catalogue


class _Reworded(NullTranslations):
    def __init__(self, catalogue: NullTranslations, rewording: Rewording) -> None:
        super().__init__()
        self.add_fallback(catalogue)
        self.reword = rewording.sentence

    def gettext(self, message: str) -> str:
        return super().gettext(self.reword(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return super().ngettext(self.reword(msgid1), self.reword(msgid2), n)

    # Flask-Babel calls them by these names.
    ugettext, ungettext = gettext, ngettext


_DOMAIN = _Catalogues()


def _use_catalogues(app: Flask) -> None:
    _DOMAIN.as_default()


@cache
def _catalogues() -> dict[str, Translations]:
    return {code: Translations(BytesIO(each)) for code, each in compile_all(FOLDER).items()}
