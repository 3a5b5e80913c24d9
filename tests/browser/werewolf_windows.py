"""Chromium's view of a game that the test plays over HTTP, on a clock that the test advances."""

from contextlib import contextmanager
from threading import Thread

from werkzeug.serving import make_server

from tests.browser.conftest import PHONE
from tests.servers import HOST_NAME


class Window:
    def __init__(self, page, url, cookie_name):
        self.page, self.url, self.cookie_name = page, url, cookie_name

    def show(self, phone, path=None):
        cookie = phone.client.get_cookie(self.cookie_name).value
        self.page.context.add_cookies(
            [{"name": self.cookie_name, "value": cookie, "url": self.url}]
        )
        self.page.goto(self.url + (path or phone.evening))
        self.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        return self.page


@contextmanager
def window_on(app, chromium, **options):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever).start()
    context = chromium.new_context(**{**PHONE, "reduced_motion": "reduce", **options})
    try:
        url = f"http://{HOST_NAME}:{server.port}"
        yield Window(context.new_page(), url, app.config["SESSION_COOKIE_NAME"])
    finally:
        context.close()
        server.shutdown()
        server.server_close()
