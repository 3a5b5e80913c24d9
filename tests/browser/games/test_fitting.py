"""Names that begin alike can be told apart, and a lobby has a game and the code in view."""

import pytest
from flask_babel import force_locale
from playwright.sync_api import expect

from partynight.common.text_width import fit_class
from partynight.games.quick_werewolf.wording import PRINTED as QUICK_ROLES
from partynight.web.languages import locales
from tests.browser.steps import TV, assert_fits, assert_holds_when_cramped, expect_phase, settle
from tests.browser.test_long_words import WHOLE_NAMES
from tests.games.listed import GAMES
from tests.games.score_pad.pads import save
from tests.games.suite.by_phone import play_on, start_as_usual

SHORT = {"viewport": {"width": 390, "height": 664}}
TEXT_AT_THE_TOP = "document.elementFromPoint(innerWidth / 2, 2).textContent"
ALIKE = ["Christopher A", "Christopher B", "Christina", "Christine"]
NAMES_THAT_DO_NOT_FIT = """(label, names) => Object.keys(names).filter((name) => {
  label.className = `role-label ${names[name]}`;
  label.textContent = name;
  const words = new Range();
  words.selectNodeContents(label);
  const isBroken = words.getClientRects().length > name.split(/[ -]/).length;
  return isBroken || label.scrollWidth > label.clientWidth;
})"""


def assert_names_whole(page):
    page.evaluate("document.fonts.ready")
    names = page.locator(".name:visible", has_text="Christ")
    assert set(names.all_inner_texts()) == set(ALIKE)
    assert names.evaluate_all(WHOLE_NAMES) == names.all_inner_texts()


def test_names_that_begin_alike_are_whole_at_the_table_and_on_the_pad(party, screen_of, new_phone):
    party.fill(6).seat_without_phone(*ALIKE)
    phone, tv = screen_of(party.host, **SHORT), new_phone(**TV)
    phone.goto(f"{party.url}/table")
    assert_names_whole(phone)

    party.start("score_pad", name="Rummy")
    save(party.host, **dict.fromkeys(party.seated(), "100") | dict.fromkeys(ALIKE, "120"))
    phone.goto(party.url)
    tv.goto(party.tv_url)
    for page in (phone, tv):
        assert_names_whole(page)

    party.host.move("finish")
    for page in (phone, tv):
        expect_phase(page, "finished")
        settle(page)
        assert_names_whole(page)
    assert_fits(tv)


@pytest.mark.parametrize("language", ["en", "es", "de"])
def test_a_family_of_four_sees_a_game_to_start_and_always_the_code(party, screen_of, language):
    party.fill(3).seat_without_phone("Kim")
    page = screen_of(party.host, locale=language, **SHORT)
    page.evaluate("document.fonts.ready")
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator(".play-mark").first).to_be_in_viewport(ratio=1, timeout=3000)
    expect(page.locator("[data-code]")).to_be_in_viewport(ratio=1)

    page.locator(".game-box").last.scroll_into_view_if_needed()
    assert page.locator("[data-code]").text_content() in page.evaluate(TEXT_AT_THE_TOP)


def test_the_tv_fits_a_pads_categories_and_its_lobby_fits_a_phone(party, new_phone):
    tv = new_phone(**TV)
    tv.goto(party.fill(4).tv_url)
    tv.set_viewport_size(SHORT["viewport"])
    assert_holds_when_cramped(tv)

    tv.set_viewport_size(TV["viewport"])
    party.start("score_pad", name="7 Wonders", categories="")
    expect(tv.locator(".by-category tfoot")).to_be_visible()
    assert_fits(tv)


def test_role_names_are_whole_in_every_language(app, party, clock, screen_of):
    names = {}
    for language in locales():
        with app.test_request_context(), force_locale(language):
            names |= {str(role.name): fit_class(str(role.name)) for role in QUICK_ROLES.values()}
    start_as_usual(party.fill(3), GAMES["quick_werewolf"])
    play_on(party.phones, clock)
    clock.advance(seconds=60)
    page = screen_of(party.host)
    page.locator(".quick-morning").evaluate("(cards) => cards.classList.add('is-many')")
    page.evaluate("document.fonts.ready")
    assert "Unruhestifterin" in names
    assert page.locator(".role-label").first.evaluate(NAMES_THAT_DO_NOT_FIT, names) == []
