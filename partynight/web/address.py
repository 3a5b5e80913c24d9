"""The address at which phones can reach this server."""

import re
import socket
from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from flask import current_app, request

from partynight.settings import Settings, settings

EVERY_ADDRESS = ("0.0.0.0", "::", "*")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "bridge")
TUNNELS = ("tun", "tap", "wg", "wireguard", "tailscale", "vpn", "zt", "zerotier")
WIRELESS = ("wi-fi", "wl")
HOME_DOMAINS = (".localhost", ".local", ".lan", ".home.arpa")


class LocalAddress(NamedTuple):
    ip: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        """It belongs to a VPN, a container or a virtual machine, going by the adapter's name."""
        return any(word in self.adapter.lower() for word in VIRTUAL_ADAPTERS + TUNNELS)


def reachable_url(path: str) -> str:
    """The laptop's own browser says "localhost", which would send a phone to itself."""
    if chosen := chosen_address():
        return http_url(chosen, own_port()) + path
    host, setup = request.host, settings()
    # Werkzeug drops a host name that it finds invalid, such as "my_laptop.local".
    is_local, port = _read_host(host) if host else (True, own_port())
    if is_local or setup.public_url:
        return base_url(setup, port) + path
    return f"{request.scheme}://{host}{path}"


def base_url(settings: Settings, port: int) -> str:
    if settings.public_url:
        return settings.public_url.rstrip("/")
    host = settings.host
    if host in EVERY_ADDRESS:
        host = next((address.ip for address in local_addresses()), "127.0.0.1")
    return http_url(host, port)


def http_url(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def own_host(settings: Settings) -> str:
    """Where this computer itself finds the server."""
    return "127.0.0.1" if settings.host in EVERY_ADDRESS else settings.host


def own_port() -> int:
    return int(request.environ["SERVER_PORT"])


def choose_address(ip: str | None) -> None:
    """It lasts until the server stops: next time, the laptop may be in another house."""
    current_app.extensions["chosen_address"] = ip


def chosen_address() -> str | None:
    """The host's choice, for as long as the machine has that address."""
    chosen: str | None = current_app.extensions.get("chosen_address")
    return chosen if chosen and any(chosen == each.ip for each in local_addresses()) else None


def addresses_on_offer(settings: Settings) -> tuple[LocalAddress, ...]:
    """There is a choice only if the server listens on them all, and nothing stands in front."""
    if settings.public_url or settings.proxies or settings.host not in EVERY_ADDRESS:
        return ()
    return local_addresses()


def is_served_nearby() -> bool:
    """Whether this visitor shares a network with the server. No other may learn its addresses."""
    if settings().public_url or settings().proxies:
        return False
    # The name tells of a proxy that nobody declared, whose visitors all seem to be local.
    asked = re.sub(r":\d+$", "", request.headers.get("Host", "")).strip("[]").lower()
    return _is_private(request.remote_addr or "") and _is_private(asked)


def is_own_browser() -> bool:
    """Whether this visitor sits at the computer that serves."""
    return is_served_nearby() and is_loopback(request.remote_addr or "")


def local_addresses() -> tuple[LocalAddress, ...]:
    """This machine's IPv4 addresses, the likeliest home Wi-Fi first. No packet is sent."""
    # Every poll asks, and a laptop can join the Wi-Fi after the server has started.
    return _addresses_during(int(monotonic() // 10))


def forget_addresses() -> None:
    _addresses_during.cache_clear()


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@lru_cache(maxsize=64)
def _read_host(host: str) -> tuple[bool, int]:
    """Whether it is loopback, and its port. Every poll asks."""
    asked = urlsplit(f"//{host}")
    return is_loopback(asked.hostname or ""), asked.port or 80


@lru_cache(maxsize=1)
def _addresses_during(ten_second_slot: int) -> tuple[LocalAddress, ...]:
    # On Windows, an unplugged adapter keeps its last address.
    down = {adapter for adapter, state in psutil.net_if_stats().items() if not state.isup}
    found = (
        LocalAddress(each.address, adapter)
        for adapter, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if adapter not in down
        and each.family == socket.AF_INET
        and not (address := IPv4Address(each.address)).is_loopback
        and not address.is_link_local
    )
    return tuple(sorted(found, key=_unlikeliness))


def _unlikeliness(address: LocalAddress) -> tuple[bool, bool, bool, bool, str]:
    return (
        address.is_virtual,
        not IPv4Address(address.ip).is_private,
        # Windows calls a virtual machine's adapter "Ethernet 2", as it would a real one.
        not address.adapter.lower().startswith(WIRELESS),
        not address.ip.startswith("192.168."),
        address.ip,
    )


def _is_private(host: str) -> bool:
    try:
        # A server on "::" sees an IPv4 visitor in this form.
        return not ip_address(host.removeprefix("::ffff:")).is_global
    except ValueError:
        return bool(host) and ("." not in host or host.endswith(HOME_DOMAINS))
