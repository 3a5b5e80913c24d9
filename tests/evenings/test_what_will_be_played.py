"""Every button that starts a game says what it starts, and a new pick drops the last one's."""

import pytest

from tests.games.werewolf.village import Village, role_on
from tests.phones import fields_of


def stated(page, within=""):
    return " ".join(page.select_one(f"{within} .will-play").get_text().split())


def in_lobby(party, game="Werewolf"):
    return stated(party.host.stage(), f"[aria-label='{game}']")


def werewolves_dealt(party):
    return [role_on(phone.stage()) for phone in party].count("werewolf")


def abandon(party):
    assert party.host.post(f"{party.url}/abandon", match=1).phase == "lobby"


@pytest.fixture
def after_one_werewolf(party):
    party.fill(10).start("werewolf", werewolves=1, moderator="narrator")
    abandon(party)
    return party


def test_a_remedy_lasts_while_the_table_needs_it(party):
    assert in_lobby(party.fill(8)) == "Werewolf ×2, Mystic, Villager ×4."
    party.host.tap("Deal one Werewolf fewer")
    abandon(party)
    assert in_lobby(party) == "Werewolf, Mystic, Villager ×5."

    assert in_lobby(party.fill(18)) == "Werewolf ×2, Mystic, Villager ×14."
    party.host.tap("Play Werewolf")
    assert werewolves_dealt(party) == 2


def test_a_remedy_still_lapses_after_a_deal_from_the_options_page(party):
    party.fill(8).host.tap("Deal a safe first night")
    abandon(party)
    party.host.tap("Deal", on=f"{party.url}/games/werewolf")
    party.host.post(f"{party.url}/abandon", match=2)
    assert "The first night has no victim" in in_lobby(party)
    assert "no victim" not in in_lobby(party.fill(9))


def test_a_number_that_was_typed_is_kept_and_stated(after_one_werewolf):
    expected = "Werewolf, Mystic, Villager ×10. The app moderates, as the Narrator."
    assert in_lobby(after_one_werewolf.fill(12)) == expected


def test_a_link_to_a_set_drops_the_last_sets_options_and_keeps_the_rest(after_one_werewolf):
    party = after_one_werewolf
    page = party.host.get(f"{party.url}/games/werewolf?role_set=house_calls")
    assert "House calls: Werewolf ×2, Mystic, Doctor, Hunter, Villager ×5. The app" in stated(page)
    party.host.submit(page.form("Deal"))
    assert werewolves_dealt(party) == 2


@pytest.mark.parametrize(
    ("changes", "werewolves"),
    [
        ({}, 1),
        ({"role_set": "house_calls"}, 2),
        ({"role_set": "house_calls", "werewolves": "3"}, 3),
    ],
)
def test_so_does_a_pick_on_a_page_without_javascript(after_one_werewolf, changes, werewolves):
    party = after_one_werewolf
    party.host.tap("Deal", on=f"{party.url}/games/werewolf", **changes)
    assert werewolves_dealt(party) == werewolves


def test_a_program_gets_exactly_the_options_that_it_posts(after_one_werewolf):
    after_one_werewolf.start("werewolf", role_set="house_calls", werewolves=1)
    assert werewolves_dealt(after_one_werewolf) == 1


def test_play_again_says_what_it_deals_and_who_moderates(party, clock):
    options = {"moderator": party.fill(8).player_id("Ana"), "werewolves": 1}
    Village(party, clock, options, Ben="werewolf").leave("Ben")
    assert stated(party.host.stage()) == "Werewolf, Mystic, Villager ×4. Ana moderates."


def test_deal_only_says_when_cards_stay_undealt_in_each_language(party):
    party.fill(4).start("deal_only", role_set="house_calls")
    abandon(party)
    expected = "House calls: Werewolf ×2, Mystic, Doctor, Hunter. 1 of these cards is not dealt."
    assert in_lobby(party, "Deal only") == expected
    german = party.host.get(party.url, headers={"Accept-Language": "de"})
    assert "Werwolf ×2" in german.words
    assert "House calls" not in german.words


def test_the_pages_script_is_told_what_its_fields_would_play(after_one_werewolf):
    party = after_one_werewolf
    page = party.host.get(f"{party.url}/games/werewolf")
    fields = fields_of(page.form("Deal")).to_dict() | {"werewolves": "", "only": "summary"}
    answer = party.host.get(page.path, query_string=fields)
    assert answer.words == (
        "Werewolf ×2, Mystic, Villager ×7. The app moderates, as the Narrator. "
        "The odds are against the town."
    )
