import re
from io import BytesIO

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, gather, tap
from tests.browser.whoami_steps import play_whoami
from tests.files.files import saved, swatch

WHITE, BLACK, RED = [255, 255, 255], [34, 34, 34], [224, 45, 45]
SQUARE = [(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8), (0.2, 0.2)]


@pytest.fixture
def page(new_phone):
    """On the page of a new, empty deck."""
    page = new_phone()
    page.goto("/")
    page.get_by_label("Your name").fill("Ana")
    page.locator("[name=then][value=deck]").click()
    name_the_deck(page)
    return page


def name_the_deck(page):
    page.get_by_label("Name of the deck").fill("Ours")
    tap(page, "Make the deck")
    page.wait_for_function("() => window.htmx")


def touch(page, selector, *corners):
    """Drag a finger through points, given as fractions of an element."""
    box = page.locator(selector).bounding_box()
    screen = page.context.new_cdp_session(page)
    # Each corner twice, or the pen would round it off.
    for number, (x, y) in enumerate(corner for corner in corners for _ in range(2)):
        point = {
            "x": box["x"] + x * box["width"] + 3 * (number % 2),
            "y": box["y"] + y * box["height"],
        }
        kind = "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def colour_at(page, x, y):
    script = "(c, [x, y]) => [...c.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)]"
    return page.locator("canvas").evaluate(script, [800 * x, 800 * y])


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def stored_picture(page, word):
    address = page.locator(".tile", has_text=word).locator("img").get_attribute("src")
    script = "async (url) => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]"
    return Image.open(BytesIO(bytes(page.evaluate(script, address))))


def test_a_deck_is_drawn_photographed_imported_and_played(new_phone):
    phones = gather(new_phone, 3)
    ana = phones["Ana"]
    ana.goto("/")
    tap(ana, "Decks")
    tap(ana, "New deck")
    name_the_deck(ana)

    tap(ana, "Draw")
    expect(ana.locator("canvas")).to_be_visible()
    touch(ana, "canvas", *SQUARE)
    ana.get_by_label("Word").fill("Box")
    tap(ana, "Save")

    tap(ana, "Photos")
    sideways = Image.Exif()
    sideways[ExifTags.Base.Orientation] = 6
    photo = saved(Image.new("RGB", (300, 200), "red"), "JPEG", exif=sideways)
    ana.wait_for_load_state()
    ana.get_by_label("Choose photos").set_input_files(file("IMG_2041.jpg", photo))
    tap(ana, "Name the pictures")
    ana.get_by_label("Word").fill("Gran")
    tap(ana, "Done")

    tap(ana, "Import")
    ana.get_by_label("Paste a list").fill("- Giraffe")
    tap(ana, "Preview")
    ana.get_by_label("Add a picture").check()
    tap(ana, "Import 1 card")
    expect(ana.locator(".tile img")).to_have_count(3)
    assert stored_picture(ana, "Gran").size == (200, 300)
    assert stored_picture(ana, "Box").convert("L").getextrema()[0] < 80

    ana.get_by_text("Play with this deck").click()
    tap(ana, "Who Am I?")
    tap(ana, "Deal")
    assert sorted(play_whoami(phones, "Ana")) == ["Box", "Giraffe", "Gran"]


def test_the_pad_undoes_everything_and_loses_nothing(page, console_errors):
    page.set_viewport_size({"width": 390, "height": 500})
    tap(page, "Draw")
    expect(page.locator("canvas")).to_be_visible()
    touch(page, "canvas", (0.5, 0.9), (0.5, 0.1))
    assert (colour_at(page, 0.505, 0.5), page.evaluate("scrollY")) == (BLACK, 0)
    box = page.locator("canvas").bounding_box()
    page.locator("canvas").hover(position={"x": 0.1 * box["width"], "y": 0.3 * box["height"]})
    page.mouse.down()
    for x in (0.2, 0.3, 0.4):
        page.locator("canvas").hover(position={"x": x * box["width"], "y": 0.3 * box["height"]})
    page.mouse.up()
    stroke_end = (0.395, 0.3)
    assert colour_at(page, *stroke_end) == BLACK

    page.set_viewport_size({"width": 844, "height": 390})
    tap(page, "Clear")
    touch(page, "canvas", *SQUARE)
    for choice in ("Red", "Fill"):
        page.get_by_label(choice).check()
    page.locator("canvas").tap()
    assert [colour_at(page, 0.5, 0.5), colour_at(page, 0.02, 0.02)] == [RED, WHITE]
    page.get_by_label("Eraser").check()
    page.locator("canvas").click()

    page.get_by_label("Word").fill("x" * 81)
    tap(page, "Save")
    expect(page.get_by_text("the limit is 80")).to_be_visible()
    assert "422" in console_errors.pop()
    expect(page.locator("canvas")).to_be_visible()
    for colour in (WHITE, RED, WHITE, WHITE):
        assert colour_at(page, 0.505, 0.5) == colour
        tap(page, "Undo")
    assert colour_at(page, 0.505, 0.5) == colour_at(page, *stroke_end) == BLACK

    page.get_by_label("Word").fill("Stick")
    tap(page, "Save and draw another")
    expect(page.get_by_text("Draw the next one")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_words_are_typed_without_waiting_and_edited_in_place(page, console_errors):
    words = page.locator(".tile .word")
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    page.get_by_label("New word").focus()
    page.keyboard.type("Owl\nGran\nHen\ngira")
    page.get_by_role("button", name="this picture: giraffe").click()
    held[0].continue_()
    expect(words).to_have_text(["giraffe", "Hen", "Gran", "Owl"])

    for typed, offers in (("zebr", 1), ("", 0)):
        page.get_by_label("New word").fill(typed)
        expect(page.locator("#suggestions button")).to_have_count(offers)

    page.route(page.url, lambda route: route.abort(), times=1)
    page.keyboard.type("Fox\n")
    expect(page.get_by_text("Not saved: Fox")).to_be_visible()
    console_errors.clear()

    tap(page, "Gran")
    page.get_by_label("Word", exact=True).fill("Granny")
    assert_accessible(page)
    page.keyboard.press("Enter")
    page.get_by_label("Select Granny").check()
    tap(page, "Owl")
    tap(page, "Delete")
    expect(words).to_have_text(["giraffe", "Hen"])
    tap(page, "Undo")
    expect(words).to_have_text(["giraffe", "Hen", "Granny", "Owl"])


def test_a_bad_photo_is_named_and_a_sheet_is_turned_and_cut(page, console_errors):
    tap(page, "Photos")
    expect(page.locator("#sheet")).to_be_visible()
    photos = [file("notes.jpg", b"%PDF-1.7"), file("cat.png", swatch())]
    page.get_by_label("Choose photos").set_input_files(photos)
    rows = page.locator("#progress li")
    expect(rows).to_have_text([re.compile("notes.jpg.*a PDF"), re.compile("cat.png.*Added")])
    assert "422" in console_errors.pop()

    sheet = Image.new("RGB", (400, 200), "red")
    sheet.paste("blue", (200, 0, 400, 200))
    page.get_by_label("Cut a photo into cards").set_input_files(
        file("sheet.heic", saved(sheet, "HEIF"))
    )
    tap(page, "Rotate")
    tap(page, "2 frames")
    touch(page, ".crop-area", (0.98, 0.5), (0.48, 0.5))
    tap(page, "Cut out")
    for word, button in (("Top", "Next"), ("Bottom", "Done")):
        expect(page.get_by_role("button", name=button)).to_be_visible()
        page.get_by_label("Word").fill(word)
        tap(page, button)
    top, bottom = stored_picture(page, "Top"), stored_picture(page, "Bottom")
    assert (top.width, bottom.width) == (pytest.approx(100, abs=8), 200)
    assert top.getpixel((50, 100))[0] > 200 > bottom.getpixel((50, 100))[0]


def test_sheets_print_one_to_a_page_on_either_paper(page):
    deck_list = page.url.rsplit("/", 1)[0]
    for paper, points in (("a4", (595, 842)), ("letter", (612, 792))):
        page.goto(f"{deck_list}/easy/print?paper={paper}")
        pdf = page.pdf(prefer_css_page_size=True)
        sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        assert [tuple(round(float(side)) for side in size) for size in sizes] == [points] * 5
