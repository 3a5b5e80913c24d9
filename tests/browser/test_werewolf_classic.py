import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_phase, gather, seat_without_phone, tap
from tests.browser.werewolf_steps import choose, roles_of, tile
from tests.servers import Server


@pytest.fixture
def server(data_dir):
    with Server(data_dir, "--no-browser", "--no-cdn") as running:
        yield running


@pytest.mark.long
def test_after_a_sigkill_at_night_every_phone_carries_on_with_its_role(
    new_phone, server, console_errors
):
    phones = gather(new_phone, 3)
    moderator, ben, cy = phones.values()
    seat_without_phone(moderator, "Di", "Ed", "Flo", "Gus", "Hal")
    box = moderator.get_by_role("region", name="Werewolf", exact=True)
    box.get_by_role("link", name="Options").click()
    moderator.get_by_label("Who runs the game?").select_option("Ana")
    tap(moderator, "Deal")
    tap(moderator, "Start the night")
    tap(moderator, "No victim tonight (house rule)")
    expect(moderator.locator("h1")).to_have_text("Night 1: Mystic")
    roles = roles_of(phones)

    server.kill()
    for page in phones.values():
        expect(page.get_by_text("Reconnecting…")).to_be_visible()
    server.start()
    for page in phones.values():
        expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    assert all("ERR_" in error or "fetch" in error for error in console_errors), console_errors
    console_errors.clear()

    for label in ("They pass", "Next", "Start the day"):
        tap(moderator, label)
    expect_phase(ben, "day")
    choose(ben, "Cy")
    expect(tile(cy, "Cy")).to_contain_text("1 vote")
    assert roles_of(phones) == roles
