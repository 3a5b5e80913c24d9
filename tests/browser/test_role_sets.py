import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    assert_fits,
    expect_phase,
    seat_without_phone,
    start_evening,
    tap,
)
from tests.browser.test_deck_safeguards import scribble
from tests.browser.test_decks import file
from tests.files.files import swatch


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
    scribble(phone)
    tap(phone, "Save")

    for label in ("More: Butler", "Fewer: Werewolf", "Fewer: Werewolf"):
        tap(phone, label)
    expect(phone.locator(".verdict-box")).to_contain_text("This set is for Deal only.")
    for label in ("Save", "Deal only", "Deal"):
        tap(phone, label)

    holders = {}
    for name in ("Ben", "Cy", "Ana"):
        tap(phone, f"Pass to {name}")
        holders[peek(phone)] = name
        assert_fits(phone)
    tap(phone, "I have seen my card")
    assert holders.keys() == {"Butler", "Mystic", "Villager"}

    expect(phone.locator("h1")).to_have_text("Keep it secret, and play")
    phone.get_by_text("End the game").click()
    tap(phone, "Reveal the cards")
    tap(phone, f"{holders['Butler']} won")
    tap(phone, "Record 1 winner")
    expect_phase(phone, "finished")
    expect(phone.locator("h1")).to_have_text(f"{holders['Butler']} wins!")
    expect(phone.locator(".is-winner .role-art")).to_have_js_property("naturalWidth", 320)


@pytest.fixture
def roles_tab(new_phone):
    page = new_phone(viewport={"width": 390, "height": 664})
    start_evening(page)
    for label in ("Scores", "Roles"):
        tap(page, label)
    return page


def test_a_role_gets_the_picture_chosen_last_and_never_an_old_scribble(roles_tab):
    page = roles_tab
    tap(page, "Invent a role")
    page.get_by_label("Name", exact=True).fill("Baker")
    page.get_by_label("Choose a picture").set_input_files(file("photo.png", swatch()))
    address, picture = page.url, page.locator(".card-on-show .role-art")

    def save_and_reopen():
        tap(page, "Save")
        page.wait_for_url("**/role-sets*")
        page.goto(address)

    save_and_reopen()
    photo = picture.get_attribute("src")
    scribble(page)
    page.goto(address)
    page.get_by_label("Name", exact=True).fill("Miller")
    save_and_reopen()
    expect(page.locator("h1")).to_have_text("Miller")
    assert picture.get_attribute("src") == photo

    page.get_by_label("Choose a picture").set_input_files(file("other.png", swatch("blue")))
    scribble(page)
    assert page.locator("canvas").bounding_box()["width"] >= 300
    save_and_reopen()
    expect(picture).to_have_js_property("naturalWidth", 800)


def test_a_role_is_told_in_words_while_it_is_invented(roles_tab):
    page, words = roles_tab, roles_tab.locator("#role-summary")
    tap(page, "Invent a role")
    for what in ("convert", "protect"):
        page.get_by_label("Add an ability").select_option(what)
        page.locator("#add-ability").click()
        expect(page.locator(f"#{what}-title")).to_be_visible()
    expect(words).to_contain_text("Only a role that hunts")
    page.get_by_label("Remove: Make the victim a Werewolf").click()
    expect(words).not_to_contain_text("Only a role that hunts")
    page.get_by_label("How often").select_option("2")
    expect(words).to_contain_text("protects a player from the pack. May pick themselves. 2 uses")


def test_the_builders_roles_narrow_as_one_types(roles_tab):
    page = roles_tab
    tap(page, "Build a set")
    page.get_by_label("Difficulty").select_option("medium")
    page.get_by_label("Search the roles").fill("Vóte first")
    page.keyboard.press("Enter")
    expect(page.locator(".role-list strong:visible")).to_have_text(["Fool", "Angel"])


@pytest.mark.parametrize(
    ("first", "another"),
    [("Invent a role", "Invent another role"), ("Build a set", "Build another set")],
)
def test_going_back_says_that_it_is_saved_and_leads_to_a_second(roles_tab, first, another):
    page, notice = roles_tab, roles_tab.get_by_text("Saving this form again changes it.")
    for label, name in ((first, "Innkeeper"), (another, "Baker")):
        tap(page, label)
        expect(page.locator("[name=name]")).to_have_value("")
        expect(notice).to_be_hidden()
        page.locator("[name=name]").fill(name)
        address = page.url
        tap(page, "Save")
        page.wait_for_url(lambda url, form=address: url != form)
        page.go_back()
        expect(notice).to_be_in_viewport()
    tap(page, "Roles")
    for name in ("Innkeeper", "Baker"):
        expect(page.get_by_role("link", name=name)).to_be_visible()
