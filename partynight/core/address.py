"""The address at which phones can reach this server."""

from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from time import monotonic
from urllib.parse import urlsplit

import ifaddr
from flask import request

from partynight.core.settings import Settings, settings

EVERY_ADDRESS = ("0.0.0.0", "::", "*")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "bridge")
TUNNELS = ("tun", "tap", "wg", "tailscale", "vpn", "zt")


def reachable_url(path: str) -> str:
    """The laptop's own browser says "localhost", which would send a phone to itself."""
    # Werkzeug drops a host name that it finds invalid, such as "my_laptop.local".
    if not request.host:
        return base_url(settings(), int(request.environ["SERVER_PORT"])) + path
    asked = urlsplit(request.host_url)
    if settings().public_url or _is_loopback(asked.hostname or ""):
        return base_url(settings(), asked.port or 80) + path
    return request.host_url.rstrip("/") + path


def base_url(settings: Settings, port: int) -> str:
    if settings.public_url:
        return settings.public_url.rstrip("/")
    host = settings.host
    if host in EVERY_ADDRESS:
        host = _wifi_address(int(monotonic() // 10))
    return http_url(host, port)


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest home Wi-Fi first. No packet is sent."""
    found = [
        (_unlikeliness(adapter.nice_name.lower(), address), str(address))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (address := IPv4Address(ip.ip)).is_loopback
        and not address.is_link_local
    ]
    return [address for _, address in sorted(found)]


@lru_cache(maxsize=1)
def _wifi_address(ten_second_slot: int) -> str:
    # Every poll asks, and a laptop can join the Wi-Fi after the server has started.
    return next(iter(local_addresses()), "127.0.0.1")


def _unlikeliness(adapter: str, address: IPv4Address) -> tuple[bool, bool, bool]:
    return (
        any(word in adapter for word in VIRTUAL_ADAPTERS + TUNNELS),
        not address.is_private,
        not str(address).startswith("192.168."),
    )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
