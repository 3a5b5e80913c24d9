"""The catalogues fit the source, and the check that says so finds each kind of fault."""

from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from babel.support import Translations
from click.testing import CliRunner

from partynight.common.catalogues import compile_all
from partynight.web import languages
from partynight.web.languages import translated_languages
from scripts import translations
from scripts.translations import bare_text, faults, main, missing, strays

HELLO = "Hello, %(name)s"
CARDS = ("%(num)d card", "%(num)d cards")
ARABIC = ("لا بطاقات", "بطاقة", "بطاقتان", "%(num)d بطاقات", "%(num)d بطاقةً", "%(num)d بطاقة")


def catalogue_of(english, translation="", language="de", **details):
    catalogue = Catalog(language)
    catalogue.add(english, translation, **details)
    return catalogue


def test_no_translation_is_wrong():
    assert {"de", "es"} <= set(translated_languages())
    result = CliRunner().invoke(main, ["check"], catch_exceptions=False)
    assert result.exit_code == 0, f"See docs/languages.md.\n{result.output}"


@pytest.mark.parametrize(
    ("one", "other", "text", "has_strayed"),
    [
        ("es", "pt_BR", "Carta de %(name)s para todos", False),
        ("es", "pt_BR", "Toca la carta para verla, y no se la enseñes a nadie.", True),
        ("de", "es", "Toca la carta", True),
        ("de", "es", "Deck CSV", False),
        ("ar", "zh_Hans", "狼人", True),
    ],
)
def test_a_sentence_in_another_languages_catalogue_is_found(one, other, text, has_strayed):
    catalogues = {each: catalogue_of(HELLO, text, each) for each in (one, other)}
    assert bool(list(strays(catalogues))) == has_strayed


@pytest.mark.parametrize(
    ("language", "forms", "fits"),
    [
        ("ar", ARABIC, True),
        ("ar", (*ARABIC[:3], "بطاقات", *ARABIC[4:]), False),
        ("ar", ARABIC[:2], False),
        ("zh_Hans", ("%(num)d 张牌",), True),
        ("zh_Hans", ("一张牌",), False),
        # In French, the singular is for nought too.
        ("fr", ("Une carte", "%(num)d de cartes", "%(num)d cartes"), False),
    ],
)
def test_only_a_form_for_one_number_may_spell_it_out(language, forms, fits):
    assert fits != bool(list(faults(catalogue_of(CARDS), catalogue_of(CARDS, forms, language))))


def compiled(folder, language, catalogue):
    source = folder / language / "LC_MESSAGES" / "messages.po"
    source.parent.mkdir(parents=True, exist_ok=True)
    with source.open("wb") as file:
        write_po(file, catalogue)
    return Translations(BytesIO(compile_all(folder)[language]))


def test_arabic_picks_among_six_forms(tmp_path):
    arabic = compiled(tmp_path, "ar", catalogue_of(CARDS, ARABIC, "ar"))
    assert tuple(arabic.ngettext(*CARDS, n) for n in (0, 1, 2, 103, 11, 100)) == ARABIC


@pytest.mark.parametrize("language", ["ar", "zh_Hans", "fr", "de"])
def test_an_untranslated_plural_follows_the_english_rule(tmp_path, language):
    empty = compiled(tmp_path, language, catalogue_of(CARDS, ("", ""), language))
    assert [empty.ngettext(*CARDS, n) for n in (0, 1, 2)] == [CARDS[1], *CARDS]


def test_a_name_keeps_its_direction_in_an_arabic_sentence(tmp_path):
    arabic = compiled(tmp_path, "ar", catalogue_of(HELLO, "مرحبا %(name)s", "ar"))
    assert arabic.gettext(HELLO) % {"name": "Ana (2)"} == "مرحبا \u2068Ana (2)\u2069"


def test_a_catalogue_is_compiled_again_only_when_it_has_changed(tmp_path):
    compiled(tmp_path, "de", catalogue_of("Yes", "Jo"))
    assert compiled(tmp_path, "de", catalogue_of("Yes", "Ja")).gettext("Yes") == "Ja"
    [kept] = (tmp_path / "compiled").iterdir()
    kept.write_bytes(b"as the build left it")
    assert compile_all(tmp_path) == {"de": b"as the build left it"}


def test_a_compiled_file_that_can_be_neither_read_nor_replaced_stops_nothing(tmp_path):
    compiled(tmp_path, "de", catalogue_of("Yes", "Ja"))
    [kept] = (tmp_path / "compiled").iterdir()
    kept.unlink()
    kept.mkdir()
    assert compiled(tmp_path, "de", catalogue_of("Yes", "Ja")).gettext("Yes") == "Ja"
    assert list(kept.parent.iterdir()) == [kept]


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
        ('<p translate="no"><b>Noto</b> Emoji</p> by Google', ["by Google"]),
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
