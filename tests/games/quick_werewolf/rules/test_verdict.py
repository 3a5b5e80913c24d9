import pytest

from partynight.games.quick_werewolf import rules
from tests.games.quick_werewolf.village import Village

WITH_WEREWOLF = {"ana": "villager", "ben": "tanner", "cy": "minion", "di": "werewolf"}
WITHOUT = WITH_WEREWOLF | {"di": "mystic"}
NO_MINION = WITHOUT | {"cy": "mason"}


def votes_against(out):
    """Two votes for each of them."""
    voters, votes = ["ana", "ben", "cy", "di"], {}
    for name in out * 2:
        free = [each for each in voters if each not in (name, *votes)]
        votes[max(free, key=out.count)] = name
    return votes


@pytest.mark.parametrize(
    ("cards", "out", "winners"),
    [
        (WITH_WEREWOLF, "di", "ana"),
        (WITH_WEREWOLF, "di ben", "ana ben"),
        (WITH_WEREWOLF, "ben", "ben"),
        (WITH_WEREWOLF, "ana", "cy di"),
        (WITH_WEREWOLF, "cy", "cy di"),
        (WITH_WEREWOLF, "", "cy di"),
        (WITHOUT, "", "ana di"),
        (WITHOUT, "ben", "ben"),
        (WITHOUT, "ben cy", "ben"),
        (WITHOUT, "cy", "ana di"),
        (WITHOUT, "ana", "cy"),
        (NO_MINION, "ana", ""),
    ],
)
def test_the_winners(cards, out, winners):
    game = Village("werewolf minion villager", **cards).night().vote(**votes_against(out.split()))
    assert (game.out, game.winners) == (set(out.split()), set(winners.split()))


def test_nobody_is_out_if_nobody_has_more_than_one_vote():
    game = Village(ana="werewolf", ben="hunter", cy="villager").night()
    assert game.vote(ana="ben", ben="cy", cy="ana").out == set()


def test_you_win_as_your_morning_card_and_are_recorded_with_the_one_you_were_dealt():
    game = Village(ana="robber", ben="werewolf", cy="villager").night(ana="ben")
    game.vote(ana="ben", cy="ben")
    ana, ben, _ = rules.outcome(game.state)
    assert (ana.won, ana.side, ana.role) == (True, "werewolves", "robber")
    assert (ben.won, ben.side, ben.role) == (False, "town", "werewolf")
