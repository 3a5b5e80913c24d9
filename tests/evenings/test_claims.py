import pytest

from tests.games.whoami.rounds import play_game
from tests.phones import Party, Phone


def claim(party, name):
    phone = party.new_phone(name)
    return phone, phone.tap(name, on=party.join_url)


def is_in(phone, party):
    return phone.get(party.url).status == 200


def test_a_player_with_no_seat_is_claimed_at_once_with_their_scores(party):
    play_game(party.fill(2), misses=[1, 0])
    party.next_evening()
    phone, page = claim(party, "Ben")
    assert page.path == party.url
    assert "1 Ben 10" in phone.get(f"{party.group}/scores").words
    assert "On a new phone: Ben." in party.host.stage().words
    assert [each.p.text for each in phone.stage().select(".news")] == ["Welcome back, Ben."]
    assert not is_in(party["Ben"], party)


def test_a_seated_player_needs_the_hosts_word(party):
    phone, page = claim(party.fill(3), "Ben")
    assert "Almost in" in page.words
    assert not is_in(phone, party)
    assert party["Cy"].stage().form("That's right") is None
    party.host.tap("That's right")
    assert phone.get(party.join_url).path == party.url
    assert party["Ben"].stage().status == 404
    assert party.seated() == ["Ana", "Ben", "Cy"]


def test_during_a_match_a_second_player_must_agree(party):
    party.fill(3).start("whoami")
    phone, _ = claim(party, "Ben")
    form = party.host.stage().form("That's right")
    party.host.submit(form)
    party.host.submit(form)
    assert not is_in(phone, party)
    party["Cy"].tap("That's right")
    assert is_in(phone, party)


def test_two_guests_cannot_stand_in_for_the_host(party):
    party.fill(4).start("whoami")
    phone, _ = claim(party, "Ben")
    form = party["Cy"].stage().form("That's right")
    party["Cy"].submit(form)
    party["Di"].submit(form, csrf_token=party["Di"].csrf)
    assert not is_in(phone, party)


def test_a_second_table_is_no_way_round_the_first(party):
    party.fill(3).start("whoami")
    code = party["Cy"].post(f"{party.group}/evenings").select_one("[data-code]")["data-code"]
    phone = party.new_phone()
    assert "Almost in" in phone.tap("Ben", on=f"/join/{code}").words
    assert "on a new phone says they are Ben" in party.host.stage().words


def test_a_refused_phone_is_told(party):
    phone, _ = claim(party.fill(2), "Ben")
    party.host.tap("Refuse")
    assert "didn't get the name Ben" in phone.get(party.join_url).words
    assert is_in(party["Ben"], party)


def test_with_an_https_address_the_host_always_approves(make_app):
    party = Party(make_app()).fill(2)
    party.next_evening()
    phone = Phone(make_app(public_url="https://games.example"))
    assert "Almost in" in phone.tap("Ben", on=party.join_url).words


def test_the_owner_cannot_be_claimed(party, stranger):
    page = stranger.post(party.join_url, player=party.player_id("Ana"))
    assert "nobody can take that name" in page.words
    assert "on a new phone says" not in party.host.stage().words


def test_a_player_with_a_password_logs_in_instead(party, stranger):
    party.join("Ben").post("/account", username="ben", password="correct horse")
    party.next_evening()
    assert "Sign in with it" in stranger.post(party.join_url, player=party.player_id("Ben")).words
    stranger.post("/login", username="Ben", password="correct horse")
    assert stranger.tap("Join as Ben", on=party.join_url).path == party.url


def test_a_claim_reaches_one_group_only(app, party):
    club = Party(app, host="Oz")
    party.join("Ben").tap("Join", on=club.join_url)
    party.next_evening()
    phone, _ = claim(party, "Ben")
    assert not is_in(phone, club)
    assert is_in(party["Ben"], club)


def test_the_owner_can_reverse_a_claim(party):
    party.fill(2).next_evening()
    phone, _ = claim(party, "Ben")
    party.host.tap("Move back Ben", on=f"{party.url}/table")
    assert is_in(party["Ben"], party)
    assert not is_in(phone, party)


def test_a_child_who_gets_a_phone_keeps_their_seat(party):
    party.seat_without_phone("Kim")
    phone, _ = claim(party, "Kim")
    party.host.tap("That's right")
    assert "No phone" not in phone.stage().words
    assert party.seated() == ["Ana", "Kim"]


def test_a_claim_waiting_at_one_table_is_decided_where_the_game_runs(party):
    party.fill(4)
    phone, _ = claim(party, "Ben")
    other = party["Cy"].post(f"{party.group}/evenings").path
    for name in ("Ben", "Di"):
        party[name].post(f"{other}/seats")
    party["Cy"].post(f"{other}/games", game="whoami")
    assert party.host.stage().form("That's right") is None
    party["Cy"].tap("That's right", on=other)
    assert not is_in(phone, party)
    party["Di"].tap("That's right", on=other)
    assert is_in(phone, party)


def test_a_match_left_in_a_closed_evening_is_not_reopened_for_a_new_phone(party):
    party.fill(3).start("whoami")
    last_week = party.url
    party.next_evening()
    claim(party, "Ben")
    assert party.host.post(f"{last_week}/reopen").phase == "lobby"


def test_an_old_claim_is_not_reversed_into_a_running_match(party, clock):
    party.fill(2).next_evening()
    phone, _ = claim(party, "Ben")
    clock.advance(minutes=5)
    party.start("whoami")
    assert "Ben is in a game" in party.host.tap("Move back Ben", on=f"{party.url}/table").words
    assert is_in(phone, party)


def test_with_no_second_phone_the_hosts_word_is_enough(party):
    party.fill(2).start("whoami")
    phone, _ = claim(party, "Ben")
    party.host.tap("That's right")
    assert is_in(phone, party)


@pytest.mark.parametrize("vouchers", [["Ana"], ["Cy", "Di"]])
def test_the_owner_or_two_players_vouch_for_the_hosts_new_phone(party, vouchers):
    party.fill(4).host.post(f"{party.url}/host", player=party.player_id("Ben"))
    phone, _ = claim(party, "Ben")
    for name in vouchers:
        assert not is_in(phone, party)
        party[name].tap("That's right")
    assert is_in(phone, party)


def test_a_tap_on_the_wrong_name_is_taken_back(party):
    party.fill(2).next_evening()
    phone, _ = claim(party, "Ben")
    assert phone.tap("That's not me").path == party.join_url
    assert party.seated() == ["Ana"]
    assert is_in(party["Ben"], party)
