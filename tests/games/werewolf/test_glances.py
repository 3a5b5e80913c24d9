"""What someone sees who glances at the Moderator's phone in the night."""

import pytest
from msgspec.structs import replace

from tests.games.werewolf.village import Village


def glance(phone):
    """The words outside the covers, and the kinds of button."""
    scene = phone.stage().select_one("#scene")
    for hidden in scene.select(".cover .under"):
        hidden.decompose()
    moves = {field["value"] for field in scene.select("[name=move]")}
    return " ".join(scene.get_text().split()), moves, len(scene.select(".cover"))


@pytest.mark.parametrize("role", ["mystic", "witch", "cupid"])
def test_a_dead_roles_night_looks_like_a_living_ones_and_does_nothing(party, clock, role):
    options = {"moderator": party.fill(9).player_id("Ana"), "role_set": "love_and_poison"}
    game = Village(party, clock, options, Di=role, Ed="villager", Flo="villager")
    game.moderate("start_night")
    start, di, ed = game.state, game.seats["Di"], game.seats["Ed"]
    start = replace(start, role_set=replace(start.role_set, reveal="nothing"), dead={ed: 0})
    swapped = replace(start, cards=start.cards | {di: start.cards[ed], ed: start.cards[di]})

    nights = []
    for game.state in (start, swapped):
        nights.append([])
        while "Start the day" not in party.host.stage().words:
            nights[-1].append(glance(party.host))
            form = party.host.stage().select_one(".pointing form")
            lovers = {"target": list(start.living[:2])} if form.select("[type=checkbox]") else {}
            assert party.host.submit(form, htmx=True, **lovers).status == 200
    assert nights[0] == nights[1]
    assert any("pick anyone: it won't count" in words for words, *_ in nights[0])
    assert {deed.targets for deed in game.state.deeds if deed.by == ed} == {()}
