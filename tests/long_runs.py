"""Repeated tests run briefly, or in full for --hypothesis-profile=long."""

import pytest
from hypothesis import settings

settings.register_profile("long")


def is_long():
    return settings.get_current_profile_name() == "long"


def with_long(values, *long):
    """Parameters, of which these wait for the long run. So a new game is always tried."""
    assert {*long} <= {*values}
    return [pytest.param(each, marks=pytest.mark.long) if each in long else each for each in values]


def repeats(usual, *, long):
    return long if is_long() else usual
