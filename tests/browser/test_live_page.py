"""How the page gets htmx, and how it manages without."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from partynight.web.assets import HTMX, STATIC
from tests.browser.steps import expect_phase, gather, join, start_evening, tap
from tests.servers import Server


class StandInCdn(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.mood == "silent":
            return self.server.over.wait()
        body = (STATIC / HTMX).read_bytes() + (b";0" if self.server.mood == "tampered" else b"")
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        return self.wfile.write(body)

    def log_message(self, *details):
        pass


@pytest.fixture
def cdn():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandInCdn) as cdn:
        cdn.mood, cdn.over = "working", threading.Event()
        cdn.url = f"http://127.0.0.1:{cdn.server_port}/htmx.js"
        threading.Thread(target=cdn.serve_forever).start()
        yield cdn
        cdn.over.set()
        cdn.shutdown()


@pytest.fixture
def server(data_dir, cdn, monkeypatch):
    monkeypatch.setenv("PARTYNIGHT_CDN_URL", cdn.url)
    with Server(data_dir, "--no-browser") as running:
        yield running


def htmx_sources(page):
    return page.locator("script[src*=htmx]:not([data-bundled])").evaluate_all(
        "scripts => scripts.map((script) => script.src)"
    )


def test_htmx_comes_from_the_cdn(new_phone, cdn):
    host = new_phone()
    # A stopped clock keeps a slow machine from running out of patience with the CDN.
    host.clock.install(time=0)
    host.clock.pause_at(60)
    start_evening(host)
    expect(host.locator("script[integrity]")).to_have_count(1)
    assert htmx_sources(host) == [cdn.url]
    host.clock.resume()
    expect(host.locator("#stage")).to_have_attribute("data-htmx-powered", "true")


@pytest.mark.parametrize("mood", ["silent", "tampered"])
def test_the_bundled_copy_stands_in_for_a_failing_cdn(new_phone, cdn, console_errors, mood):
    cdn.mood = mood
    host = new_phone()
    host.goto("/")
    host.get_by_label("Your name").fill("Ana")
    host.get_by_label("Your name").press("Enter")
    guest = new_phone(java_script_enabled=False)
    join(guest, "/join/" + host.locator("[data-code]").inner_text(), "Ben")
    expect(host.locator(".chips .name")).to_have_text(["Ana", "Ben"])
    [source] = htmx_sources(host)
    assert "/static/vendor/" in source
    assert all("integrity" in error for error in console_errors)
    console_errors.clear()


def test_phones_without_javascript_or_without_htmx_still_play(new_phone):
    host, old_phone = new_phone(java_script_enabled=False), new_phone()
    old_phone.add_init_script("sessionStorage.setItem('cdn-failed', 'yes')")
    old_phone.route("**/htmx.min.js*", lambda route: route.fulfill(body=""))
    join(old_phone, start_evening(host), "Ben")
    host.goto(host.url + "/games/whoami")
    host.get_by_label("Who guesses first (the wise owl)").select_option(label="Ana")
    tap(host, "Deal")
    expect_phase(old_phone, "asking")
    tap(old_phone, "Got it")
    expect_phase(host, "reveal")


def test_a_lost_server_shows_a_banner_until_it_is_back(new_phone, server, console_errors):
    ana, ben = gather(new_phone, 2).values()
    expect(ben.locator("#stage")).to_have_attribute("data-htmx-powered", "true")
    server.kill()
    expect(ana.get_by_text("Reconnecting…")).to_be_visible()
    tap(ben, "Sit out the next game")
    expect(ben.locator("#notices")).to_contain_text("may not have worked")
    server.start()
    tap(ben, "Sit out the next game")
    expect(ana.get_by_text("Watching")).to_be_visible()
    expect(ana.get_by_text("Reconnecting…")).to_be_hidden()
    console_errors.clear()


def test_a_proxys_error_page_is_taken_for_a_lost_server(new_phone, console_errors):
    ben = gather(new_phone, 2)["Ben"]
    expect(ben.locator("#stage")).to_have_attribute("data-htmx-powered", "true")
    ben.route("**/evenings/**", lambda route: route.fulfill(status=404, body="No such tunnel"))
    tap(ben, "Sit out the next game")
    expect(ben.locator("#notices")).to_contain_text("may not have worked")
    expect(ben.get_by_text("Reconnecting…")).to_be_visible()
    banner, notice = (ben.locator(each).bounding_box() for each in ("#offline", ".notice"))
    assert banner["y"] + banner["height"] <= notice["y"]
    expect(ben.get_by_text("No such tunnel")).to_have_count(0)
    expect_phase(ben, "lobby")
    console_errors.clear()
