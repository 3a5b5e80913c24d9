from collections import Counter

import pytest

from tests.games.listed import GAMES
from tests.games.suite.choosing import options_form, usual_options


def my_role(phone):
    return phone.stage().select_one("#my-card")["data-role"]


def in_play(party):
    party.host.move("skip")
    return [each.text for each in party.host.stage().select(".roles-in-play .name")]


def test_roles_are_keys_with_commas_between(party):
    party.fill(3).start("quick_werewolf", roles="mason, mason,mason,mason,mason,mason")
    assert Counter(map(my_role, party)) == {"mason": 3}


def test_villagers_fill_up(party):
    party.fill(3).start("quick_werewolf", roles=["tanner", "werewolf"])
    assert in_play(party) == ["Werewolf", "Tanner", "Villager"]


def test_the_untouched_options_page_leaves_the_set_to_grow_with_the_table(party):
    options = usual_options(options_form(party.fill(5), GAMES["quick_werewolf"]))
    party.host.post(f"{party.url}/games", **options)
    party.host.post(f"{party.url}/abandon", match=1)
    party.fill(6).host.tap("Play Quick Werewolf")
    assert "Minion" in in_play(party)


@pytest.mark.parametrize(
    ("people", "roles", "reason"),
    [
        (2, "", "at least 3 players"),
        (11, "", "at most 10 players"),
        (3, "werewolf,fox", "no role called “fox”"),
        (3, "mason," * 7, "You chose 7 cards, but the most you can use is 6"),
    ],
)
def test_a_refused_deal_says_why(party, people, roles, reason):
    page = party.fill(people).host.post(f"{party.url}/games", game="quick_werewolf", roles=roles)
    assert (page.status, reason in page.words) == (422, True)


def test_werewolf_offers_it_to_a_table_that_is_too_small(party):
    party.seat_without_phone("Ben", "Cy", "Di")
    assert party.host.tap("Play Quick Werewolf instead").select_one(".scene.quick_werewolf")
