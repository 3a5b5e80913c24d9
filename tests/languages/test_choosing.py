import pytest

from partynight.web.languages import best_language
from tests.phones import HTMX, Phone

PASSWORD = "correct horse"
GERMAN = {"Accept-Language": "de-AT,de;q=0.9"}


def language_of(phone, url="/", **options):
    return phone.get(url, **options).html["lang"]


def test_a_browser_gets_the_first_of_its_languages_that_is_on_offer(stranger):
    expected = {
        "es-MX,en;q=0.5": "es",
        "sw,DE-ch;q=0.8,en;q=0.7": "de",
        "de;q=0.5,en-GB": "en",
        "es;q=0": "en",
        "sw": "en",
        "*": "en",
        "../../es;q=x,,": "en",
    }
    found = {each: language_of(stranger, headers={"Accept-Language": each}) for each in expected}
    assert found == expected


@pytest.mark.parametrize(
    ("header", "offered", "language"),
    [
        ("pt-PT,en;q=0.5", "en pt_BR", "pt_BR"),
        ("pt-PT", "en pt_BR pt_PT", "pt_PT"),
        ("ar-EG-u-nu-latn", "en ar", "ar"),
        ("zh", "en zh_Hant zh_Hans", "zh_Hans"),
        ("zh-CN", "en zh_Hant zh_Hans", "zh_Hans"),
        ("zh-Hans-HK", "en zh_Hant zh_Hans", "zh_Hans"),
        ("zh-TW", "en zh_Hans zh_Hant", "zh_Hant"),
        ("zh-hk", "en zh_Hans zh_Hant", "zh_Hant"),
        ("zh-TW,en;q=0.5", "en zh_Hans", "zh_Hans"),
    ],
)
def test_a_language_is_matched_by_script_and_then_by_region(header, offered, language):
    assert best_language(header, offered.split()) == language


def test_a_stranger_chooses_and_comes_back_to_the_join_page(party, stranger):
    link = stranger.get(party.join_url).select_one("a[href='/language']")
    page = stranger.get(link["href"], headers={"Referer": f"http://localhost{party.join_url}"})
    page = stranger.submit(page.form("Español"), language="es")
    assert page.path == party.join_url
    assert page.form("Entrar")
    assert language_of(stranger, party.join_url, headers=GERMAN) == "es"
    assert language_of(party.host) == "en"


def test_a_choice_made_before_joining_reaches_a_second_device(app, party, stranger):
    stranger.post("/language", language="es")
    stranger.post(party.join_url, name="Ben")
    stranger.post("/account", username="ben", password=PASSWORD)
    tablet = Phone(app)
    assert tablet.post("/login", username="ben", password=PASSWORD).html["lang"] == "es"


def test_another_device_follows_on_its_home_page_and_never_in_a_poll(party):
    tablet = party.host.copy()
    party.host.post("/language", language="de")
    assert "Set-Cookie" not in tablet.stage().response.headers
    assert "Set-Cookie" not in tablet.get("/", headers=HTMX).response.headers
    assert language_of(tablet) == "de"


def test_a_waiting_poll_repaints_in_the_new_language(party):
    seen = party.host.stage().token
    party.host.post("/language", language="es")
    assert "Mesa" in party.host.stage(seen).words


def test_logging_out_keeps_the_language(party):
    party.host.post("/language", language="es")
    party.host.post("/logout")
    assert language_of(party.host) == "es"
    assert party.host.get(party.group).status == 404


def test_the_tv_follows_its_browser_even_on_the_hosts_laptop(party):
    tv = party.tv_url
    party.host.post("/language", language="es")
    assert language_of(party.host, tv, headers=GERMAN) == "de"


def test_an_unknown_language_changes_nothing(stranger):
    stranger.post("/language", language="es")
    for language in ("", "sw", "../es"):
        page = stranger.post("/language", language=language)
        assert page.status == 422
        assert "Ese idioma no está disponible" in page.words


@pytest.mark.parametrize("target", ["//evil.example", "/logout", "/nowhere", "/language"])
def test_the_way_back_is_a_page_of_this_site(stranger, target):
    form = {"language": "es", "next": target, "csrf_token": stranger.csrf}
    assert stranger.client.post("/language", data=form).location == "/"
