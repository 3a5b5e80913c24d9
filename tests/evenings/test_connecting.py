import pytest

from partynight.realtime.revisions import revision_of
from tests.networks import adapters
from tests.phones import Party

WIFI, CABLE, VPN = "192.168.1.5", "10.0.0.7", "10.8.0.2"


@pytest.fixture(autouse=True)
def plugged_in():
    with adapters(lo="127.0.0.1", tun0=VPN, eth0=CABLE, wlan0=WIFI) as addresses:
        yield addresses


def help_page(party):
    return party.host.get(f"{party.url}/connect")


def choose(party, address):
    return party.host.tap("Use this address", on=f"{party.url}/connect", address=address)


def shown(page):
    return page.select_one(".invite .address, .tv-ticket .address").text


def test_the_host_sees_each_address_with_its_adapter_and_the_usual_causes(party):
    page = help_page(party)
    assert [" ".join(label.text.split()) for label in page.select(".tick")] == [
        "Let partynight choose",
        f"{WIFI} wlan0",
        f"{CABLE} eth0",
        f"{VPN} tun0: probably a VPN or a virtual machine",
    ]
    assert [cause.text for cause in page.select("#causes strong")] == [
        "Guest Wi-Fi.",
        "Mobile data.",
        "A VPN.",
        "A firewall.",
        "https instead of http.",
    ]
    assert not page.select("#diagnosis")


def test_a_choice_changes_the_lobby_the_tv_and_use_my_phone(party, stranger):
    ben = party.join("Ben")
    before = ben.stage()
    assert shown(before) == f"{WIFI}/join"
    assert choose(party, CABLE).select_one("[checked]")["value"] == CABLE
    assert shown(ben.stage(seen=before.token)) == f"{CABLE}/join"
    assert shown(stranger.get(party.tv_url)) == f"{CABLE}/join"
    assert CABLE in party.host.tap("Use my phone").select_one("#phone-link").text
    choose(party, "")
    assert shown(ben.stage()) == f"{WIFI}/join"


def test_a_choice_wakes_the_polls_of_every_open_evening(app, party):
    groups = [each.group.removeprefix("/groups/") for each in (party, Party(app, host="Oz"))]
    with app.app_context():
        before = list(map(revision_of, groups))
    choose(party, CABLE)
    with app.app_context():
        assert all(revision_of(group) > was for group, was in zip(groups, before, strict=True))


def test_the_codes_fall_back_when_the_chosen_address_vanishes(party, plugged_in):
    choose(party, CABLE)
    del plugged_in["eth0"]
    assert help_page(party).select_one("[checked]")["value"] == ""
    assert shown(party.host.get(party.url)) == f"{WIFI}/join"


def test_only_an_address_on_offer_can_be_chosen(party):
    choose(party, CABLE)
    for address in ("evil.example", "10.0.0.8", "127.0.0.1"):
        refused = party.host.post(f"{party.url}/connect", address=address)
        assert "no longer has that address" in refused.words
    assert shown(party.host.stage()) == f"{CABLE}/join"


def test_the_page_and_the_choice_are_the_hosts(party, outsider):
    for phone, status in ((party.join("Ben"), 403), (outsider, 404)):
        assert phone.get(f"{party.url}/connect").status == status
        assert phone.post(f"{party.url}/connect", address=CABLE).status == status
    assert shown(party.host.stage()) == f"{WIFI}/join"


@pytest.mark.parametrize("hosted", [{"public_url": "http://localhost"}, {"proxies": 1}])
def test_a_hosted_server_offers_no_choice_and_hides_its_other_addresses(make_app, hosted):
    party = Party(make_app(**hosted))
    page = help_page(party)
    assert page.status == 200
    assert not page.form("Use this address")
    assert not any(word in str(page) for word in (CABLE, VPN, "eth0", "wlan0", "firewall"))
    assert "nothing to choose" in party.host.post(f"{party.url}/connect", address=CABLE).words


def test_listening_on_loopback_is_named_as_the_cause(make_app):
    page = help_page(Party(make_app(host="127.0.0.1")))
    assert "this computer only" in page.select_one("#diagnosis").text
    assert not page.form("Use this address")


def test_having_no_network_is_named_as_the_cause(party, plugged_in):
    plugged_in.clear()
    assert "on no network" in help_page(party).select_one("#diagnosis").text


def test_several_workers_offer_no_choice_since_they_could_not_share_it(party):
    page = party.host.get(f"{party.url}/connect", multiprocess=True)
    assert page.select("#causes")
    assert not page.form("Use this address")
    assert not page.select("#diagnosis")
