"""Every ability leaves its line in the story, and only the public ones are news."""

import pytest

from tests.games.werewolf.rules import table
from tests.games.werewolf.rules.table import MO


def lines(events):
    """Each as its kind, who did it, and to whom."""
    return [f"{e.kind}: {' '.join(e.actors)} > {' '.join(e.targets)}" for e in events]


@pytest.mark.parametrize(
    ("role", "picks", "line", "is_news"),
    [
        ("diseased", {"wolves": "ben"}, "starve: ben > ben", False),
        ("knight", {"wolves": "ben"}, "infect: ben > ana", False),
        ("elder", {"wolves": "ben"}, "survive: ben > ", False),
        ("cursed", {"wolves": "ben"}, "turn: ben > ", False),
        ("jailer", {"block": "vic"}, "block: ben > vic", False),
        ("magician", {"swap": "vic val"}, "swap: ben > vic val", False),
        ("silencer", {"silence": "vic"}, "silenced:  > vic", True),
        ("raven", {"accuse": "vic"}, "accused:  > vic", True),
    ],
)
def test_what_a_role_does_at_night_is_in_the_story(deal, role, picks, line, is_news):
    game = deal(ana="werewolf", ben=role, villagers=3)
    game.night(**picks)
    assert line in lines(game.state.story)
    assert (line in lines(game.view().news)) == is_news


def test_taking_a_card_is_told_once_as_the_change_that_it_makes(deal):
    game = deal(ana="werewolf", ben="thief", villagers=3, spare=("mystic", "doctor"))
    game.night(take="second_card")
    assert [each.role.key for each in game.state.story if each.kind == "take"] == ["doctor"]


def test_story_says_what_was_blocked_which_is_never_a_block_or_what_comes_before_one(deal):
    game = deal(ana="nightmare_wolf", ben="jailer", cy="jailer", di="magician", villagers=2)
    game.night(ana_block="ben", ben_block="ana", cy_block="di", swap="vic val", wolves="vic")
    assert [each.kind for each in game.state.story if each.blocked] == ["attack"]


def test_pack_that_points_as_one_has_no_name_in_the_story():
    game = table.classic()
    game.night(wolves="vic")
    assert lines(game.state.story) == ["attack:  > vic", "died:  > vic"]


def test_by_day_the_secrets_hold_the_last_night_and_no_earlier_one():
    game = table.classic()
    game.night(wolves="vic", look="ana")
    game.quiet_day()
    game.night(wolves="val")
    assert lines(game.view(MO).secrets.night) == ["attack:  > val"]


def test_moderator_has_the_deaths_to_read_out_at_the_nights_last_step_only():
    game = table.classic()
    game.run_to("look", wolves="vic")
    assert game.view(MO).tools.coming_news == ()
    game.run_to("wake")
    assert lines(game.view(MO).tools.coming_news) == ["died:  > vic"]


def test_house_rule_of_no_victim_is_told_once():
    game = table.classic()
    game.night(look="ana")
    assert lines(game.state.story) == ["no_victim:  > ", "look: cy > ana", "died:  > "]
