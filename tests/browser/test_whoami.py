from functools import partial

from playwright.sync_api import expect

from tests.browser.steps import (
    assert_accessible,
    expect_phase,
    gather,
    seat_without_phone,
    settle,
    start_evening,
    tap,
)
from tests.browser.whoami_steps import owl_on, play_whoami

# From the start again, since a slow machine may already have let it run out.
HOLD_HALF_A_SECOND_IN = """(card) => {
  card.style.animation = "none";
  card.getAnimations();
  card.style.animation = "";
  for (const each of card.getAnimations()) {
    each.pause();
    each.currentTime = 500;
  }
}"""


def open_options(host):
    host.get_by_role("region", name="Who Am I?").get_by_role("link", name="Options").click()


def test_two_people_play_with_one_phone(new_phone):
    phone = new_phone()
    start_evening(phone)
    seat_without_phone(phone, "Kim")
    open_options(phone)
    phone.get_by_label("Who guesses first (the wise owl)").select_option(label="Kim")
    tap(phone, "Deal")
    card = phone.locator(".big-card .card")

    expect(phone.get_by_role("heading", name="Pass to Kim")).to_be_visible()
    expect(card).to_have_count(0)
    tap(phone, "Ready")
    expect(card).to_be_visible()
    phone.reload()
    card.evaluate(HOLD_HALF_A_SECOND_IN)
    assert not card.is_visible()
    settle(phone)
    expect(card).to_be_visible()
    tap(phone, "Got it")
    tap(phone, "Next round")

    expect(phone.get_by_role("heading", name="Pass to Ana")).to_be_visible()
    tap(phone, "Ready")
    tap(phone, "Lose a die")
    expect(phone.locator("[data-dice='9']")).to_be_visible()
    tap(phone, "Got it")
    expect(phone.get_by_role("heading", name="Kim wins!")).to_be_visible()
    tap(phone, "Play again")
    expect_phase(phone, "pass")


def test_a_second_referees_late_tap_lands_on_resting_buttons(new_phone):
    phones = gather(partial(new_phone, full_rests=True), 3)
    tap(phones["Ana"], "Play Who Am I?")
    owl = owl_on(phones["Ana"])
    first, second = (page for name, page in phones.items() if name != owl)
    # Stop the second phone's animations, so that its rest lasts however slow the machine is.
    second.context.new_cdp_session(second).send("Animation.setPlaybackRate", {"playbackRate": 0})
    sent = []
    second.on("request", lambda request: request.method == "POST" and sent.append(request))

    tap(first, "No")
    expect(second.locator("[data-dice='9']")).to_be_visible()
    no = second.get_by_role("button", name="No", exact=True)
    no.click(force=True)
    no.press("Enter")
    tap(first, "Yes")
    expect(second.locator(".answers li")).to_have_count(2)
    assert sent == []


def test_a_party_pile_is_written_and_drawn_in_secret(new_phone):
    phones = gather(new_phone, 2)
    ana, ben = phones.values()
    open_options(ana)
    ana.get_by_label("Party pile").check()
    ana.get_by_label("Who guesses first (the wise owl)").select_option(label="Ana")
    tap(ana, "Deal")

    tap(ana, "Make cards")
    ana.get_by_label("A word").fill("Yeti")
    tap(ana, "Add to the pile")
    tap(ben, "Make cards")
    ben.locator("canvas").drag_to(ben.locator("canvas"), target_position={"x": 30, "y": 30})
    tap(ben, "Add to the pile")
    expect(ben.locator(".my-cards img")).to_be_visible()
    assert_accessible(ben)
    for page in phones.values():
        tap(page, "Done")

    tap(ana, "Start the game")
    assert play_whoami(phones, winner="Ben") == ["", "Yeti"]
    tap(ben, "Save as a deck")
    expect(ben.get_by_text("Party pile")).to_be_visible()
