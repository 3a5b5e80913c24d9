"""What people do with their phones, in the words on the screen."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.phones import NAMES


def tap(page, label):
    button = page.get_by_role("button", name=label, exact=True)
    button.or_(page.get_by_role("link", name=label, exact=True)).first.click()


def expect_phase(page, phase):
    expect(page.locator("[data-phase]")).to_have_attribute("data-phase", phase)


def start_evening(page, name="Ana"):
    """Return the path that the lobby's QR code leads to."""
    page.goto("/")
    page.get_by_label("Your name").fill(name)
    tap(page, "Start a game night")
    return join_path(page)


def join_path(host):
    return "/join/" + host.locator("[data-code]").get_attribute("data-code")


def join(page, path, name):
    page.goto(path)
    page.get_by_label("Your name").fill(name)
    tap(page, "Join")
    page.wait_for_url("**/evenings/*")
    return page


def gather(new_phone, people):
    """Phones by name, all in one lobby. Ana is the host."""
    phones = {name: new_phone() for name in NAMES[:people]}
    path = start_evening(phones["Ana"])
    for name in NAMES[1:people]:
        join(phones[name], path, name)
    expect(phones["Ana"].locator(".chips li")).to_have_count(people)
    return phones


def seat_without_phone(host, *names):
    tap(host, "Table")
    for name in names:
        host.get_by_label("Someone new").fill(name)
        tap(host, "Seat them")
        expect(host.locator(".seat-row", has_text=name)).to_be_visible()
    tap(host, "Done")


def assert_fits(page):
    """The screen scrolls neither way."""
    size = page.evaluate("[document.documentElement.scrollWidth, document.body.scrollHeight]")
    assert size[0] <= page.viewport_size["width"]
    assert size[1] <= page.viewport_size["height"]


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
