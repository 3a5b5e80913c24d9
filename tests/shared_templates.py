"""Each test has a new app. Those set up alike share their templates, which are slow to load."""

from types import MappingProxyType

from msgspec.structs import replace

from partynight.web import fragment_cache

ENVIRONMENTS = {}


def share_templates(app):
    # A template may keep what it has read from the settings.
    key = replace(app.config["SETTINGS"], data_dir="", database_url=None)
    if key not in ENVIRONMENTS:
        ENVIRONMENTS[key] = app.jinja_env.overlay()
        ENVIRONMENTS[key].globals = MappingProxyType(app.jinja_env.globals.copy())
    app.extensions["own_templates"], app.jinja_env = app.jinja_env, ENVIRONMENTS[key]
    # Or a test could be shown what an earlier one drew.
    fragment_cache._cache.clear()


def stop_sharing_templates(app):
    """For a test that adds templates or globals."""
    app.jinja_env = app.extensions["own_templates"]
