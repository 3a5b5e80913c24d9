"""What a change of stage does to the focus, to a screen reader, and to whatever moves."""

from playwright.sync_api import expect

from tests.browser.steps import expect_phase, settle
from tests.browser.werewolf_steps import tile
from tests.games.werewolf.village import narrated

RECORD = """
window.moved = [];
window.heard = [];
document.addEventListener("animationstart", (event) => {
  if (parseFloat(getComputedStyle(event.target).animationDuration)) moved.push(event.animationName);
});
document.addEventListener("DOMContentLoaded", () => {
  const announcer = document.getElementById("announcer");
  new MutationObserver(() => heard.push(...[...announcer.children].map((line) => line.textContent)))
    .observe(announcer, { childList: true });
});"""
# An animation starts with the next frame.
TAKE = """(name) => new Promise((done) =>
  requestAnimationFrame(() => requestAnimationFrame(() => done(window[name].splice(0)))))"""


def recording(new_phone, reduced_motion="no-preference"):
    page = new_phone(full_rests=True, reduced_motion=reduced_motion)
    page.add_init_script(RECORD)
    return page


def test_dawn_breaks_once_and_is_announced_without_a_secret(party, clock, new_phone, screen_of):
    game = narrated(party, clock)
    page = screen_of(game["Di"], recording(new_phone))
    calm = screen_of(game["Cy"], recording(new_phone, reduced_motion="reduce"))
    game.move("Ana", "start_night")
    expect_phase(page, "night")
    game.narrated_night(Ben="Ed", Di="Ben")
    expect_phase(page, "day")
    assert page.evaluate(TAKE, "moved").count("dawn") == 1
    assert page.evaluate(TAKE, "heard") == [
        "Night 1",
        "The village sleeps. Read your task, then tap a name.",
        "Day 1",
        "Ed died in the night. Ed's card: Villager.",
        "Talk it over, then tap the player you want to vote out.",
        "3 votes are needed.",
    ]
    spoken = page.locator("main").aria_snapshot()
    assert "Hold to see your card" in spoken
    assert not any(secret in spoken for secret in ("Mystic", "Ben is a Werewolf"))

    # Neither a vote nor a banner above the game is a new dawn, or takes the focus.
    tile(page, "Ben").focus()
    game.move("Cy", "vote", "Ben")
    party.new_phone().post(party.join_url, player=party.player_id("Flo"))
    expect(page.get_by_text("Someone on a new phone says they are Flo.")).to_be_visible()
    assert page.evaluate(TAKE, "moved") == []
    expect(tile(page, "Ben")).to_be_focused()

    game.move("Ana", "show_of_hands", "Ben")
    for each in (page, calm):
        expect_phase(each, "finished")
    expect(page.locator("h1")).to_be_focused()
    assert {"fall", "cheer", "flip"} <= set(page.evaluate(TAKE, "moved"))
    assert calm.evaluate(TAKE, "moved") == []
    # Resting is a pause, not a motion.
    expect(calm.locator(".rests")).to_have_css("animation-delay", "1.4s")


def test_the_focus_stays_on_an_answer_and_each_answer_is_heard(party, new_phone, screen_of):
    party.fill(2).start("whoami", first_owl=party.player_id("Ben"))
    page = screen_of(party.host, recording(new_phone))
    expect(page.locator("#stage")).to_have_attribute("data-htmx-powered", "true")
    page.get_by_role("button", name="No", exact=True).focus()
    for dice in (9, 8):
        settle(page)
        page.keyboard.press("Enter")
        expect(page.locator(".tray")).to_have_attribute("data-dice", str(dice))
    assert page.evaluate(TAKE, "heard") == ["9 dice left", "No", "8 dice left", "No"]


def test_a_page_that_reloads_itself_does_not_count_down_again(party, new_phone, screen_of):
    party.seat_without_phone("Kim")
    party.start("whoami")
    party.host.move("ready")
    page = screen_of(party.host, java_script_enabled=False)
    reload = party.host.get(party.url).select_one("[http-equiv=refresh]")["content"]
    page.goto(party.url + reload.split("url=")[1])
    assert page.locator(".big-card .card").is_visible()
