import pytest

from tests.manage.club import Club


@pytest.fixture
def club(party):
    return Club(party)
