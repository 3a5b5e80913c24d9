"""A club tidies its records, with no JavaScript and by keyboard alone."""

from playwright.sync_api import expect

from tests.phones import Party
from tests.world import cookie_of

SHEET = b"Date,Game,Ana,Rob\n2026-01-02,Azul,40,52\n2026-01-09,Azul,61,58\n"
MOST_TABS = 40


def tab_to(page, role, name):
    target = page.get_by_role(role, name=name).first
    target.wait_for()
    for _ in range(MOST_TABS):
        if target.and_(page.locator(":focus-visible")).count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def enter(page, role, name):
    tab_to(page, role, name)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_spreadsheet_is_imported_and_two_names_become_one(new_phone, server, app):
    party = Party(app)
    party.join("Robert")
    page = new_phone(java_script_enabled=False, is_mobile=False, has_touch=False)
    page.context.add_cookies([cookie_of(party.host) | {"url": server.url}])
    page.goto(f"{party.group}/scores")

    enter(page, "link", "Import your spreadsheet")
    tab_to(page, "button", "Your file of past scores")
    sheet = {"name": "club.csv", "mimeType": "text/csv", "buffer": SHEET}
    page.locator(":focus").set_input_files(sheet)
    enter(page, "button", "Preview")
    expect(page.locator("#names")).to_contain_text("Is Rob the same person as Robert?")
    enter(page, "button", "Import 2 plays")

    enter(page, "link", "People")
    enter(page, "link", "Here under two names?")
    enter(page, "link", "Rob = Robert")
    tab_to(page, "radio", "Rob 2 plays")
    page.keyboard.press("ArrowRight")
    enter(page, "button", "Merge")
    enter(page, "link", "Scores")
    expect(page.locator("#all-time tbody tr")).to_contain_text(["Ana", "Robert"])
    expect(page.locator("#all-time .points")).to_have_text(["10", "10"])
