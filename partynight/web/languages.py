"""Which language a page is in, and the catalogues that translate it."""

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, has_request_context, request, session
from flask_babel import Babel, Domain, get_locale, pgettext
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from partynight.settings import PACKAGE
from partynight.web.rewording import Rewording, current_rewording, reworded

SOURCE_LANGUAGE = "en"
LANGUAGE_KEY = "language"
FOLDER = PACKAGE / "translations"


def init_app(app: Flask) -> None:
    _Babel(app, locale_selector=_readers_language)
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters.update(game_title=game_title, language_tag=language_tag)
    app.jinja_env.globals.update(reworded=reworded, current_rewording=current_rewording)


def current_language() -> str:
    """The code of the reader's language, such as "de"."""
    return str(get_locale())


def game_title(name: str) -> str:
    """A game that the app runs is stored under its English name. Any other stays as typed."""
    return pgettext("game", name)


def language_tag(locale: Locale) -> str:
    """As HTML and speech voices spell it: pt-BR, not pt_BR."""
    return str(locale).replace("_", "-")


def catalogue_path(language: str) -> Path:
    return FOLDER / language / "LC_MESSAGES" / "messages.po"


def translated_languages() -> list[str]:
    return sorted(each.name for each in FOLDER.glob("*") if catalogue_path(each.name).exists())


@cache
def locales() -> dict[str, Locale]:
    """Every language on offer, by its code."""
    return {code: Locale.parse(code) for code in (SOURCE_LANGUAGE, *translated_languages())}


def _readers_language() -> Locale:
    """Every poll asks, so the answer comes from the request alone."""
    if not has_request_context():
        return locales()[SOURCE_LANGUAGE]
    # A TV has no choice of its own, and may be a second window on the host's laptop.
    chosen = "" if request.blueprint == "tv" else session.get(LANGUAGE_KEY, "")
    return locales().get(chosen) or _browsers_language(request.headers.get("Accept-Language"))


@lru_cache(maxsize=128)
def _browsers_language(header: str | None) -> Locale:
    """Werkzeug's `best_match` would answer "es-MX, en;q=0.5" with English, an exact match."""
    for tag, quality in parse_accept_header(header, LanguageAccept):
        wanted = tag.lower().replace("-", "_")
        kin = [code for code in locales() if code.partition("_")[0] == wanted.partition("_")[0]]
        if kin and quality:
            return locales()[next((code for code in kin if code.lower() == wanted), kin[0])]
    return locales()[SOURCE_LANGUAGE]


class _Catalogues(Domain):
    def get_translations(self) -> NullTranslations:
        catalogue, rewording = _compiled(current_language()), current_rewording()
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


class _Babel(Babel):
    domain_instance = _Catalogues()


@cache
def _compiled(language: str) -> NullTranslations:
    """Compiled in memory for its first reader: no build step, and no file to go stale."""
    if not catalogue_path(language).exists():
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(catalogue_path(language).read_bytes())))
    return Translations(BytesIO(compiled.getvalue()))
