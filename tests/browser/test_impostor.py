from playwright.sync_api import expect

from tests.browser.steps import expect_phase, seat_without_phone, start_evening, tap


def test_three_people_play_a_round_with_one_phone(new_phone):
    phone = new_phone()
    start_evening(phone)
    seat_without_phone(phone, "Ben", "Cy")
    tap(phone, "Play Impostor")
    cards, card = {}, phone.locator(".cover .word")
    for name, button in (
        ("Ben", "Pass to Ben"),
        ("Cy", "Cy has the phone"),
        ("Ana", "Ana has the phone"),
    ):
        expect(card).to_have_count(0)
        tap(phone, button)
        phone.locator(".cover summary").hover()
        expect(card).to_be_hidden()
        phone.mouse.down()
        expect(card).to_be_visible()
        cards[name] = card.text_content()
        phone.mouse.up()
        tap(phone, "I have seen my card")
    [impostor] = (name for name, word in cards.items() if word == "You are the Impostor")
    other = next(name for name in cards if name != impostor)

    expect_phase(phone, "clues")
    phone.locator("#menu > summary").click()
    tap(phone, "Go to the vote")
    for name in cards:
        expect(phone.locator("h1")).to_contain_text(f"{name}, who is the Impostor?")
        phone.get_by_role("button", name=other if name == impostor else impostor).click()
    tap(phone, "Count the votes")

    # Picking a card isn't yet the guess, so a slip costs nothing.
    expect(phone.locator(".impostor-lineup summary")).to_have_count(12)
    right = phone.get_by_text(cards[other], exact=True)
    phone.locator(".impostor-lineup summary").filter(has_not=right).first.click()
    phone.locator(".impostor-lineup summary").filter(has=right).click()
    tap(phone, "It's this one!")
    expect(phone.locator("h1")).to_have_text(f"{impostor} was caught, but guessed the card!")
