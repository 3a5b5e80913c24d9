"""Who Am I? on a phone with little room, and the party pile's page when the game starts."""

from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, expect_phase, settle, tap

# What Safari's bars leave of an iPhone.
UPRIGHT, SIDEWAYS = {"width": 390, "height": 664}, {"width": 664, "height": 300}


def assert_in_view(page, *labels):
    settle(page)
    for label in labels:
        expect(page.get_by_text(label, exact=True)).to_be_in_viewport(ratio=1)


def test_the_headband_is_played_sideways_without_scrolling(party, screen_of):
    party.seat_without_phone("Kim")
    party.start("whoami", first_owl=party.player_id("Kim"), seconds=600)
    phone = screen_of(party.host, viewport=SIDEWAYS)
    for button, others in (("Ready", ()), ("Got it", ("Lose a die",)), ("Next round", ())):
        expect(phone.get_by_role("button", name=button)).to_be_visible()
        assert_in_view(phone, button, *others)
        tap(phone, button)


def test_the_piles_page_fits_and_follows_the_start_without_losing_a_card(party, screen_of):
    party.fill(3).start("whoami", party_pile="y")
    for phone, word in zip(party, ("Yeti", "Troll", "Elf"), strict=True):
        phone.post(f"{party.url}/pile", text=word)
    drawing, idle = (screen_of(party[name], viewport=UPRIGHT) for name in ("Ben", "Cy"))
    for page in (drawing, idle):
        tap(page, "Make cards")
    assert_in_view(drawing, "You have added 1 card.", "Add to the pile", "Done")
    expect(drawing.locator(".pad")).to_be_in_viewport(ratio=1)
    drawing.locator("canvas").click()

    party.host.move("begin")
    expect_phase(idle, "asking")
    expect(drawing.get_by_text("The game has started!")).to_be_visible()
    assert_accessible(drawing)
    tap(drawing, "Done")
    expect(drawing.get_by_text("It will be saved with the other cards.")).to_be_attached()
    expect_phase(drawing, "asking")


def test_going_back_from_a_borrowed_pile_page_asks_for_the_phone_first(party, screen_of):
    party.seat_without_phone("Kim")
    party.start("whoami", party_pile="y")
    phone = screen_of(party.host, viewport=UPRIGHT)
    tap(phone, "Make cards")
    phone.get_by_label("A word").fill("Yeti")
    tap(phone, "Done")
    phone.get_by_text("Lend this phone").click()
    tap(phone, "Kim")
    expect(phone.get_by_text("Kim's secret cards")).to_be_visible()
    for _screen in ("the stage", "Ana's cards"):
        with phone.expect_response("**/pile/pass-back"):
            phone.evaluate("history.back()")
        expect(phone.get_by_text("Pass the phone back to Ana")).to_be_visible()
    tap(phone, "Ana has the phone back")
    tap(phone, "Make cards")
    expect(phone.get_by_text("Ana's secret cards")).to_be_visible()
