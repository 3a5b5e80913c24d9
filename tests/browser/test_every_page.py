"""Every page in the URL map, for everyone. The games' own tests look at their stages."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.wrappers import Response

from tests.browser.pages import empty_pages_of, forms_without_a_button, lengthen_names, pages_of
from tests.browser.steps import AXE_VIOLATIONS, FINISH_ANIMATIONS, SMALL_TARGETS
from tests.guards.fuzzing import is_long
from tests.phones import Party
from tests.world import World, cookie_of

SCHEMES = ("light", "dark")
SPILLS = """() => {
  const page = document.documentElement;
  const sticksOut = (each) => each.getBoundingClientRect().right > page.clientWidth + 1;
  const all = [...document.body.querySelectorAll(":not(.unseen, .pills *, .scrolls *)")];
  const found = all.filter((each) => each.matches("button, .button, .panel, .tabs a, .tag"))
    .filter((each) => each.scrollWidth > each.clientWidth + 1);
  const isSqueezed = (each) => each.scrollWidth > each.clientWidth + 1 &&
    each.clientWidth < 2 * parseFloat(getComputedStyle(each).fontSize);
  found.push(...[...document.querySelectorAll("main .name")].filter(isSqueezed));
  if (page.scrollWidth > page.clientWidth) found.push(all.find(sticksOut) ?? page);
  return found.map((each) => each.outerHTML.slice(0, 120));
}"""
SEND_EMPTY = """(form) => {
  for (const field of form.querySelectorAll("input[required]")) field.value = "";
  form.submit();
}"""
NARROW = {"width": 320, "height": 568}


@pytest.fixture
def app(make_app):
    return make_app(no_cdn=True)


@pytest.fixture
def served_app(app):
    """With axe as a file, which the browser then compiles only once."""
    axe = Response(AXE_SCRIPT, mimetype="text/javascript", headers={"Cache-Control": "max-age=999"})
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/axe.js": axe})
    return app


class Inspector:
    """Notes every fault, so that one run shows them all."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.phone, self.faults, self.seen = None, [], 0

    def open(self, phone, url, language="en"):
        if phone is not self.phone:
            self.phone = phone
            # A live page would follow its next poll to the home page.
            self.page.goto("about:blank")
            self.page.context.clear_cookies()
            if cookie := cookie_of(phone):
                self.page.context.add_cookies([cookie | {"url": self.server.url}])
        self.page.set_extra_http_headers({"Accept-Language": language})
        status = self.page.goto(url).status
        assert self.page.evaluate("document.documentElement.lang") == language
        return status

    def inspect(self):
        self.page.add_script_tag(url="/axe.js")
        self.seen += 1
        in_turn = SCHEMES[self.seen % 2]
        for scheme in SCHEMES if is_long() else [in_turn]:
            self.page.emulate_media(color_scheme=scheme)
            self._note(f"axe, {scheme}", AXE_VIOLATIONS)
        self.measure()

    def measure(self):
        page, size = self.page, self.page.viewport_size
        page.evaluate("document.querySelectorAll('details:not(.more)').forEach(d => d.open = true)")
        page.set_viewport_size(NARROW)
        self._note("under 44 px", SMALL_TARGETS)
        self._note("spills at 320 px", SPILLS)
        page.set_viewport_size(size)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        self._note("spills at 200% text", SPILLS)

    def _note(self, check, script):
        found = self.page.evaluate(f"(({FINISH_ANIMATIONS})(), ({script})())")
        self.faults += [f"{self.page.url} {check}: {each}" for each in found]


def test_every_page_is_accessible_and_holds_its_shape(new_phone, server, app, console_errors):
    world = World(app)
    lengthen_names(world)
    inspector = Inspector(new_phone(), server)
    group = world.party.group

    for phone, url, source in pages_of(world):
        assert list(forms_without_a_button(source)) == [], url
        assert inspector.open(phone, url) == 200
        inspector.inspect()
        if is_long():
            assert inspector.open(phone, url, "de") == 200
            inspector.measure()
    assert inspector.seen > 50

    founder = Party(app, host="Zoe")
    for url in empty_pages_of(founder):
        assert inspector.open(founder.host, url) == 200
        inspector.inspect()
    assert console_errors == []

    for phone, url, status in (
        (world.stranger, group, 404),
        (world.member, f"{group}/delete", 403),
    ):
        assert inspector.open(phone, url) == status
        inspector.inspect()
    for url in ("/login", f"{group}/seasons/new", f"{group}/plays/new"):
        inspector.open(world.owner, url)
        with inspector.page.expect_navigation() as refused:
            inspector.page.locator("main form").evaluate(SEND_EMPTY)
        assert refused.value.status == 422
        inspector.inspect()
    console_errors.clear()

    assert inspector.faults == [], "\n".join(inspector.faults)
