"""A whole game of each kind by keyboard alone: with htmx, where it doesn't start, and with no
JavaScript at all."""

import pytest
from flask import Response
from playwright.sync_api import expect

from partynight.evenings.stage import Stage
from tests.browser.steps import settle
from tests.games.score_pad.pads import save
from tests.games.werewolf.village import Village
from tests.long_runs import with_long

MOST_TABS = 60


class Keyboard:
    def __init__(self, page):
        self.page = page

    def reach(self, target):
        expect(target).to_be_visible()
        self.page.wait_for_load_state()
        settle(self.page)
        focused = target.and_(self.page.locator(":focus"))
        for _ in range(MOST_TABS):
            if focused.count():
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    def press(self, label, then=None):
        """`then` is how the next headline begins."""
        controls = self.page.locator("button, a, summary")
        named = controls.filter(has_text=label).or_(self.page.get_by_label(label))
        self.reach(named.filter(visible=True).first)
        self.page.keyboard.press("Enter")
        if then:
            expect(self.page.locator("h1")).to_contain_text(then)

    def type(self, label, text):
        self.reach(self.page.get_by_label(label))
        self.page.keyboard.type(text)


def withhold_htmx(app):
    """Not by a route in the browser, which would turn its cache off."""
    serve = app.wsgi_app

    def without_htmx(environ, start_response):
        nothing = Response(mimetype="text/javascript")
        return (nothing if "htmx.min" in environ["PATH_INFO"] else serve)(environ, start_response)

    app.wsgi_app = without_htmx


@pytest.fixture
def slow_reloads(monkeypatch):
    """With no script a page reloads itself, which could come between a Tab and an Enter."""
    seconds = Stage.refresh_seconds.fget
    monkeypatch.setattr(Stage, "refresh_seconds", property(lambda stage: seconds(stage) and 3600))


def play_who_am_i(keys):
    keys.press("Play Who Am I?", then="Pass to")
    keys.press("Ready", then="is the wise owl")
    keys.press("Got it", then="got it")
    keys.press("Next round", then="Pass to")
    keys.press("Ready", then="is the wise owl")
    keys.press("Got it", then="Ana and Kim win!")


def keep_score(keys):
    keys.press("Start Score pad", then="Score pad")
    keys.type("What are you playing?", "Uno\n")
    keys.type("Ana, round 1", "12\n")
    expect(keys.page.locator(".score-pad strong").first).to_have_text("Ana 12")
    keys.press("Finish")
    keys.press("Finish with 0", then="Ana wins!")


def play_deal_only(keys):
    keys.press("Play Deal only", then="Here is your card")
    keys.press("I have seen my card", then="Keep it secret")
    keys.press("End the game")
    keys.press("Reveal the cards", then="Tap everyone who won")
    keys.press("Ben won")
    keys.press("Record 1 winner", then="Ben wins!")


def moderate_werewolf(keys):
    keys.press("Start the night", then="Night 1: Werewolves")
    keys.press("Flo", then="Night 1: Mystic")
    keys.press("Ben")
    keys.reach(keys.page.locator(".is-cue > summary"))
    keys.page.keyboard.down("Enter")
    expect(keys.page.get_by_text("Nod: yes")).to_be_visible()
    keys.page.keyboard.up("Enter")
    keys.press("Next", then="Night 1: Dawn")
    keys.press("Start the day", then="Day 1")
    keys.press("Show of hands")
    keys.reach(keys.page.get_by_role("radio", name="Ben"))
    keys.page.keyboard.press("Space")
    keys.press("Enter the outcome", then="The town wins!")


@pytest.mark.parametrize("browser", with_long(["htmx", "no htmx", "no script"], "no htmx"))
@pytest.mark.usefixtures("slow_reloads")
def test_a_game_of_each_kind(browser, app, party, clock, new_phone, screen_of):
    if browser == "no htmx":
        withhold_htmx(app)
    page = new_phone(
        java_script_enabled=browser != "no script",
        has_touch=False,
        is_mobile=False,
        reduced_motion="reduce",
    )
    keys = Keyboard(page)
    party.seat_without_phone("Kim")
    screen_of(party.host, page)
    play_who_am_i(keys)
    assert page.locator("#stage[data-htmx-powered]").count() == (browser == "htmx")
    keys.press("Another game", then="Ana's game night")
    keep_score(keys)

    page.goto("about:blank")
    party.host.tap("Another game")
    party.host.post(f"{party.url}/seats/{party.seat_id('Kim')}/remove")
    screen_of(party.fill(8).host, page)
    play_deal_only(keys)

    options = {"moderator": party.player_id("Ana"), "werewolves": 1}
    page.goto("about:blank")
    Village(party, clock, options, Ben="werewolf", Di="mystic")
    screen_of(party.host, page)
    moderate_werewolf(keys)


def test_without_htmx_the_pad_keeps_up_but_never_wipes_typing(app, party, screen_of):
    party.fill(2).start("score_pad", name="Uno")
    withhold_htmx(app)
    page = screen_of(party.host)
    totals = page.locator(".score-pad strong")
    save(party["Ben"], Ben="5")
    expect(totals.last).to_have_text("Ben 5")

    page.get_by_label("Ana, round 1").fill("12")
    save(party["Ben"], Ben="6")
    # The page asks again only once it has decided against reloading.
    for _ in range(2):
        page.wait_for_event("request", lambda request: "/stage?" in request.url)
    expect(page.get_by_label("Ana, round 1")).to_have_value("12")


def test_without_htmx_the_table_keeps_up_but_never_wipes_a_tick(app, party, screen_of):
    party.seat_without_phone("Zed")
    party.host.post(f"{party.url}/seats/{party.seat_id('Zed')}/remove")
    withhold_htmx(app)
    page = screen_of(party.host)
    page.goto(f"{party.url}/table")
    absent = page.get_by_role("checkbox", name="Zed")
    expect(absent).to_be_visible()
    party.join("Ben")
    expect(page.locator(".seat-row .name")).to_have_text(["Ana", "Ben"])

    absent.check()
    party.join("Cy")
    for _ in range(2):
        page.wait_for_event("request", lambda request: "/table?" in request.url)
    expect(absent).to_be_checked()
