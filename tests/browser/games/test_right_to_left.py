"""Arabic runs from the right."""

from tests.browser.steps import assert_no_sideways_scroll
from tests.games.werewolf.village import first_day


def test_an_arabic_phone_runs_from_the_right_and_never_scrolls_sideways(party, clock, screen_of):
    first_day(party, clock)
    phone = screen_of(party["Di"], locale="ar", viewport={"width": 320, "height": 664})
    first, second = (phone.locator("#scene .tile").nth(n).bounding_box() for n in (0, 1))
    assert first["x"] > second["x"]
    assert_no_sideways_scroll(phone)
    phone.goto(f"{party.group}/scores")
    assert phone.locator("main").evaluate("(main) => getComputedStyle(main).direction") == "rtl"
    assert_no_sideways_scroll(phone)
