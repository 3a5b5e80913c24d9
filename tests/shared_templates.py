"""Each test has a new app. Those set up alike share their templates, which are slow to load."""

from jinja2 import BaseLoader
from msgspec.structs import replace

from partynight.web import fragment_cache

ENVIRONMENTS = {}


class SharedLoader(BaseLoader):
    def __init__(self, shared, own_loader):
        self.shared, self.own_loader = shared, own_loader

    def load(self, environment, name, globals=None):
        return self.shared.get_template(name)


def share_templates(app):
    # A template may keep what it has read from the settings.
    key = replace(app.config["SETTINGS"], data_dir="", database_url=None)
    if key not in ENVIRONMENTS:
        ENVIRONMENTS[key] = app.jinja_env.overlay()
    app.jinja_env.loader = SharedLoader(ENVIRONMENTS[key], app.jinja_env.loader)
    # Or a test could be shown what an earlier one drew.
    fragment_cache._cache.clear()


def stop_sharing_templates(app):
    """For a test that adds templates or globals."""
    app.jinja_env.loader = app.jinja_env.loader.own_loader
    app.jinja_env.cache.clear()
