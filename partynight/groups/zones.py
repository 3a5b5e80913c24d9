from functools import cache
from zoneinfo import available_timezones


@cache
def known_zones() -> tuple[str, ...]:
    """Finding the time zones reads hundreds of files, so it is done once."""
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))
