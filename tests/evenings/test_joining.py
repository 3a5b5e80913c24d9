import pytest
from sqlalchemy import select

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.models import Evening
from partynight.evenings.seating import take_seat
from partynight.groups.players import add_player
from tests.games.whoami.rounds import play_game
from tests.phones import Party, Phone, at_once


def test_a_newcomer_lands_in_a_lobby_as_its_host(stranger):
    lobby = stranger.post("/start", name="Ana")
    assert lobby.phase == "lobby"
    assert "Ana Host" in lobby.words


def test_a_double_tap_on_start_makes_one_evening(app, stranger):
    twin = stranger.copy()
    assert stranger.post("/start", name="Ana").path == twin.post("/start", name="Ana").path


def test_a_double_tap_on_join_makes_one_seat(party):
    phone = party.new_phone()
    pages = at_once(lambda each: each.post(party.join_url, name="Ben"), [phone, phone.copy()])
    assert party.seated() == ["Ana", "Ben"]
    assert all(page.path == party.url or "Is this you?" in page.words for page in pages)


def test_making_a_deck_opens_no_evening(stranger):
    assert "/decks" in stranger.post("/start", name="Ana", then="deck").path
    assert stranger.get("/").form("Start a game night")


def test_codes_ignore_case_and_spaces(party, stranger):
    code = party.join_url[-6:].lower()
    assert stranger.get(f"/join?code= {code[:3]} {code[3:]}").path == party.join_url
    assert stranger.post(f"/join/{code}", name="Ben").path == party.url


def test_a_wrong_code_is_explained_and_kept(party, stranger):
    page = stranger.get("/join?code=NOPE42")
    assert page.status == 404
    assert "That code doesn't match a game night" in page.words
    assert page.select_one("#code")["value"] == "NOPE42"


@pytest.mark.parametrize(
    ("name", "message"),
    [("", "can't be empty"), (" \u200b\0\u3164 ", "can't be empty"), ("x" * 41, "the limit is 40")],
)
def test_a_bad_name_is_explained(party, stranger, name, message):
    for url in ("/start", party.join_url):
        page = stranger.post(url, name=name)
        assert page.status == 422
        assert message in page.words
    assert party.seated() == ["Ana"]


def test_a_long_name_is_kept_for_correcting(party, stranger):
    assert stranger.post(party.join_url, name="x" * 41).select_one("#name")["value"] == "x" * 41


@pytest.mark.parametrize("name", ["<b>Bo</b>", "O'Neil", "李雷", "=1+1", "{{7*7}}%s", '"><i>'])
def test_names_stay_text(party, name):
    phone = party.join(name)
    play_game(party, misses=[1, 0])
    pages = [party.url, f"{party.url}/table", f"{party.url}/history", f"{party.group}/scores"]
    for page in [*map(phone.get, pages), party.new_phone().get(party.join_url)]:
        assert name in [each.text for each in page.select(".name")]
        assert not page.select(".name *, bdi *")
        assert "<b>Bo" not in page.response.text


def test_a_known_name_asks_instead_of_making_a_twin(party, stranger):
    party.join("Zoë")
    page = stranger.post(party.join_url, name=" ZOE\u0308 ")
    assert "Is this you?" in page.words
    assert party.seated() == ["Ana", "Zoë"]


def test_someone_known_joins_with_one_tap(party):
    ben = party.join("Ben")
    party.next_evening()
    assert ben.tap("Join as Ben", on=party.join_url).path == party.url


def test_a_member_of_one_group_keeps_their_account_in_another(app, party):
    club = Party(app, host="Oz")
    party.host.tap("Join", on=club.join_url)
    assert club.seated() == ["Oz", "Ana"]
    headings = [each.text for each in party.host.get("/").select("h2")]
    assert sorted(headings) == ["Ana's game night", "Oz's game night"]


def test_the_sixty_first_guest_is_told_the_limit(party, stranger):
    with party.app.app_context(), writing():
        evening = db.session.scalar(select(Evening))
        for number in range(59):
            take_seat(evening, add_player(evening.group, f"Child {number}"), has_phone=False)
    page = stranger.post(party.join_url, name="Late")
    assert "the limit is 60 seats" in page.words
    assert page.select_one("#name")["value"] == "Late"
    assert "Late" not in party.host.get(party.group).words


def test_a_replaced_code_stops_working(party, stranger):
    form = party.host.get(f"{party.url}/table").form("Get a new join code and TV address")
    codes = [party.host.submit(form).select_one("[data-code]")["data-code"] for _ in range(2)]
    assert codes[0] == codes[1]
    assert stranger.get(party.join_url).status == 404
    assert stranger.get(f"/join/{codes[0]}").status == 200


def test_the_qr_code_never_says_localhost(make_app):
    party = Party(make_app(host="192.168.1.20"))
    assert party.host.stage().select_one(".invite .address").text == "192.168.1.20/join"


def test_the_qr_code_uses_the_public_url(make_app):
    party = Party(make_app(public_url="http://games.example/"))
    assert party.host.stage().select_one(".invite .address").text == "games.example/join"


def test_closed_signup_stops_new_groups_but_not_guests(make_app):
    party = Party(make_app())
    stranger = Phone(make_app(signup="closed"))
    assert stranger.post("/start", name="Oz").status == 403
    assert stranger.post(party.join_url, name="Ben").path == party.url
