from playwright.sync_api import expect

from tests.browser.steps import (
    assert_fits,
    expect_phase,
    seat_without_phone,
    start_evening,
    tap,
)


def draw_a_line(page):
    canvas = page.locator("canvas")
    canvas.hover(position={"x": 40, "y": 40})
    page.mouse.down()
    for x, y in ((120, 200), (200, 60), (280, 200)):
        canvas.hover(position={"x": x, "y": y})
    page.mouse.up()


def peek(page):
    """Hold the cover, and return the name on the card under it."""
    name = page.locator(".cover .role-name")
    page.get_by_text("Hold to see your card").hover()
    expect(name).to_be_hidden()
    page.mouse.down()
    expect(name).to_be_visible()
    page.mouse.up()
    expect(name).to_be_hidden()
    return name.text_content()


def test_set_with_a_drawn_role_is_built_and_dealt_on_one_phone(new_phone):
    phone = new_phone()
    start_evening(phone)
    seat_without_phone(phone, "Ben", "Cy")
    for label in ("Scores", "Roles", "Build a set"):
        tap(phone, label)
    phone.get_by_label("Name of the set").fill("Murder at dinner")
    tap(phone, "Save, and invent a role")
    phone.get_by_label("Name", exact=True).fill("Butler")
    draw_a_line(phone)
    tap(phone, "Save")

    for label in ("More: Butler", "Fewer: Werewolf", "Fewer: Werewolf"):
        tap(phone, label)
    expect(phone.locator(".verdict-box")).to_contain_text("This set is for Deal only.")
    for label in ("Save", "Deal only", "Deal"):
        tap(phone, label)

    holders = {}
    for name in ("Ana", "Ben", "Cy"):
        tap(phone, f"Pass to {name}")
        holders[peek(phone)] = name
        assert_fits(phone)
        tap(phone, "I have seen my card")
        if name != "Ana":
            tap(phone, "Ana has it again")
    assert holders.keys() == {"Butler", "Mystic", "Villager"}

    expect(phone.locator("h1")).to_have_text("Keep it secret, and play")
    phone.get_by_text("End the game").click()
    tap(phone, "Turn the cards up")
    tap(phone, f"{holders['Butler']} won")
    tap(phone, "Record 1 winner")
    expect_phase(phone, "finished")
    expect(phone.locator("h1")).to_have_text(f"{holders['Butler']} wins!")
    expect(phone.locator(".is-winner .role-art")).to_have_js_property("naturalWidth", 320)
