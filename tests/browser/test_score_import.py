"""A spreadsheet comes in, and leaves as a picture."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import start_evening, tap

SHEET = "Date;Game;Ana;熊猫\n03/04/2026;Golf;72;68\n05/04/2026;Golf;80;70,5\nsoon;Golf;1;2\n"
GOLD = (255, 203, 82)


def test_a_sheet_is_previewed_imported_shared_and_undone(new_phone):
    page = new_phone()
    start_evening(page)
    tap(page, "Scores")
    tap(page, "Import scores")
    file = {"name": "golf.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.get_by_label("Your file of past scores").set_input_files(file)
    tap(page, "Preview")
    page.locator("#options[data-htmx-powered]").wait_for()
    page.get_by_label("Order of dates").select_option("dmy")
    expect(page.locator("#skipped")).to_contain_text("Line 4")
    page.get_by_text("Does the lowest score win?").click()
    page.get_by_role("checkbox", name="Golf").check()
    expect(page.locator(".has-won").first).to_contain_text("熊猫")
    tap(page, "Import 2 plays")
    expect(page.locator("#all-time tbody tr").first).to_contain_text("熊猫")

    tap(page, "Share")
    with page.expect_download() as saving:
        tap(page, "Save the picture")
    with Image.open(saving.value.path(), formats=["PNG"]) as picture:
        assert GOLD in {colour for _, colour in picture.convert("RGB").getcolors(2**24)}

    page.go_back()
    tap(page, "Import scores")
    page.locator("#past summary").click()
    tap(page, "Undo golf.csv")
    expect(page.get_by_role("status")).to_have_text("The import was undone.")
