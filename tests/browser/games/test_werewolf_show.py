"""What a TV says and shows through a short game of Werewolf."""

import pytest
from playwright.sync_api import expect

from tests.browser.games.test_every_screen import HIDE
from tests.browser.games.test_moments import LISTEN
from tests.browser.steps import TV
from tests.games.werewolf.village import narrated


@pytest.fixture
def app(make_app):
    return make_app(moments=True, no_cdn=True, hold=0.3)


@pytest.fixture
def served_app(app):
    return app


def test_the_tv_tells_the_dawn_and_then_replays_the_game(party, clock, new_phone):
    game = narrated(party, clock, people=5, safe_first_night="no")
    tv = new_phone(**TV)
    tv.add_init_script(LISTEN)
    tv.goto(party.tv_url)
    tv.keyboard.press("Enter")
    expect(tv.get_by_text("Tap for sound")).to_be_hidden()
    game.move("Ana", "start_night")
    tv.wait_for_function("() => heard.length > 1")
    assert tv.evaluate("heard") == ["howl", tv.locator(".moment-remark").inner_text()]

    party.host.move("continue")
    game.narrated_night(Ben="Cy")
    tv.wait_for_function("() => heard.includes('rooster')")
    assert "Cy" not in tv.locator(".moment").text_content()
    clock.advance(seconds=2.5)
    tv.wait_for_function("() => heard.includes('Cy died in the night.')")

    game.move("Ana", "show_of_hands", "Ben")
    party.host.move("continue")
    expect(tv.get_by_role("button", name="Pause the replay")).to_be_visible()

    # From the start again, on a clock that moves only when told to. A poll would time out on it.
    tv.goto("about:blank")
    tv.add_init_script(HIDE)
    tv.clock.install(time=0)
    tv.clock.pause_at(clock())
    tv.goto(party.tv_url)
    expect(tv.locator("h1")).to_be_visible()
    expect(tv.locator(".house.is-dark")).to_have_count(2)
    expect(tv.locator(".house").first).to_be_visible()
    tv.clock.run_for(8500)
    expect(tv.get_by_text("Ben went after Cy.")).to_be_visible()
    expect(tv.locator(".house.is-dark")).to_have_count(1)
    tv.clock.run_for(11000)
    expect(tv.get_by_text("No Werewolf got through a day.")).to_be_visible()
