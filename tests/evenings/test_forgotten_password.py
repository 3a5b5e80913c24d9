import pytest

from tests.phones import Phone


@pytest.fixture(autouse=True)
def ben_has_a_password(party):
    party.fill(4)["Ben"].post("/account", username="ben", password="long forgotten")


def ask(party):
    phone = party.new_phone("Ben")
    tile = next(a for a in phone.get(party.join_url).select(".tiles a") if "Ben" in a.text)
    return phone, phone.tap("Yes, but I have forgotten my password", on=tile["href"])


def is_in(phone, party):
    return phone.get(party.group).status == 200


@pytest.mark.both_engines
def test_the_owner_lets_them_into_this_group_and_no_other(app, party):
    home = party["Ben"].post("/groups/new", name="Ben's family")
    family = home.find("h2", string="Ben's family").find_next("a", string="People")["href"]
    party.next_evening()
    phone, waiting = ask(party)
    assert "Ask Ana, who owns the group" in waiting.words
    assert not is_in(phone, party)
    party.host.tap("Let them in", on=f"{party.url}/table")
    assert party.seated() == ["Ana", "Ben"]
    assert is_in(phone, party)
    assert phone.get(family).status == 404
    remembered = Phone(app)
    remembered.post("/login", username="ben", password="long forgotten")
    assert remembered.get(family).status == 200


def test_the_username_offered_afterwards_is_free(app, party):
    party["Cy"].post("/account", username="ben2", password="got there first")
    phone, _ = ask(party)
    party.host.tap("Let them in")
    assert "Saved." in phone.tap("Save", on="/account", password="written down").words
    elsewhere = Phone(app)
    elsewhere.post("/login", username="Ben3", password="written down")
    assert is_in(elsewhere, party)


def test_a_host_who_is_not_the_owner_is_not_enough(party):
    party.host.post(f"{party.url}/host/leave", player=party.player_id("Cy"))
    phone, _ = ask(party)
    assert "The group's owner has to agree." in party["Cy"].tap("Let them in").words
    assert not is_in(phone, party)
    party.host.tap("Let them in")
    assert is_in(phone, party)


def test_in_a_game_the_owner_needs_a_second_player_and_everyone_is_told(party):
    party.start("whoami")
    phone, _ = ask(party)
    party.host.tap("Let them in")
    assert not is_in(phone, party)
    assert "that they have forgotten their password" in party["Di"].stage().words
    party["Cy"].tap("Let them in")
    assert is_in(phone, party)
    assert "On a new phone: Ben." in party["Di"].stage().words


def test_the_owners_own_name_cannot_be_asked_for(party, stranger):
    party.host.post("/account", username="ana", password="long forgotten")
    page = stranger.post(party.join_url, player=party.player_id("Ana"), forgot="yes")
    assert "Ana owns this group" in page.words
    assert "says they are" not in party.host.stage().words
