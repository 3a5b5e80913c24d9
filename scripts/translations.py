"""Look after the catalogues: python -m scripts.translations update | check | coverage"""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import cache
from gettext import c2py
from html.parser import HTMLParser
from io import BytesIO
from itertools import combinations
from pathlib import Path

import click
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment

from partynight.common.limits import CARD_TEXT_LENGTH
from partynight.common.text import fold
from partynight.decks import builtin
from partynight.games import GAMES
from partynight.web.languages import SOURCE_LANGUAGE, catalogue_path, translated_languages

ROOT = Path(__file__).parent.parent
SOURCES = {"python": "partynight/**/*.py", "jinja2": "templates/**/*.html"}
KEYWORDS = DEFAULT_KEYWORDS | {"_l": None, "lazy_pgettext": ((1, "c"), 2)}
JINJA_OPTIONS = {"trimmed": "true", "silent": "false"}
# Fixed, so that an update that finds nothing new changes nothing.
CREATED = datetime(2026, 1, 1, tzinfo=UTC)

# A bare % counts, since formatting would fail on it.
PLACEHOLDER = re.compile(r"%\(\w+\)[-+#0-9.]*[a-z]|%%?|\{\w*\}")
# Templates trust a translation as HTML, and some put it between an attribute's quotes.
MARKUP = re.compile(r"<[^>]*>|&\w+;|[<>\"]")
COUNT = {"%(num)d", "%(num)s"}
# These languages honestly share phrases, such as "Carta de".
ROMANCE = {"es", "fr", "it", "pt"}
SCRIPTS = {"ar": re.compile("[\u0621-\u064a]"), "zh": re.compile("[\u4e00-\u9fff]")}

# Templates also hold pieces of tags that are put together elsewhere.
CLASS_BLOCK = re.compile(r"{% block \w*class %}.*?{% endblock %}")
ATTRIBUTE = re.compile(r'[\w-]+="[^"]*"')
READ_ALOUD = {"alt", "aria-label", "placeholder", "title"}
WORD = re.compile(r"\b(?!partynight\b)[^\W\d_]{2,}")


def source_messages() -> Catalog:
    """Every string that screens show. Files are noted without lines, to keep diffs small."""
    found = Catalog(creation_date=CREATED)
    for method, pattern in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            place = [(path.relative_to(ROOT).as_posix(), None)]
            strings = extract_from_file(method, path, KEYWORDS, options=JINJA_OPTIONS)
            for _line, text, _comments, context in strings:
                for wording in (text, *_reworded(text, path)):
                    found.add(wording, locations=place, context=context)
    return found


def _reworded(text: str | tuple[str, ...], path: Path) -> list[str | tuple[str, ...]]:
    """A game's sentence as each of its rewordings puts it."""
    return [
        each.sentence(text) if isinstance(text, str) else tuple(map(each.sentence, text))
        for game in GAMES
        if game.key in path.relative_to(ROOT).parts
        for each in game.rewordings
    ]


def read_catalogue(language: str) -> Catalog:
    path = catalogue_path(language)
    if path.exists():
        return read_po(BytesIO(path.read_bytes()), abort_invalid=True)
    return Catalog(
        language,
        header_comment="",
        project="partynight",
        version="1",
        msgid_bugs_address=" ",
        revision_date=CREATED,
        last_translator=" ",
        language_team=Locale.parse(language).english_name,
        fuzzy=False,
    )


def write_catalogue(language: str, catalogue: Catalog) -> None:
    written = BytesIO()
    write_po(written, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path = catalogue_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(written.getvalue().strip() + b"\n")


def missing(source: Catalog, catalogue: Catalog) -> list[Message]:
    """The strings that this language's readers get in English."""
    return [wanted for wanted in source if wanted.id and not _translation(wanted, catalogue)]


def faults(source: Catalog, catalogue: Catalog) -> Iterator[str]:
    for wanted in filter(lambda message: message.id, source):
        if "’" in _label(wanted):
            yield f"screens use the straight apostrophe: {_label(wanted)}"
        translated = _translation(wanted, catalogue)
        if translated and (fault := _fault(wanted, translated, catalogue)):
            yield f"{fault}: {_label(wanted)}"


def _translation(wanted: Message, catalogue: Catalog) -> tuple[str, ...]:
    message = catalogue.get(wanted.id, wanted.context)
    if not message or message.fuzzy or message.pluralizable != wanted.pluralizable:
        return ()
    forms = _forms(message.string)
    return forms if any(forms) else ()


def _fault(message: Message, translated: tuple[str, ...], catalogue: Catalog) -> str | None:
    english, forms = _forms(message.id), catalogue.num_plurals if message.pluralizable else 1
    if len(translated) != forms or not all(translated):
        return "wrong number of plural forms"
    placeholders = [set(PLACEHOLDER.findall(form)) for form in english]
    for index, form in enumerate(translated):
        numbers = _numbers(catalogue.plural_expr, index)
        needed = placeholders[0] if numbers in ([1], [0, 1]) else placeholders[-1]
        if message.pluralizable and len(numbers) == 1:
            # A form for just one number may spell it out: "One player".
            needed = needed - COUNT
        if not needed <= set(PLACEHOLDER.findall(form)) <= set.union(*placeholders):
            return "different placeholders"
        if sorted(MARKUP.findall(form)) != sorted(MARKUP.findall(english[-1])):
            return "different markup or straight quotes"
    return None


@cache
def _numbers(plural_rule: str, form: int) -> list[int]:
    """The small numbers that take a plural form."""
    form_of = c2py(plural_rule)
    return [number for number in range(200) if form_of(number) == form]


def strays(catalogues: Mapping[str, Catalog]) -> Iterator[str]:
    """Sentences that look pasted into the wrong language's catalogue."""
    texts = {
        language: {
            form
            for message in catalogue
            for form in _forms(message.string)
            if message.id and form not in _forms(message.id)
        }
        for language, catalogue in catalogues.items()
    }
    for language, forms in texts.items():
        for script in SCRIPTS.keys() - {language.partition("_")[0]}:
            for text in sorted(filter(SCRIPTS[script].search, forms)):
                yield f"{language}: in another language's script: {text}"
    for one, other in combinations(texts, 2):
        are_kin = {code.partition("_")[0] for code in (one, other)} <= ROMANCE
        for text in sorted(texts[one] & texts[other]):
            if len(WORD.findall(PLACEHOLDER.sub("", text))) > (6 if are_kin else 2):
                yield f"{one}: the same sentence as in {other}: {text}"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def _label(message: Message) -> str:
    text = " | ".join(_forms(message.id))
    return f"[{message.context}] {text}" if message.context else text


def card_faults(language: str) -> Iterator[str]:
    """What is missing or wrong in a language's files of built-in cards."""
    taken: dict[str, str] = {}
    for deck_id, deck in builtin.built_in_decks().items():
        if not builtin.language_path(deck_id, language).exists():
            yield f"no file for the deck: {deck_id}"
            continue
        file = builtin.language_file(deck_id, language)
        english = builtin.language_file(deck_id, SOURCE_LANGUAGE)
        for card_id in sorted(english.words.keys() - file.words.keys() - file.left_out):
            yield f"neither translated nor left out: {deck_id}/{card_id}"
        for card_id in sorted((file.words.keys() | file.left_out) - deck.cards.keys()):
            yield f"not in deck.toml: {deck_id}/{card_id}"
        for card_id, word in file.words.items():
            if card_id in file.left_out:
                yield f"both translated and left out: {deck_id}/{card_id}"
            elif not 0 < len(word.strip()) <= CARD_TEXT_LENGTH:
                yield f"empty or too long: {deck_id}/{card_id}"
            elif taken.setdefault(fold(word), card_id) != card_id:
                yield f"the same word as {taken[fold(word)]}: {deck_id}/{card_id}"


def bare_text(template: str) -> list[str]:
    """Words that a template shows without passing them through gettext."""
    tokens = Environment().lex(CLASS_BLOCK.sub("", template))
    parser = _ShownText()
    parser.feed("".join(text if kind == "data" else " " for _line, kind, text in tokens))
    parser.close()
    texts = (" ".join(ATTRIBUTE.sub("", text).split()) for text in parser.texts)
    return [text for text in texts if WORD.search(text)]


class _ShownText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        # The open element whose text is the same in every language, such as a command or a name.
        self.untranslated: str | None = None

    def handle_data(self, data: str) -> None:
        if not self.untranslated:
            self.texts.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.texts += (value for name, value in attrs if value and name in READ_ALOUD)
        if tag == "code" or (("translate", "no") in attrs and tag != "input"):
            self.untranslated = self.untranslated or tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self.untranslated:
            self.untranslated = None


def _language_codes(ctx: click.Context, param: click.Parameter, codes: list[str]) -> list[str]:
    try:
        languages = [str(Locale.parse(code.replace("-", "_"))) for code in codes]
    except (ValueError, UnknownLocaleError) as error:
        raise click.BadParameter(f"{error}. Use a code such as fr or pt_BR.") from error
    if SOURCE_LANGUAGE in languages:
        raise click.BadParameter("English is the source, and has no catalogue.")
    return languages or list(translated_languages())


@click.group()
def main() -> None:
    """Work on the catalogues of the given languages, or on all."""


@main.command()
@click.argument("languages", nargs=-1, callback=_language_codes)
def update(languages: list[str]) -> None:
    """Add new strings and drop unused ones. A new language gets an empty catalogue."""
    source = source_messages()
    for language in languages:
        catalogue = read_catalogue(language)
        catalogue.update(source, no_fuzzy_matching=True)
        write_catalogue(language, catalogue)
        click.echo(f"Updated {catalogue_path(language)}")


@main.command()
@click.argument("languages", nargs=-1, callback=_language_codes)
def check(languages: list[str]) -> None:
    """List what is wrong, and fail if anything is. A string may be left in English."""
    source = source_messages()
    catalogues = {language: read_catalogue(language) for language in languages}
    found = [
        f"{language}: {fault}"
        for language, catalogue in catalogues.items()
        for fault in faults(source, catalogue)
    ]
    found += strays(catalogues)
    found += (
        f"{language}: {fault}"
        for language in (SOURCE_LANGUAGE, *languages)
        for fault in card_faults(language)
    )
    found += (
        f"{path.relative_to(ROOT)}: not marked for translation: {text}"
        for path in sorted(ROOT.glob(SOURCES["jinja2"]))
        for text in bare_text(path.read_text("utf-8"))
    )
    click.echo("\n".join(found) or f"Nothing is wrong in {', '.join(languages)}.")
    raise SystemExit(bool(found))


@main.command()
@click.argument("languages", nargs=-1, callback=_language_codes)
@click.option("--list", "lists", is_flag=True, help="Name each string that is left.")
def coverage(languages: list[str], lists: bool) -> None:
    """Say how many strings each language has."""
    source = source_messages()
    for language in languages:
        left = missing(source, read_catalogue(language))
        click.echo(f"{language}: {len(source) - len(left)} of {len(source)} strings")
        for message in left if lists else ():
            click.echo(f"  {_label(message)}")


if __name__ == "__main__":
    main()
