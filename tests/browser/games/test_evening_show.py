"""What needs a browser in the menu, the TV's welcome and the finale."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import TV, assert_accessible, assert_fits, settle, tap
from tests.games.whoami.rounds import play_game


def test_the_menu_stays_open_while_the_game_goes_on(party, screen_of):
    party.fill(2).start("whoami", seconds=60, first_owl=party.player_id("Ana"))
    phone = screen_of(party.host)
    phone.locator("#menu > summary").click()
    party["Ben"].move("no")
    expect(phone.locator("[data-dice]")).to_have_attribute("data-dice", "9")
    tap(phone, "Pause")
    expect(phone.get_by_role("button", name="Carry on")).to_be_visible()
    expect(phone.locator("#menu-items")).to_be_hidden()


def test_one_tv_page_welcomes_ends_the_evening_and_starts_the_next(party, new_phone, screen_of):
    tv = new_phone(**TV)
    tv.goto(party.tv_url)
    party.join("Ben")
    expect(tv.locator("#tv-welcome")).to_have_text("Welcome, Ben!")
    play_game(party, misses=[0, 1])
    party.host.post(f"{party.url}/close")
    expect(tv.locator(".place-1")).to_contain_text("Ana")
    settle(tv)
    assert_fits(tv)
    assert_accessible(tv, ["light"])

    phone = screen_of(party["Ben"])
    tap(phone, "Share tonight's picture")
    with phone.expect_download() as saved:
        tap(phone, "Save the picture")
    with Image.open(saved.value.path()) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(1 << 20)}
    gold_step = (255, 203, 82)
    assert gold_step in colours

    party.next_evening()
    expect(tv.locator("[data-code]")).to_have_text(party.join_url[-6:])
