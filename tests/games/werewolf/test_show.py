"""Werewolf's moments, its village on the TV, and the replay and awards at its end."""

from itertools import combinations

import pytest

from partynight.games.werewolf.rules.day_rules import DayRules
from partynight.games.werewolf.show.awards import werewolf_awards
from partynight.games.werewolf.show.moments import moments, stored_reveal
from partynight.games.werewolf.show.replay import replay_frames
from partynight.games.werewolf.show.ring import FIGURE, village_ring
from tests.games.werewolf.rules.table import MO, classic, deal


def pauses(game, play, *arguments, **picks):
    before = game.view()
    play(*arguments, **picks)
    return list(moments(before, game.view()))


def names(found):
    return [each.name for each in found]


def awards(game):
    return {each.key: (each.seats, each.figures) for each in werewolf_awards(game.view())}


def test_a_quiet_dawn_is_the_same_as_any_other_until_the_turn():
    found = []
    for protected in ("vic", "val"):
        game = deal(ana="werewolf", di="doctor", villagers=4)
        game.dusk()
        found.append(pauses(game, game.night, wolves="vic", protect=protected))
    quiet, deadly = found
    assert quiet[0] == deadly[0]
    assert quiet[1].seconds == deadly[1].seconds
    assert names(quiet) == ["suspense.dawn", "reveal.quiet"]
    assert names(deadly) == ["suspense.dawn", "reveal.taken"]


@pytest.mark.parametrize(
    ("reveal", "name", "role", "side"),
    [
        ("role", "reveal.caught", "werewolf", "werewolves"),
        ("side", "reveal.caught", None, "werewolves"),
        ("nothing", "reveal.out", None, None),
    ],
)
def test_a_verdict_comes_before_nightfall_and_shows_what_the_set_reveals(reveal, name, role, side):
    game = classic(options={"reveal": reveal})
    game.night(wolves="vic")
    found = pauses(game, game.vote_out, "ana")
    assert names(found) == ["suspense.verdict", name, "nightfall"]
    [player] = stored_reveal(found[1].facts).players
    assert (player.role and player.role.key, player.side) == (role, side)


def test_a_verdict_draws_only_the_votes_of_the_ballot_that_just_closed():
    game = classic()
    game.night(wolves="vic")
    game.vote(ana="cy")
    assert names(pauses(game, game.close_ballot)) == ["suspense.verdict", "reveal.undecided"]
    game.vote(ben="cy", cy="nobody")
    assert pauses(game, game.close_ballot)[0].facts["votes"] == [("ben", "cy")]


def test_last_words_come_between_the_verdict_and_the_card():
    game = classic(options={"day": DayRules(last_words_seconds=20)})
    game.night(wolves="vic")
    assert names(pauses(game, game.vote_out, "ana")) == ["suspense.verdict", "reveal.out"]
    after = pauses(game, game.do, "ana", "move_on")
    assert names(after) == ["suspense.card", "reveal.caught", "nightfall"]


def test_a_death_by_hand_has_no_verdict_to_wait_for():
    game = classic()
    game.night(wolves="vic")
    assert names(pauses(game, game.do, MO, "kill", "val")) == ["reveal.innocent"]


def test_a_winning_shot_is_shown_before_the_win():
    game = deal(ana="werewolf", hal="hunter", villagers=3)
    game.night(wolves="hal")
    found = pauses(game, game.shoot, "hal", "ana")
    assert names(found) == ["suspense.shot", "reveal.caught", "victory.town"]
    assert awards(game)["shot"] == (("hal",), (1,))


@pytest.mark.parametrize("count", [5, 9, 13, 19, 30])
def test_houses_stand_clockwise_in_seat_order_and_clear_of_each_other(count):
    ring = village_ring([str(seat) for seat in range(count)])
    places, side = list(ring.places.values()), FIGURE * ring.scale
    assert ring.scale >= 0.6
    for (x1, y1), (x2, y2) in combinations(places, 2):
        assert max(abs(x1 - x2), abs(y1 - y2)) >= side - 0.1
    for (x1, y1), (x2, y2) in zip(places, places[1:] + places[:1], strict=True):
        assert x1 * y2 - x2 * y1 > 0


def test_the_replay_draws_the_pack_that_was_left_each_night():
    game = classic()
    game.night(wolves="vic", look="ben")
    game.vote_out("ben")
    game.night(wolves="cy")
    game.vote_out("ana")
    night_1, day_1, night_2, _ = replay_frames(game.view())
    assert {*night_1.arrows} == {
        ("ana", "vic", "harm"),
        ("ben", "vic", "harm"),
        ("cy", "ben", "question"),
    }
    assert night_2.arrows == (("ana", "cy", "harm"),)
    assert (night_1.out, day_1.out) == (("vic",), ("vic", "ben"))


def test_awards_go_by_the_votes_and_a_tie_is_shared():
    game = deal(ana="werewolf", cy="mystic", di="doctor", villagers=4)
    game.night(wolves="vic", protect="vic", look="ana")
    game.vote(ana="viv", di="viv", vic="viv", viv="di", cy="viv", val="ana", van="ana")
    game.close_ballot()
    game.night(wolves="vic")
    game.vote(cy="ana", val="ana", van="ana")
    game.close_ballot()
    assert awards(game) == {
        "liar": (("ana",), (1, -5)),
        "guess": (("val", "van"), (2, 2, 2)),
        "rescue": (("di",), (1,)),
        "suspected": (("viv",), (4,)),
    }


def test_nobody_gets_an_award_for_being_caught_at_once_or_for_knowing():
    game = deal(ana="werewolf", cy="mystic", villagers=3)
    game.night(wolves="vic", look="ana")
    game.vote(cy="ana")
    game.close_ballot()
    game.vote_out("ana")
    assert awards(game) == {"liar": ((), ()), "guess": ((), ())}


def test_days_before_joining_the_pack_are_no_lie():
    game = deal(ana="werewolf", cal="cursed", villagers=6)
    game.night(wolves="vic")
    game.vote_out("val")
    game.night(wolves="cal")
    game.vote_out("ana")
    game.night(wolves="van")
    game.vote_out("cal")
    assert awards(game)["liar"] == (("ana", "cal"), (1,))


def test_a_moderator_has_the_news_before_any_other_screen():
    game = classic()
    game.run_to("wake", wolves="vic")
    [line] = game.view("mo").tools.coming_news
    assert (line.kind, line.targets) == ("died", ("vic",))
    assert (game.news, game.view("vic").tools) == ([], None)
