import pytest

from tests.shared_templates import stop_sharing_templates


@pytest.fixture
def app(app):
    """Some of these tests add globals."""
    stop_sharing_templates(app)
    return app
