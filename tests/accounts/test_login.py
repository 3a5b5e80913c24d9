import pytest
from werkzeug.security import check_password_hash

from partynight.accounts import passwords
from tests.phones import Phone, at_once

PASSWORD = "correct horse"


def phone_link(party):
    return party.host.tap("Use my phone").select_one("#phone-link").text.split("/", 3)[3]


def test_a_password_added_later_logs_in_anywhere(party, stranger):
    party.host.post("/account", username="Ana", password=PASSWORD)
    page = stranger.post(f"/login?next={party.url}", username="ANA", password=PASSWORD)
    assert page.path == party.url


def test_a_wrong_password_keeps_the_username(party, stranger):
    party.host.post("/account", username="Ana", password=PASSWORD)
    page = stranger.post("/login", username="Ana", password="wrong")
    assert "don't match" in page.words
    assert page.select_one("#username")["value"] == "Ana"


def test_a_taken_username_and_a_short_password_are_refused(party):
    party.host.post("/account", username="Ana", password=PASSWORD)
    ben = party.join("Ben")
    assert "is taken" in ben.post("/account", username="ana", password=PASSWORD).words
    assert "at least 8" in ben.post("/account", username="ben", password="short").words


def test_changing_a_password_logs_other_devices_out(party, stranger):
    party.host.post("/account", username="Ana", password=PASSWORD)
    stranger.post("/login", username="Ana", password=PASSWORD)
    party.host.post("/account", username="Ana", password="another one")
    assert [each.get(party.url).status for each in (party.host, stranger)] == [200, 404]


@pytest.mark.parametrize("target", ["//evil.example", "http://evil.example", "/\\evil", "/\t/evil"])
def test_a_log_in_never_leads_to_another_site(party, stranger, target):
    party.host.post("/account", username="Ana", password=PASSWORD)
    form = {"username": "Ana", "password": PASSWORD, "csrf_token": stranger.csrf}
    answer = stranger.client.post("/login", query_string={"next": target}, data=form)
    assert answer.location == "/"


def test_logging_out_leaves_the_next_person_a_stranger(party):
    party.host.post("/logout")
    assert party.host.get(party.url).status == 404
    assert party.host.post("/start", name="Oz").path != party.url


def test_use_my_phone_logs_into_the_same_seat_and_page_once(app, party, stranger):
    link = phone_link(party)
    assert stranger.get(link).status == stranger.get(link).status == 200
    assert stranger.tap("Continue as Ana", on=link).path == party.url
    assert party.seated() == ["Ana"]
    assert "was used" in Phone(app).post(link).words


def test_a_link_lasts_fifteen_minutes(party, stranger, clock):
    link = phone_link(party)
    clock.advance(minutes=15, seconds=1)
    assert stranger.post(link).status == 403


def test_a_personal_link_is_no_key_to_other_groups(party, stranger):
    assert stranger.get(phone_link(party).replace("link/", "welcome/")).status == 404


def test_a_restart_keeps_people_logged_in(party, make_app):
    assert party.host.copy(make_app()).get(party.url).phase == "lobby"


def test_changing_a_password_spends_links_that_were_made_before(party, stranger):
    party.host.post("/account", username="Ana", password=PASSWORD)
    link = phone_link(party)
    page = party.host.post("/account", username="Ana", password="another one")
    assert "other devices are signed out" in page.words
    assert stranger.post(link).status == 403


def test_the_old_password_fails_even_if_it_was_being_checked(party, stranger, monkeypatch):
    def check_while_it_changes(password_hash, password):
        at_once(lambda ana: ana.post("/account", username="Ana", password="new one!"), [party.host])
        return check_password_hash(password_hash, password)

    party.host.post("/account", username="Ana", password=PASSWORD)
    monkeypatch.setattr(passwords, "check_password_hash", check_while_it_changes)
    assert stranger.post("/login", username="Ana", password=PASSWORD).status == 422
