"""Repeated tests run briefly, or in full for --hypothesis-profile=long."""

from hypothesis import settings

settings.register_profile("long")


def is_long():
    return settings.get_current_profile_name() == "long"


def repeats(usual, *, long):
    return long if is_long() else usual
