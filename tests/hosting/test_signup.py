"""With sign-up closed, only the terminal makes groups."""

import pytest
from sqlalchemy import select

from partynight.db.base import db
from partynight.groups.models import Group
from tests.phones import Phone


@pytest.fixture
def app(make_app):
    return make_app(signup="closed")


@pytest.fixture
def owner(app, command):
    link = command("group", "create", "The Club", "--owner", "Ana")[1].strip()
    phone = Phone(app)
    phone.tap("Continue as Ana", on="/" + link.split("/", 3)[3])
    return phone


def invite(owner):
    lobby = owner.tap("Start a game night", on="/")
    guest = Phone(owner.client.application)
    code = lobby.select_one("[data-code]")["data-code"]
    assert guest.post(f"/join/{code}", name="Ben").path == lobby.path
    return guest


def test_nobody_makes_a_group_by_any_route(app, owner, stranger):
    visitors = [stranger, invite(owner), owner]
    posts = [rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    outside_a_group = [url for url in posts if "<" not in url and url != "/logout"]
    assert {"/start", "/groups/new"} <= set(outside_a_group)
    for phone in visitors:
        for url in outside_a_group:
            phone.post(url, name="Another")
            phone.post(url, name="Another", then="deck")
    with app.app_context():
        assert db.session.scalars(select(Group.name)).all() == ["The Club"]


def test_a_guest_is_told_why_and_offered_no_new_group(owner):
    guest = invite(owner)
    assert not guest.get("/").select("a[href='/groups/new']")
    assert "doesn't allow new groups" in guest.post("/groups/new", name="Mine").words


def test_an_https_address_closes_signup_unless_it_is_opened(make_app):
    def start(**options):
        phone = Phone(make_app(public_url="https://games.example", **options))
        return phone.post("/start", name="Oz").status

    assert (start(), start(signup="open")) == (403, 200)
