"""A whole game of each kind by keyboard alone: with htmx, where it doesn't start, and with no
JavaScript at all."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_phase, settle
from tests.play.score_pad.pads import save
from tests.play.werewolf.village import Village

MOST_TABS = 60
BROWSERS = ("htmx", "no htmx", "no script")


class Keyboard:
    def __init__(self, page):
        self.page = page

    def reach(self, target):
        expect(target).to_be_visible()
        self.page.wait_for_load_state()
        settle(self.page)
        for _ in range(MOST_TABS):
            if target.evaluate("(element) => element === document.activeElement"):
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


@pytest.fixture(params=BROWSERS)
def browser_of(request, new_phone, screen_of):
    def browser_of(phone):
        page = new_phone(
            java_script_enabled=request.param != "no script", has_touch=False, is_mobile=False
        )
        if request.param == "no htmx":
            page.route("**/htmx.min.js*", lambda route: route.fulfill(body=""))
        screen_of(phone, page)
        if request.param == "htmx":
            expect(page.locator("#stage")).to_have_attribute("data-htmx-powered", "true")
        return page, Keyboard(page)

    return browser_of


def test_werewolf(party, clock, browser_of):
    options = {"moderator": party.player_id("Ana"), "werewolves": 1}
    Village(party.fill(8), clock, options, Ben="werewolf", Di="mystic")
    page, keys = browser_of(party.host)
    keys.press("Start the night", then="Night 1: Werewolves")
    keys.press("Flo", then="Night 1: Mystic")
    keys.press("Ben")
    keys.reach(page.locator(".is-cue > summary"))
    page.keyboard.down("Enter")
    expect(page.get_by_text("Nod: yes")).to_be_visible()
    page.keyboard.up("Enter")
    keys.press("Next", then="Night 1: Dawn")
    keys.press("Start the day", then="Day 1")
    keys.press("Show of hands")
    keys.type("A show of hands voted out", "Ben")
    keys.press("Enter the outcome", then="The town wins!")


def test_who_am_i(party, browser_of):
    party.seat_without_phone("Kim")
    _, keys = browser_of(party.host)
    keys.press("Deal Who Am I?", then="Pass to")
    keys.press("Ready", then="is the wise owl")
    keys.press("Got it", then="got it")
    keys.press("Next round", then="Pass to")
    keys.press("Ready", then="is the wise owl")
    keys.press("Got it", then="Ana and Kim win!")


def test_deal_only(party, browser_of):
    _, keys = browser_of(party.fill(3).host)
    keys.press("Deal Deal only", then="Here is your card")
    keys.press("I have seen my card", then="Keep it secret")
    keys.press("End the game")
    keys.press("Turn the cards up", then="Tap everyone who won")
    keys.press("Ben won")
    keys.press("Record 1 winner", then="Ben wins!")


def test_score_pad(party, browser_of):
    page, keys = browser_of(party.fill(2).host)
    keys.press("Start Score pad", then="Score pad")
    keys.type("What are you playing?", "Uno\n")
    keys.type("Ana, round 1", "12")
    page.keyboard.press("Enter")
    expect(page.locator(".score-pad strong").first).to_have_text("Ana 12")
    keys.press("Finish", then="Ana wins!")
    expect_phase(page, "finished")


def test_without_htmx_the_pad_keeps_up_but_never_wipes_typing(party, new_phone, screen_of):
    party.fill(2).start("score_pad", name="Uno")
    page = new_phone()
    page.route("**/htmx.min.js*", lambda route: route.fulfill(body=""))
    totals = screen_of(party.host, page).locator(".score-pad strong")
    save(party["Ben"], Ben="5")
    expect(totals.last).to_have_text("Ben 5")

    page.get_by_label("Ana, round 1").fill("12")
    save(party["Ben"], Ben="6")
    # The page asks again only once it has decided against reloading.
    for _ in range(2):
        page.wait_for_event("request", lambda request: "/stage?" in request.url)
    expect(page.get_by_label("Ana, round 1")).to_have_value("12")
