"""Arabic and Chinese names and digits, beside Latin ones."""

import pytest
from babel import Locale
from sqlalchemy import select

from partynight.common.numbers import parse_score
from partynight.common.sorting import sort_key
from partynight.db.base import db
from partynight.evenings.codes import as_code
from partynight.groups.models import Group
from partynight.web.languages import voice_tag
from partynight.web.pages import initial
from tests.phones import Party

NAMES = ("أَحمد", "عبد الله", "عبدالرحمن", "فاطمة", "张伟", "José", "a.c")


@pytest.mark.both_engines
def test_a_player_is_found_however_the_name_is_spelt(party):
    for name in NAMES:
        party.host.post(party.group, name=name)
    searches = ("احمد", "عبدالله", "عبد الرحمن", "فاطمه", "伟", "jose", "A.")
    for search, name in (*zip(searches, NAMES, strict=True), ("عبد الله", "عبد الله")):
        words = party.host.get(party.group, query_string={"q": search}).words
        assert [each for each in NAMES if each in words] == [name]


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("de", "Anna Ärger Bo Øle Paul"),
        ("es", "Nuria Ñandú Óscar Pablo"),
        ("zh_Hans", "陈静 李娜 王芳 张伟 Ana"),
        ("en", "Ana 李娜 Mia 王芳 Zoe"),
        ("ar", "إبراهيم أحمد باسم الحسن ياسر Ana"),
    ],
)
def test_names_are_sorted_for_their_reader(language, names):
    in_order = names.split()
    backwards = in_order[::-1]
    assert sorted(backwards, key=lambda name: sort_key(name, language)) == in_order


def test_a_list_of_players_is_in_alphabetical_order(party):
    for name in ("Zoe", "Émile"):
        party.host.post(party.group, name=name)
    words = party.host.get(party.group).words
    assert words.index("Émile") < words.index("Zoe")


def test_any_keyboards_digits_are_understood():
    assert as_code("ｂ٢３ ۴cd") == "B234CD"
    typed = ("\u061c-١٢", "١٬٢٣٤", "１２。５")
    assert [parse_score(each, ".") for each in typed] == [-12, 1234, 12.5]


def test_a_games_initial_is_its_first_real_letter():
    assert [initial(name) for name in ("¿quién?", "《三国杀》", "الشطرنج")] == ["Q", "三", "ش"]


def test_a_groups_default_name_is_in_the_readers_language(party, stranger):
    def heading(language):
        return stranger.get(party.join_url, headers={"Accept-Language": language}).h1.text

    assert heading("en") == "Ana's game night"
    assert heading("de") == "Spieleabend bei Ana"


def test_time_zones_are_cities_in_the_readers_language_and_an_old_name_is_kept(party):
    party.host.post("/language", language="de")
    party.host.post(f"{party.group}/settings", name="Us", time_zone="US/Eastern")
    zones = party.host.get(f"{party.group}/settings").select_one("[name=time_zone]")
    cities = [option.text for option in zones.select("option")]
    assert zones.select_one("[value='Europe/Vienna']").text == "Wien"
    assert cities.index("Warschau") < cities.index("Wien")
    assert cities.count("New York") == 1
    assert zones.select_one("[selected]")["value"] == "US/Eastern"


def test_settings_and_deleting_use_the_default_name_that_the_owner_reads(party, app):
    party.host.post("/language", language="de")
    form = party.host.get(f"{party.group}/settings").select_one("form:has([name=time_zone])")
    assert form.select_one("[name=name]")["value"] == "Spieleabend bei Ana"
    party.host.submit(form, time_zone="Europe/Berlin")
    with app.app_context():
        group = db.session.scalars(select(Group)).one()
        assert (group.name, group.time_zone) == ("Ana's game night", "Europe/Berlin")

    assert "game night" not in party.host.get(f"{party.group}/delete").words
    party.host.post(f"{party.group}/delete", name="Spieleabend bei Ana")
    assert party.host.get(party.group).status == 404


def test_an_arabic_name_does_not_turn_an_english_heading_round(app):
    party = Party(app, host="ليلى")
    assert party.host.get(party.url).h1.text == "\u200e\u2068ليلى\u2069's game night"


def test_speech_asks_for_a_voice_by_region():
    tags = [voice_tag(Locale.parse(code)) for code in ("zh_Hans", "pt_BR", "ar")]
    assert tags == ["zh-CN", "pt-BR", "ar"]


def test_only_a_page_or_browser_that_is_not_english_loads_words_for_bubbles(stranger):
    pages = (stranger.get("/", headers={"Accept-Language": each}) for each in ("en", "de", "sw"))
    assert [bool(page.select("script[src*=validity]")) for page in pages] == [False, True, True]
