import pytest


def link_for(party, address):
    page = party.host.get(f"{party.url}/table", environ_base={"REMOTE_ADDR": address})
    link = page.find("a", string="Show it on this computer")
    return link and link["href"]


def test_only_the_laptops_own_browser_is_offered_the_tv_at_loopback(party):
    assert link_for(party, "127.0.0.1") == f"http://127.0.0.1{party.tv_url}"
    assert link_for(party, "192.168.1.20") is None


@pytest.mark.parametrize(("back_to_tv", "is_offered"), [("y", False), ("", True)])
def test_an_owl_is_not_offered_a_tv_that_shows_their_card(party, back_to_tv, is_offered):
    party.fill(2).start("whoami", back_to_tv=back_to_tv, first_owl=party.player_id("Ana"))
    assert bool(link_for(party, "127.0.0.1")) is is_offered
