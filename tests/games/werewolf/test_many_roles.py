"""The later roles, over HTTP."""

import re

import pytest

from partynight.games.werewolf.rules.roles import PRINTED
from partynight.settings import RESOURCES
from tests.games.werewolf.roles.making import invent_role
from tests.games.werewolf.village import Village, role_on


def start(party, clock, moderator="narrator", **roles):
    options = {"moderator": moderator, "roles": ",".join(roles.values())}
    game = Village(party, clock, options, **roles)
    game.move("Ana", "start_night")
    return game


def covered(phone, cover):
    return " ".join(phone.stage().select_one(f"#{cover} .under").text.split())


def test_roles_are_dealt_in_place_of_a_set_and_villagers_fill_up(party):
    party.fill(6).start("werewolf", moderator="narrator", roles="werewolf, werewolf,Fox,")
    dealt = sorted(role_on(phone.stage()) for phone in party)
    assert dealt == ["fox", *["villager"] * 3, "werewolf", "werewolf"]


@pytest.mark.parametrize(
    ("roles", "reason"),
    [("werewolf,dragon", "There is no role called dragon."), ("fox", "There is no Werewolf.")],
)
def test_roles_that_cannot_be_dealt_are_refused_with_the_reason_and_kept(party, roles, reason):
    fields = {"game": "werewolf", "moderator": "narrator", "roles": roles}
    page = party.fill(5).host.post(f"{party.url}/games", **fields)
    assert (page.status, reason in page.words) == (422, True)
    assert page.select_one("[name=roles]")["value"] == roles


def test_numbered_picks_fill_in_turn_and_each_can_be_changed(party, clock):
    game = start(party.fill(5), clock, Ben="wolf_mystic", Cy="doctor")
    ben = game["Ben"]
    assert re.search("Pick 1: Pick the pack's victim.* Pick 2: ", covered(ben, "task"))

    def tap(name):
        ben.submit(ben.stage().select_one(f"#player-{game.seats[name]} form"))

    tap("Di")
    tap("Cy")
    ben.tap("1: Di")
    tap("Ed")
    game.wait(30)
    assert "Ed died in the night." in ben.stage().words
    assert covered(ben, "note") == "Cy's card: Doctor."


def test_turned_player_is_told_under_a_cover_and_at_the_end_why_they_won(party, clock):
    game = start(party.fill(6), clock, party.player_id("Ana"), Ben="werewolf", Cy="cursed")
    game.moderate("point", "Cy")
    assert "Awake: Cy." in game["Ana"].stage().select_one(".is-cue .under").text
    game.moderate("next")
    game.moderate("next")
    assert "You have joined the pack." in covered(game["Cy"], "note")
    assert "pack" not in covered(game["Di"], "note")
    game.moderate("show_of_hands", "Di")
    why = {name: game[name].stage().select_one("#why").text for name in ("Cy", "Ed")}
    assert why == {
        "Cy": "You ended on the Werewolves' side, and they won.",
        "Ed": "You ended on the town's side, and the town lost.",
    }
    assert "Cy joined the pack." in game["Ed"].stage().words


def test_group_may_have_its_own_role_with_the_name_of_a_later_one(party):
    key = invent_role(party, "Mayor", text="Wears a chain.")
    assert "Wears a chain." in party.host.get(f"{party.group}/roles/{key}").words


def test_manual_lists_every_role_as_its_card_has_it():
    manual = (RESOURCES / "docs/games/werewolf-roles.md").read_text(encoding="utf-8")
    rows = [f"| {each.name} | `{key}` | {each.rule} |" for key, each in PRINTED.items()]
    assert [row for row in rows if row not in manual] == []
