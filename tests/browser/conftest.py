import os
import shutil
from threading import Thread
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from partynight.common.clock import wall_clock
from tests.servers import HOST_NAME

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Every other name fails to resolve, so no test can reach the real CDN.
RESOLVER = f"MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SWITCHES = [
    f"--host-resolver-rules={RESOLVER}",
    "--disable-quic",
    "--disable-gpu",
    # No page lives long enough to repay V8's optimising of axe and of Playwright's scripts.
    "--js-flags=--no-maglev --no-turbofan",
]
# Some buttons pause for 1.4 seconds. The policy refuses a <style>, but not a sheet made like this.
SHORTEN_PAUSES = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".rests { animation-delay: 1ms !important }");
  document.adoptedStyleSheets.push(sheet);
}"""
# Every new button rests for half a second, which a test would otherwise wait out at each tap.
SKIP_RESTS = """{
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, options) {
    return animate.call(this, frames, options.id === "rest" ? 0 : options);
  };
}"""

expect.set_options(timeout=20_000)


def find_chromium():
    # The headless shell draws no window around each phone, and so takes half the time.
    preferred = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (preferred, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def chromium():
    path = find_chromium()
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium on the PATH, or its path in CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=SWITCHES)
        yield browser
        browser.close()


@pytest.fixture
def served_app(make_app):
    return make_app(clock=wall_clock, no_cdn=True, hold=20)


@pytest.fixture
def server(served_app, data_dir):
    """In this process, which saves each test a start. One that kills its server makes its own."""
    running = make_server("127.0.0.1", 0, served_app, threaded=True)
    Thread(target=running.serve_forever, args=(0.05,)).start()
    url = f"http://{HOST_NAME}:{running.port}"
    yield SimpleNamespace(url=url, port=running.port, data_dir=data_dir)
    served_app.extensions["wakeups"].close()
    running.shutdown()
    running.server_close()


@pytest.fixture
def console_errors():
    """Fails the test if any are left. One that expects some checks them and clears the list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_phone(chromium, server, console_errors):
    """Each call gives a page in a context of its own, as a separate phone would be."""
    contexts = []

    def new(full_rests=False, **options):
        # Without a graphics card, eight phones' animations take longer than all the rest.
        usual = {**PHONE, "base_url": server.url, "reduced_motion": "reduce"}
        contexts.append(chromium.new_context(**usual | options))
        page = contexts[-1].new_page()
        if not full_rests:
            page.add_init_script(SHORTEN_PAUSES + SKIP_RESTS)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and console_errors.append(line.text))
        return page

    yield new
    for context in contexts:
        context.close()
