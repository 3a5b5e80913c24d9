"""Searching the roles, and being offered a set."""

import pytest

from partynight.games.werewolf.rules.shipped_sets import suggestions
from tests.games.werewolf.roles.making import build_set, save
from tests.phones import fields_of

GUIDE = "/how-to-play/werewolf/roles"


def listed(page):
    return [name.text for name in page.select(".role-list li:not([hidden]) strong")]


def test_anyone_can_read_about_all_fifty_roles(stranger):
    assert stranger.get("/how-to-play/werewolf").select(f"a[href='{GUIDE}']")
    assert len(listed(stranger.get(GUIDE))) == 50


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("q=LÓVERS+die", ["Cupid"]),
        ("side=cult", ["Cult Leader"]),
        ("acts=day&level=easy", ["Gunner", "Mayor", "Prince"]),
        ("acts=never&side=town", ["Villager", "Lycan"]),
        ("q=dragon", []),
    ],
)
def test_roles_are_found_by_words_side_time_and_level(stranger, query, found):
    assert listed(stranger.get(f"{GUIDE}?{query}")) == found


def test_searching_the_builder_without_a_script_keeps_the_hidden_counts(party):
    builder = party.host.get(f"{party.group}/role-sets/new")
    page = save(party.host, builder, name="Draft", q="goat", enter="", counts={"doctor": 1})
    assert (page.path, listed(page)) == (builder.path, ["Scapegoat"])
    assert "Doctor" in save(party.host, page).words


def test_suggested_set_replaces_the_builders_cards(party):
    builder = party.host.get(f"{party.group}/role-sets/new")
    page = save(party.host, builder, adjust="first_game", counts={"witch": 1})
    fields = fields_of(page.form("Save"))
    counts = {name: n for name, n in fields.items() if name.startswith("count-") and n != "0"}
    assert counts == {"count-werewolf": "1", "count-mystic": "1"}
    assert "first_night_victim" not in fields


def test_options_offer_classic_and_three_sets_for_those_who_would_get_a_role(party):
    party.fill(10)
    for moderator, in_play in (("narrator", 10), ("dealt", 9)):
        page = party.host.get(f"{party.url}/games/werewolf?moderator={moderator}")
        in_view = [each["value"] for each in page.select("[name=role_set]:not(details *)")]
        assert in_view == ["", "classic", *(each.key for each in suggestions(in_play))]


def test_two_spare_cards_are_counted_in_the_hint_and_on_paper(party):
    builder = party.host.get(f"{party.group}/role-sets/new")
    page = save(party.host, builder, adjust="", in_play=8, counts={"thief": 1})
    assert "6 Villagers fill the rest. Two extra cards" in page.words
    set_id = build_set(party, "Robbery", counts={"thief": 1})
    assert len(party.host.get(f"{party.group}/role-sets/{set_id}/print").select(".role-card")) == 10
