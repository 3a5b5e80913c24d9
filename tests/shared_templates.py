"""Each test has a new app. Those set up alike share their templates, which are slow to load."""

from msgspec.structs import replace

ENVIRONMENTS = {}


def share_templates(app):
    # A template may keep what it has read from the settings.
    key = replace(app.config["SETTINGS"], data_dir="", database_url=None)
    app.extensions["own_templates"] = app.jinja_env
    app.jinja_env = ENVIRONMENTS.setdefault(key, app.jinja_env.overlay())


def stop_sharing_templates(app):
    """For a test that changes which templates there are."""
    app.jinja_env = app.extensions["own_templates"]
