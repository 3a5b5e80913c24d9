from io import BytesIO

import pytest
from PIL import Image

from partynight.games.werewolf.rules.roles import BUILT_IN, Role
from tests.decks.maker import DeckPage, words_on
from tests.files.files import saved
from tests.games.werewolf.roles.making import (
    build_set,
    invent_role,
    page_of,
    photo,
    roles,
    save,
    stored_pictures,
)
from tests.phones import Party, fields_of


@pytest.fixture
def blank(party):
    return party.host.get(f"{party.group}/roles/new")


def test_role_reaches_the_rules_as_it_was_described_and_survives_an_edit(party):
    key = invent_role(party, "Cub", text="Small.", side="werewolves", hunts="y", power="shoot")
    save(party.host, page_of(party, key), name="Pup")
    shot = BUILT_IN["hunter"].abilities
    assert roles(party) == [Role(key, "werewolves", True, False, shot, name="Pup", text="Small.")]


def test_card_without_a_text_says_what_the_role_does(party):
    key = invent_role(party, "Owl", power="look", looks_like_werewolf="y")
    assert page_of(party, key).select_one(".role-rule").text == (
        "Wins with the town. Looks like a Werewolf to the Mystic. "
        "Each night: learns whether a player is a Werewolf."
    )


REFUSALS = [
    ({"hunts": "y"}, "has to win with the Werewolves"),
    ({"side": "alone"}, "Choose both, or neither"),
    ({"name": "werewolf"}, "already one called werewolf"),
    ({"name": ""}, "can't be empty"),
]


def test_refusal_gives_the_reason_and_keeps_the_choices(party, blank):
    for changes, reason in REFUSALS:
        typed = {"name": "Butler"} | changes
        page = save(party.host, blank, text="Did it.", **typed)
        assert (page.status, roles(party)) == (422, [])
        assert reason in page.words
        assert typed.items() <= fields_of(page.form("Save")).to_dict().items()
        assert page.textarea.text.strip() == "Did it."


def test_other_bad_input_is_refused(party, blank):
    for changes in ({"text": "x" * 201}, {"side": "pirates"}, {"power": "fly"}):
        assert save(party.host, blank, name="Butler", **changes).status == 422
    assert roles(party) == []


def test_file_that_is_no_picture_is_refused(party, blank):
    page = save(party.host, blank, name="Butler", picture=(BytesIO(b"words"), "notes.png"))
    assert "This is not a picture" in page.words
    assert roles(party) == []


def test_refused_form_keeps_its_picture(party, blank):
    refused = save(party.host, blank, name="Butler", side="alone", picture=photo())
    save(party.host, refused, side="town")
    assert roles(party)[0].picture


def test_resent_form_makes_no_twin(party, blank):
    answers = [save(party.host, blank, name="Butler", picture=photo()).status for _ in range(2)]
    assert (answers, len(roles(party))) == ([200, 200], 1)


def test_second_editor_is_warned(party):
    key = invent_role(party, "Butler")
    stale = page_of(party, key)
    save(party.host, page_of(party, key), name="Cook")
    assert "Someone changed this" in save(party.host, stale, name="Maid").words
    assert roles(party)[0].name == "Cook"


@pytest.mark.parametrize(
    ("change", "status"),
    [({"name": "Cook"}, 200), ({"no_picture": "y"}, 404), ({"picture": photo("blue")}, 404)],
)
def test_picture_is_freed_when_it_is_removed_or_replaced(party, change, status):
    page = page_of(party, invent_role(party, "Butler", picture=photo()))
    [picture] = stored_pictures(page)
    save(party.host, page, **change)
    assert party.host.get(picture).status == status


@pytest.mark.both_engines
def test_deleted_role_keeps_its_picture_only_while_it_can_be_undone(party, clock):
    page = page_of(party, invent_role(party, "Butler", picture=photo()))
    [picture] = stored_pictures(page)
    party.host.tap("Delete this role", on=page.path)
    party.host.tap("Undo deleting Butler", on=f"{party.group}/role-sets")
    assert party.host.get(picture).status == 200
    party.host.tap("Delete this role", on=page.path)
    clock.advance(minutes=29)
    assert "Butler was deleted" in party.host.get(f"{party.group}/role-sets").words
    clock.advance(minutes=2)
    assert "Butler" not in party.host.get(f"{party.group}/role-sets").words
    assert party.host.get(picture).status == 404


def test_roles_and_cards_give_up_undo_to_make_room_for_each_other(make_app):
    party = Party(make_app(picture_quota_mb=1))
    deck = DeckPage.new(party)
    first, second = (saved(Image.effect_noise((1000, 1000), 90), "JPEG") for _ in range(2))
    deck.draw("Old", first)
    deck.select("delete", "Old")
    key = invent_role(party, "Butler", picture=(BytesIO(second), "butler.jpg"))
    assert "limit of 1 MB" in deck.draw("New", first).words
    party.host.tap("Delete this role", on=f"{party.group}/roles/{key}")
    assert words_on(deck.draw("New", first)) == ["New"]


def test_role_in_a_set_cannot_be_deleted(party):
    key = invent_role(party, "Butler")
    build_set(party, "Dinner", counts={key: 1})
    answer = party.host.tap("Delete this role", on=f"{party.group}/roles/{key}")
    assert "Take Butler out of Dinner first." in answer.words
    assert len(roles(party)) == 1


def test_markup_in_names_stays_text(party):
    key = invent_role(party, "<i>%s</i>", text="<i>{0}</i>")
    tab = f"{party.group}/role-sets"
    a_set = f"{tab}/{build_set(party, '<i>set</i>', game_name='<i>game</i>', counts={key: 1})}"
    for url in (tab, a_set, f"{a_set}/edit", f"{party.group}/roles/{key}"):
        page = party.host.get(url)
        assert "<i>%s</i>" in page.words
        assert not page.select("i")


def test_a_deleted_set_does_not_come_back_short_of_a_role(party):
    key, tab = invent_role(party, "Butler"), f"{party.group}/role-sets"
    party.host.tap("Delete", on=f"{tab}/{build_set(party, 'Dinner', counts={key: 1})}")
    party.host.tap("Delete this role", on=f"{party.group}/roles/{key}")
    assert "Bring back Butler first" in party.host.tap("Undo deleting Dinner", on=tab).words
