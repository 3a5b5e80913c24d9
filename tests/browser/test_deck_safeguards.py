"""What the deck maker's scripts do to keep work from being lost, and its buttons in view."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, assert_no_sideways_scroll, tap
from tests.browser.test_decks import SQUARE, file, name_the_deck, stored_picture, touch
from tests.files.files import swatch

# True if all of it is on the screen, and nothing lies over it.
IS_IN_VIEW = """(element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) =>
    element.contains(document.elementFromPoint((left + right) / 2, y)));
}"""

LINES_OF_WORDS = """(words) => words.map((word) => {
  const range = document.createRange();
  range.selectNodeContents(word);
  return range.getClientRects().length;
})"""


@pytest.fixture
def page(new_phone):
    """On the page of a new, empty deck, with as much room as a phone's browser leaves."""
    page = new_phone(viewport={"width": 390, "height": 664})
    page.goto("/")
    page.get_by_label("Your name").fill("Ana")
    page.locator("[name=then][value=deck]").click()
    name_the_deck(page)
    return page


def wait_until_in_view(page, selector):
    page.wait_for_function(
        f"(selector) => [...document.querySelectorAll(selector)].every({IS_IN_VIEW})", arg=selector
    )
    assert page.locator(selector).count() > 0


def open_own_page(page, word):
    page.wait_for_function("() => window.htmx")
    tap(page, word)
    tap(page, "Change the picture")
    page.wait_for_url("**/cards/*")


def scribble(page):
    page.get_by_text("Draw a new picture").click()
    wait_until_in_view(page, "canvas, .pad input, .primary")
    touch(page, "canvas", *SQUARE)


def test_a_card_gets_the_picture_that_was_chosen_last_and_keeps_what_was_typed(page):
    deck = page.url
    tap(page, "Photos")
    page.wait_for_load_state()
    page.get_by_label("Choose photos").set_input_files(file("Gran.png", swatch()))
    expect(page.get_by_text("Added")).to_be_visible()
    page.goto(deck)
    open_own_page(page, "Gran")
    scribble(page)

    page.goto(deck)
    page.wait_for_function("() => window.htmx")
    tap(page, "Gran")
    expect(page.locator(".in-place")).to_be_visible()
    wait_until_in_view(page, ".in-place button")
    page.get_by_label("Word", exact=True).fill("Granny")
    page.get_by_label("Drawn by").fill("Cy")
    tap(page, "Change the picture")
    expect(page.get_by_text("Your drawing is saved only")).to_be_visible()
    tap(page, "Save")
    expect(page.locator(".tile")).to_contain_text("by Cy")
    assert stored_picture(page, "Granny").size == (12, 8)

    open_own_page(page, "Granny")
    scribble(page)
    page.get_by_label("Use a photo").set_input_files(file("new.png", swatch("blue")))
    tap(page, "Save")
    red, _, blue = stored_picture(page, "Granny").getpixel((1, 1))[:3]
    assert blue > 200 > red

    open_own_page(page, "Granny")
    page.get_by_label("Use a photo").set_input_files(file("old.png", swatch()))
    scribble(page)
    tap(page, "Save")
    drawing = stored_picture(page, "Granny")
    assert drawing.width == drawing.height


def test_the_pad_its_tools_and_save_are_in_view_together(page):
    page.get_by_label("New word").fill("Box")
    tap(page, "Draw")
    expect(page.get_by_label("Word")).to_have_value("Box")
    for width, height, least in ((390, 664, 300), (320, 568, 180), (844, 340, 300)):
        page.set_viewport_size({"width": width, "height": height})
        wait_until_in_view(page, "canvas, main input:not([type=hidden]), main button")
        assert page.locator("canvas").bounding_box()["width"] >= least
        assert_no_sideways_scroll(page)


def test_long_words_stay_whole_on_tiles_and_on_paper(page):
    page.get_by_label("New word").focus()
    page.keyboard.type("Hippopotamus\nSchlittschuhlaufen\n")
    words = page.locator(".card .word")
    expect(words).to_have_count(2)
    assert words.evaluate_all(LINES_OF_WORDS) == [1, 1]
    page.goto(f"{page.url}/print")
    page.emulate_media(media="print")
    assert words.evaluate_all(LINES_OF_WORDS) == [1, 1]


def test_a_selection_spans_pages_and_keeps_its_exceptions(page):
    tap(page, "Import")
    page.get_by_label("Paste a list").fill("\n".join(f"Word {number}" for number in range(149)))
    tap(page, "Preview")
    tap(page, "Import 149 cards")
    page.get_by_label("Select all 149 cards").check()
    page.wait_for_function("() => window.htmx")
    page.get_by_label("Select Word 3", exact=True).uncheck()
    page.get_by_label("New word").fill("Late")
    tap(page, "Add")
    expect(page.get_by_label("Select Late")).not_to_be_checked()
    tap(page, "Next")
    expect(page.get_by_label("Select Word 51")).to_be_checked()
    page.get_by_label("Select Word 50").uncheck()
    expect(page.get_by_text("Selected cards: 147")).to_be_visible()
    tap(page, "Delete")
    expect(page.locator(".tile .word")).to_have_text(["Late", "Word 3", "Word 50"])


def test_leaving_photos_behind_asks_first_or_is_told_afterwards(page):
    deck = page.url
    tap(page, "Photos")
    page.wait_for_load_state()
    chooser = page.get_by_label("Choose photos")
    chooser.set_input_files([file("one.png", swatch()), file("again.png", swatch())])
    outcomes = [re.compile("one.png.*Added"), re.compile("again.png.*has this photo already")]
    expect(page.locator("#progress li")).to_have_text(outcomes)

    page.route("**/photos/*", lambda route: None)
    late = [file("two.png", swatch("blue")), file("three.png", swatch("green"))]
    chooser.set_input_files(late)
    questions = []
    page.once("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    tap(page, "Scores")
    assert (questions, page.url) == (["confirm"], f"{deck}/photos")

    page = page.context.new_page()
    page.context.pages[0].close()
    page.goto(deck)
    unsent = page.locator("#unsent-photos li p")
    expect(unsent).to_have_text(["two.png, three.png"])
    assert_accessible(page, ("light", "dark"))
    tap(page, "Add them to Ours")
    page.wait_for_url("**/photos")
    page.get_by_label("Choose photos").set_input_files(late[1])
    expect(page.get_by_text("Added")).to_be_visible()
    page.goto(deck)
    expect(unsent).to_have_text(["two.png"])
    tap(page, "Dismiss")
    page.reload()
    expect(unsent).to_have_count(0)


def test_deleting_a_card_keeps_what_is_typed_in_another(page):
    page.wait_for_function("() => window.htmx")
    for word in ("Owl", "Fox", "Hen"):
        page.get_by_label("New word").fill(word)
        page.keyboard.press("Enter")
        expect(page.get_by_label(f"Select {word}")).to_be_attached()
    page.get_by_role("link", name="Hen").click()
    typed = page.get_by_label("Word", exact=True)
    typed.fill("Henrietta")
    page.get_by_role("link", name="Owl").click()
    page.locator(".in-place:has([name=text][value=Owl])").get_by_text("Delete").click()
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    expect(page.get_by_label("Select all 2 cards")).to_be_visible()
    expect(typed).to_have_value("Henrietta")
    expect(page.locator("#cards > li")).to_have_count(2)
