"""The app in this process, so that a test can set its clock and play most phones over HTTP."""

import pytest


@pytest.fixture
def app(make_app):
    return make_app(no_cdn=True, hold=2)


@pytest.fixture
def served_app(app):
    return app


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
