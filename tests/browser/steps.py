"""What people do with their phones, in the words on the screen."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.phones import NAMES

TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}
FINISH_ANIMATIONS = """() => {
  for (const each of document.getAnimations()) {
    if (each.effect.getComputedTiming().endTime !== Infinity) each.finish();
  }
}"""
AXE_VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap((rule) =>
    rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`));
}"""
# A field's label is part of its target, and a link in a sentence is as small as its words.
SMALL_TARGETS = """() => {
  const isBig = (element) => {
    const { width, height } = element.getBoundingClientRect();
    return Math.min(width, height) >= 43.5;
  };
  const inSentence = (element) =>
    getComputedStyle(element).display === "inline" &&
    [...element.parentNode.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  return [...document.querySelectorAll("a[href], button, input, select, summary, textarea")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => !each.closest(".unseen") && !inSentence(each))
    .filter((each) => ![each, ...(each.labels ?? [])].some(isBig))
    .map((each) => each.outerHTML.slice(0, 160));
}"""
PAGE_SIZE = "[document.documentElement.scrollWidth, document.body.scrollHeight]"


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
        tap(host, "Add them")
        expect(host.locator(".seat-row", has_text=name)).to_be_visible()
    tap(host, "Done")


def settle(page):
    """Skip to the end of whatever is moving. It needs JavaScript, as all the checks below do."""
    page.evaluate(FINISH_ANIMATIONS)


def assert_no_sideways_scroll(page):
    assert page.evaluate(PAGE_SIZE)[0] <= page.viewport_size["width"]


def assert_fits(page):
    """The screen scrolls neither way."""
    width, height = page.evaluate(PAGE_SIZE)
    assert width <= page.viewport_size["width"]
    assert height <= page.viewport_size["height"]


def assert_big_targets(page):
    """Whatever can be tapped is at least 44 px each way."""
    assert page.evaluate(SMALL_TARGETS) == []


def assert_holds_when_cramped(page):
    """Nothing scrolls sideways on a narrow phone, or with text at twice its size."""
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 568})
    assert_no_sideways_scroll(page)
    page.set_viewport_size(size)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert_no_sideways_scroll(page)
    page.evaluate("document.documentElement.style.fontSize = ''")


def assert_accessible(page, schemes=("light",)):
    """axe finds no violation, in each of these colour schemes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for scheme in schemes:
        page.emulate_media(color_scheme=scheme)
        settle(page)
        assert page.evaluate(AXE_VIOLATIONS) == [], scheme
    page.emulate_media(color_scheme="light")
