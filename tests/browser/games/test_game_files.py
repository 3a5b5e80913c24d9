"""A game's styles and scripts arrive with no page load, and before its first screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import TV, expect_phase

# For each game, a rule that only its own styles have.
STYLED = {
    "werewolf": ".scene.werewolf",
    "whoami": ".big-card",
    "deal_only": ".dealt-card",
    "score_pad": ".score_pad",
}
# Notes which rules were in force at the moment when each game's first screen arrived.
WATCH = """() => {
  window.rulesAtFirst = {};
  new MutationObserver(() => {
    const inForce = [...document.styleSheets].filter((sheet) => !sheet.disabled);
    const rules = inForce.flatMap((sheet) => [...sheet.cssRules]);
    const game = document.getElementById("scene").classList[1];
    rulesAtFirst[game] ??= rules.map((rule) => rule.selectorText);
  }).observe(document.getElementById("stage"), { subtree: true, attributes: true });
}"""
SCRIPTS = "[...document.scripts].map((script) => script.src)"


@pytest.mark.parametrize("screen", ["phone", "tv"])
def test_each_game_has_its_own_styles_alone_from_its_first_moment(
    screen, party, screen_of, new_phone
):
    party.fill(9)
    page = screen_of(party["Ben"]) if screen == "phone" else new_phone(**TV)
    if screen == "tv":
        page.goto(party.tv_url)
    page.evaluate(WATCH)
    for number, game in enumerate([*STYLED, "werewolf"], start=1):
        page.evaluate("rulesAtFirst = {}")
        party.start(game, name="Darts")
        expect(page.locator(f"#scene.{game}")).to_be_attached()
        first = page.evaluate("rulesAtFirst")[game]
        assert set(first) & set(STYLED.values()) == {STYLED[game]}
        party.host.post(f"{party.url}/abandon", match=number)
    scripts = page.evaluate(SCRIPTS)
    assert len(set(scripts)) == len(scripts)
    expect(page.locator("html.can-speak")).to_be_attached()


def test_a_slow_style_sheet_is_not_crowded_out_by_polls(party, screen_of):
    page = screen_of(party.join("Ben"))
    held = []
    page.route("**/score_pad.css*", lambda route: held.append(route))
    page.evaluate("""() => {
      window.dropped = [];
      const note = (event) => event.defaultPrevented && dropped.push(event.timeStamp);
      document.addEventListener("htmx:after:request", note);
    }""")
    party.start("score_pad", name="Darts")
    page.wait_for_function("() => dropped.length >= 3")
    first, _, third, *_ = page.evaluate("dropped")
    assert third - first >= 2 * 500
    held[0].continue_()
    expect_phase(page, "scoring")


def test_the_lobby_stays_until_a_lost_style_sheet_has_come(party, screen_of, console_errors):
    page = screen_of(party.join("Ben"))
    page.route("**/score_pad.css*", lambda route: route.abort())
    party.start("score_pad", name="Darts")
    for _ in range(2):
        page.wait_for_event("requestfailed", lambda request: "score_pad.css" in request.url)
    expect_phase(page, "lobby")

    page.unroute("**/score_pad.css*")
    expect(page.locator(".score-pad input").first).to_have_attribute("inputmode", "decimal")
    expect(page.locator("#offline")).to_be_hidden()
    assert all("ERR_FAILED" in error for error in console_errors)
    console_errors.clear()
