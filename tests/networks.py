"""Made-up network adapters. Their addresses are only ever read, never connected to."""

from contextlib import contextmanager
from unittest.mock import patch

import ifaddr

from partynight.core.address import look_again


@contextmanager
def adapters(**addresses):
    """Gives the addresses by adapter name, as a dictionary that the test may change."""

    def found():
        return [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
        ]

    look_again()
    try:
        with patch.object(ifaddr, "get_adapters", found):
            yield addresses
    finally:
        look_again()
