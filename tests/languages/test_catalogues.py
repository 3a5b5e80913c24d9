"""The catalogues fit the source, and the check that says so finds each kind of fault."""

import pytest
from babel.messages import Catalog
from click.testing import CliRunner

from partynight.web import languages
from partynight.web.languages import translated_languages
from scripts import translations
from scripts.translations import PLACEHOLDER, WORD, bare_text, faults, main, missing, read_catalogue

HELLO = "Hello, %(name)s"
CARDS = ("%(num)d card", "%(num)d cards")


def catalogue_of(english, translation="", **details):
    catalogue = Catalog("de")
    catalogue.add(english, translation, **details)
    return catalogue


def test_no_translation_is_wrong():
    assert {"de", "es"} <= set(translated_languages())
    result = CliRunner().invoke(main, ["check"], catch_exceptions=False)
    assert result.exit_code == 0, f"See docs/languages.md.\n{result.output}"


def test_no_sentence_has_strayed_into_another_languages_catalogue():
    german, spanish = (
        {str(message.string) for message in read_catalogue(language)} for language in ("de", "es")
    )
    shared = (PLACEHOLDER.sub("", text) for text in german & spanish)
    assert [text for text in shared if len(WORD.findall(text)) > 1] == []


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        (HELLO, "%(name)s, hallo", None),
        (HELLO, "", None),
        (HELLO, "Hallo", "different placeholders"),
        (HELLO, "Hallo, %(Name)s", "different placeholders"),
        (HELLO, "Hallo, %(name)d", "different placeholders"),
        ("Win rate", "Siege in %", "different placeholders"),
        ("Undo", 'Tippe "Zurück"', "different markup or straight quotes"),
        ("<b>Now</b>", "<b>Jetzt", "different markup or straight quotes"),
        (CARDS, ("Eine Karte", "%(num)d Karten"), None),
        (CARDS, ("Eine Karte", "Karten"), "different placeholders"),
        (CARDS, ("%(num)d Karte", ""), "wrong number of plural forms"),
        (CARDS, ("%(num)d Karte",), "wrong number of plural forms"),
    ],
)
def test_a_translation_has_to_fit_its_source(english, translation, fault):
    found = faults(catalogue_of(english), catalogue_of(english, translation))
    assert [each.partition(":")[0] for each in found] == ([fault] if fault else [])


def test_a_fuzzy_translation_does_not_count():
    fuzzy = catalogue_of("Yes", "Ja", flags=["fuzzy"])
    assert [message.id for message in missing(catalogue_of("Yes"), fuzzy)] == ["Yes"]


def test_a_reworded_plural_is_checked_against_its_new_words():
    old = catalogue_of((CARDS[0], "%(num)d in %(deck)s"), ("%(num)d Karte", "%(num)d in %(deck)s"))
    assert list(faults(catalogue_of(CARDS), old)) == [
        f"different placeholders: {' | '.join(CARDS)}"
    ]


@pytest.mark.parametrize(
    ("template", "found"),
    [
        ("<p>Hello, {{ name }}</p>", ["Hello,"]),
        ('<img alt="An owl" class="big">', ["An owl"]),
        ("<code>partynight serve</code> starts it", ["starts it"]),
        ('{# A note #}<p title="{{ _("Hello") }}">{{ _("Hello") }} · partynight</p>', []),
    ],
)
def test_text_outside_gettext_is_found(template, found):
    assert bare_text(template) == found


def test_a_catalogue_follows_its_source(tmp_path, monkeypatch):
    monkeypatch.setattr(translations, "ROOT", tmp_path)
    monkeypatch.setattr(translations, "card_faults", lambda language: [])
    monkeypatch.setattr(languages, "FOLDER", tmp_path / "translations")
    page = tmp_path / "templates" / "page.html"
    page.parent.mkdir()

    def run(*arguments):
        result = CliRunner().invoke(main, arguments)
        return result.exit_code, result.output.splitlines()

    page.write_text('{{ _("Yes") }} {{ _("No") }}')
    run("update", "pt-BR")
    assert run("check")[0] == 0
    assert run("coverage") == (0, ["pt_BR: 0 of 2 strings"])

    file = languages.catalogue_path("pt_BR")
    file.write_bytes(file.read_bytes().replace(b'"Yes"\nmsgstr ""', b'"Yes"\nmsgstr "Sim"'))
    page.write_text('{{ _("Yes") }} {{ pgettext("vote", "Yes") }} Maybe')
    assert run("check") == (1, ["templates/page.html: not marked for translation: Maybe"])
    assert run("coverage", "--list")[1] == ["pt_BR: 1 of 2 strings", "  [vote] Yes"]

    page.write_text('{{ _("Yes") }}')
    run("update")
    assert run("check")[0] == 0
    before = file.read_bytes()
    page.write_text('\n\n{{ _("Yes") }}')
    run("update")
    assert file.read_bytes() == before
    assert run("update", "klingon")[0] == run("update", "en")[0] == 2
