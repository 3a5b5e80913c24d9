"""What a custom role's card tells its holder."""

import pytest

from tests.games.werewolf.roles.making import build_set, invent_role


def cards_of(party, name):
    cards = (phone.stage().select_one("#my-card .role-card") for phone in party)
    return [" ".join(card.text.split()) for card in cards if name in card.text]


@pytest.mark.parametrize("game", ["werewolf", "deal_only"])
def test_its_side_and_power_follow_its_own_text(party, game):
    key = invent_role(
        party, "Innkeeper", text="You pour the ale.", side="werewolves", power="shoot"
    )
    party.fill(8).start(game, role_set=build_set(party, "The inn", counts={key: 1}))
    assert cards_of(party, "Innkeeper") == [
        "Innkeeper You pour the ale. Wins with the Werewolves. On dying: may shoot a player."
    ]


def test_a_cast_of_plain_characters_is_told_of_no_town(party):
    key = invent_role(party, "Butler", text="You did it.")
    cast = build_set(party, "Dinner", counts={key: 1, "werewolf": 0, "mystic": 0})
    party.fill(2).start("deal_only", role_set=cast)
    assert cards_of(party, "Butler") == ["Butler You did it."]


def test_a_set_prints_with_its_own_roles_and_villagers_for_tonights_number(party):
    set_id = build_set(party.fill(6), "The inn", counts={invent_role(party, "Innkeeper"): 2})
    page = party.host.get(f"{party.group}/role-sets/{set_id}/print")
    names = sorted(each.text for each in page.select(".sheet .role-name"))
    assert names == ["Innkeeper", "Innkeeper", "Mystic", "Villager", "Villager", "Werewolf"]
