"""The second half of a double tap does nothing, and a quick tap that was meant is not lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import SHORTEN_PAUSES
from tests.browser.steps import expect_phase, settle
from tests.games.score_pad.pads import save
from tests.games.werewolf.village import classic

# For a resting button, time stops 200 ms after it appears, however slow the machine is.
STOP_AT_200_MS = """{
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...details) {
    const animation = animate.apply(this, details);
    animation.pause();
    animation.currentTime = 200;
    return animation;
  };
}"""
NOTE_CLICKS = """window.clicked = [];
document.addEventListener("click", ({ target }) => {
  const control = target.closest("a, button");
  if (control) clicked.push(control.innerText.trim());
});"""


@pytest.fixture
def open_screen(new_phone, screen_of):
    """With no longer pause, so that only what every button gets is tested."""

    def open_screen(phone):
        page = new_phone(full_rests=True, viewport={"width": 390, "height": 664})
        page.add_init_script(SHORTEN_PAUSES + STOP_AT_200_MS + NOTE_CLICKS)
        page.clock.set_fixed_time(0)
        screen_of(phone, page)
        expect(page.locator("#stage")).to_have_attribute("data-htmx-powered", "true")
        return page

    return open_screen


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, control, way):
    """With none of Playwright's patience."""
    if way == "touch":
        control.tap(force=True)
    elif way == "mouse":
        control.click(force=True)
    else:
        control.press("Enter")


def double_tap(page, first, second, way="touch"):
    """Return what the second tap did. It is aimed, since the layout decides where it falls."""
    settle(page)
    step = page.locator("#scene").get_attribute("data-step")
    press(page, button(page, first), way)
    expect(page.locator(f"#scene[data-step='{step}']")).to_have_count(0)
    expect(button(page, second)).to_be_visible()
    page.wait_for_load_state()
    page.evaluate("clicked = []")
    press(page, button(page, second), way)
    return page.evaluate("clicked")


@pytest.mark.parametrize("way", ["touch", "mouse", "keyboard"])
def test_ready_and_next_round_do_not_get_the_card(party, open_screen, way):
    party.seat_without_phone("Kim")
    party.start("whoami")
    page = open_screen(party.host)
    assert double_tap(page, "Ready", "Got it", way) == []
    expect_phase(page, "asking")
    assert double_tap(page, "Got it", "Next round", way) == []
    assert double_tap(page, "Next round", "Ready", way) == []
    expect_phase(page, "pass")


def test_the_moderator_skips_no_line_of_the_night(party, clock, open_screen):
    game = classic(party, clock)
    game.moderate("start_night")
    game.moderate("point", "Ed")
    game.moderate("point", "Ben")
    page = open_screen(party.host)
    assert double_tap(page, "Next", "Start the day") == []
    expect_phase(page, "night")


def test_the_victims_name_is_a_new_button_at_the_mystics_call(party, clock, open_screen):
    classic(party, clock).moderate("start_night")
    page = open_screen(party.host)
    ed = page.locator("button.tile", has=page.locator(".name", has_text="Ed"))
    settle(page)
    ed.tap(force=True)
    expect(page.locator("h1")).to_contain_text("Mystic")
    page.evaluate("document.getAnimations().forEach((each) => (each.currentTime = 400))")
    page.evaluate("clicked = []")
    ed.tap(force=True)
    assert page.evaluate("clicked") == []


def test_a_question_is_not_cancelled_by_the_second_tap(party, open_screen):
    party.fill(2).start("score_pad", name="Rummy")
    save(party.host, Ana="3")
    page = open_screen(party.host)
    settle(page)
    for _ in range(2):
        press(page, page.locator("summary", has_text="Finish"), "touch")
    assert button(page, "Finish without Ben").is_visible()


def test_a_card_that_is_handed_over_is_not_marked_as_seen(party, open_screen):
    party.seat_without_phone("Ben", "Cy", "Di", "Ed")
    party.start("deal_only")
    page = open_screen(party.host)
    assert double_tap(page, "Pass to Ben", "Pass to Cy") == []
    assert double_tap(page, "Pass to Cy", "Pass to Di") == []


@pytest.mark.parametrize("way", ["touch", "keyboard"])
def test_deal_loads_a_page_whose_buttons_rest(party, open_screen, way):
    party.seat_without_phone("Kim")
    assert double_tap(open_screen(party.host), "Play Who Am I?", "Ready", way) == []


def test_play_again_does_not_save_an_empty_round(party, open_screen):
    party.fill(3).start("score_pad", name="Rummy")
    save(party.host, Ana="3", Ben="10", Cy="1")
    party.host.move("finish")
    assert double_tap(open_screen(party.host), "Play again", "Save scores") == []


def test_on_another_page_only_the_link_under_the_finger_rests(party, open_screen):
    page = open_screen(party.host)
    page.locator("a.me").tap(position={"x": 20, "y": 20})
    page.wait_for_url(lambda url: "/edit" in url)
    page.locator("header a").first.tap(force=True)
    assert page.evaluate("clicked") == []
    assert button(page, "Save").evaluate("(each) => each.getAnimations().length") == 0


def test_a_move_is_sent_once_though_the_next_screen_is_late(party, open_screen):
    party.fill(2).start("whoami", first_owl=party.player_id("Ben"))
    page = open_screen(party.host)
    page.route("**/moves", lambda route: route.fulfill(headers={"X-Partynight": "1"}))
    settle(page)
    for _ in range(2):
        press(page, button(page, "No"), "touch")
    assert page.evaluate("clicked") == ["No"]


def test_yes_can_be_tapped_again_as_soon_as_that_is_no_double_tap(party, open_screen):
    party.fill(2).start("whoami", first_owl=party.player_id("Ben"))
    page = open_screen(party.host)
    assert double_tap(page, "Yes", "Yes") == []
    page.evaluate("document.getAnimations().forEach((each) => (each.currentTime = 400))")
    button(page, "Yes").tap(force=True)
    expect(page.locator(".answers li")).to_have_count(2)


def test_a_button_that_was_there_before_takes_every_tap(party, clock, open_screen):
    game = classic(party, clock)
    game.moderate("start_night")
    game.moderated_night("Ed", "Ben")
    page = open_screen(game["Di"])
    game.move("Flo", "vote", "Ben")
    ben = page.locator("button.tile", has=page.locator(".name", has_text="Ben"))
    expect(ben.locator(".badge")).to_have_text("1")
    ben.tap(force=True)
    expect(page.get_by_text("Your vote is in.")).to_be_visible()

    page = open_screen(party.host)
    page.goto(f"{party.group}/role-sets/new")
    stepper = page.locator(".stepper").first
    before = int(stepper.locator("input").input_value())
    for _ in range(3):
        stepper.get_by_text("+").tap(force=True)
    expect(stepper.locator("input")).to_have_value(str(before + 3))


def test_the_pads_keys_take_every_tap(party, open_screen):
    party.fill(2).start("score_pad", name="Rummy")
    page = open_screen(party.host)
    score = page.locator(".score-pad input").first
    score.fill("5")
    for expected in ("-5", "5", "-5"):
        press(page, button(page, "Plus or minus").first, "touch")
        assert score.input_value() == expected
