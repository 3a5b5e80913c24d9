"""The app in this process, so that a test can set its clock and play most phones over HTTP."""

from threading import Thread
from types import SimpleNamespace

import pytest
from werkzeug.serving import make_server

from tests.servers import HOST_NAME


@pytest.fixture
def app(make_app):
    return make_app(no_cdn=True, hold=2)


@pytest.fixture
def server(app):
    running = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=running.serve_forever, args=(0.05,)).start()
    yield SimpleNamespace(url=f"http://{HOST_NAME}:{running.port}")
    running.shutdown()
    running.server_close()


@pytest.fixture
def screen_of(new_phone, server, app):
    """Open in Chromium the evening of a phone that has so far played over HTTP."""

    def screen_of(phone, page=None, **options):
        page = page or new_phone(**options)
        name = app.config["SESSION_COOKIE_NAME"]
        cookie = {"name": name, "value": phone.client.get_cookie(name).value, "url": server.url}
        page.context.add_cookies([cookie])
        page.goto(phone.evening)
        return page

    return screen_of
