import ifaddr

from partynight.core.address import local_addresses


def test_the_wifi_comes_before_containers_and_tunnels(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "utun3": "192.168.200.2",
        "en5": "169.254.3.4",
        "wlan0": "10.0.0.7",
    }
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert local_addresses() == ["10.0.0.7", "192.168.200.2", "172.17.0.1"]
