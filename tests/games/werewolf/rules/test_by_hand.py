"""The Moderator kills, revives and changes roles by hand, and enters a real pack's cards."""

import pytest

from partynight.games.werewolf.rules.day_rules import DayRules
from partynight.games.werewolf.rules.roles import BUILT_IN
from tests.games.werewolf.rules.table import MO, classic, deal

BY_HAND = {"kill", "revive", "change_role"}


def first_day(game):
    game.night(wolves="vic")
    return game


def told(game):
    return [(line.kind, *line.actors, *line.targets) for line in game.state.story]


def test_only_a_moderator_changes_anything_by_hand():
    game = first_day(classic())
    assert game.offers(MO) >= BY_HAND
    assert not BY_HAND & game.offers("ana")
    assert not BY_HAND & first_day(classic(narrated=True)).offers("ana")


def test_a_kill_by_day_turns_up_the_card_and_the_day_goes_on():
    game = first_day(classic())
    game.vote(val="ana")
    game.do(MO, "kill", "ana")
    assert (game.phase, game.player("ana").role.key) == ("day", "werewolf")
    assert game.news[-1] == ("struck", "ana")
    assert game.view().ballot.tallies == ()


def test_a_kill_takes_a_lover_along_and_a_revival_brings_both_back():
    game = deal(ana="werewolf", cy="cupid", villagers=5)
    game.night(link="vic val")
    game.do(MO, "kill", "vic")
    assert game.dead == {"vic", "val"}
    game.do(MO, "revive", "val")
    assert (game.dead, game.view("vic").card.lover) == (set(), "val")


def test_a_hunter_who_is_killed_at_night_shoots_at_dawn():
    game = deal(ana="werewolf", cy="hunter", villagers=5)
    game.dusk()
    game.do(MO, "kill", "cy")
    assert game.call.act == "attack"
    game.night(wolves="vic")
    assert game.view().hunter == "cy"


def test_a_sheriff_who_is_killed_names_the_next():
    game = first_day(classic(options={"day": DayRules(has_sheriff=True)}))
    game.do(MO, "show_of_hands", "val")
    game.do(MO, "kill", "val")
    game.do("val", "sheriff_picks", "van")
    assert (game.view().sheriff, game.view().day_part) == ("van", "ballot")


def test_killing_tonights_victim_asks_the_pack_again_and_says_why():
    game = classic()
    game.run_to("look", wolves="vic")
    game.do(MO, "kill", "vic")
    assert (game.call.act, game.view(MO).tools.asked_again) == ("attack", ("vic",))


def test_a_revived_player_votes_again_and_their_card_is_face_down():
    game = first_day(classic())
    game.do(MO, "revive", "vic")
    assert "vote" in game.offers("vic")
    assert (game.player("vic").role, game.news[-1]) == (None, ("revived", "vic"))


def test_whoever_has_watched_the_secrets_cannot_be_revived():
    game = first_day(classic())
    game.vote_out("val")
    game.do("vic", "watch")
    assert game.choices(MO, "revive") == ("val",)


def test_a_changed_role_is_news_only_to_those_it_concerns_until_the_story():
    game = first_day(classic())
    before = game.view("cy"), game.view()
    game.do(MO, "change_role", "val", "werewolf")
    assert (game.view("cy"), game.view()) == before
    assert (game.card("val"), game.view("ana").card.pack) == ("werewolf", ("ben", "val"))
    assert ("recast", "val") in told(game)
    game.do(MO, "undo")
    assert (game.view("cy"), game.view()) == before


def test_the_script_tells_a_changed_player_and_calls_their_new_role():
    game = classic()
    game.night(wolves="cy")
    game.do(MO, "change_role", "val", "mystic")
    game.quiet_day()
    assert (game.call.act, game.call.about) == ("meet_changed", ("val",))
    game.night(look="ana")
    assert game.answers("val") == [True]


@pytest.mark.parametrize(
    "change", [("kill", "ana"), ("revive", "vic"), ("change_role", "ana", "villager")]
)
@pytest.mark.parametrize("at_night", [False, True])
def test_each_change_can_be_undone(change, at_night):
    game = first_day(classic())
    if at_night:
        game.quiet_day()
    before = game.view(MO)
    game.do(MO, *change)
    assert game.view(MO).tools.last_step.move == change[0]
    game.do(MO, "undo")
    after = game.view(MO)
    assert (after.players, after.secrets, after.news) == (
        before.players,
        before.secrets,
        before.news,
    )


def test_a_change_that_decides_the_game_waits_for_the_moderator_to_end_it():
    game = first_day(deal(ana="werewolf", villagers=5))
    game.do(MO, "change_role", "ana", "villager")
    assert [move.name for move in game.view(MO).moves] == ["end_game"]
    game.do(MO, "change_role", "val", "werewolf")
    assert "end_game" not in game.offers(MO)
    game.do(MO, "undo")
    assert game.winner is None
    game.do(MO, "end_game")
    assert game.winner == "town"


def test_an_earlier_verdict_does_not_make_a_revived_tanner_win():
    game = first_day(deal(ana="werewolf", cy="tanner", villagers=6))
    game.vote_out("val")
    game.do(MO, "revive", "val")
    game.do(MO, "change_role", "val", "tanner")
    game.night(wolves="val")
    assert game.winner is None


def enter(game, *holders):
    game.do(MO, "real_pack")
    for holder in holders:
        game.do(MO, "has_card", holder)


def test_real_cards_replace_the_apps_deal_and_all_that_it_told():
    game = classic()
    enter(game, "vic", "val", "ana")
    assert game.view("ana").card is None
    game.do(MO, "confirm_cards")
    cards = [game.card(seat) for seat in ("vic", "val", "ana", "ben", "cy")]
    assert cards == ["werewolf", "werewolf", "mystic", "villager", "villager"]
    assert (game.view("vic").card.pack, game.view("ana").card.pack) == (("val",), ())
    game.night(wolves="ben", look="vic")
    assert game.answers("ana") == [True]


def test_nobody_gets_two_real_cards_and_undo_goes_back_to_the_apps():
    game = classic()
    enter(game, "vic")
    assert "vic" not in game.choices(MO, "has_card")
    game.do(MO, "undo")
    game.do(MO, "undo")
    assert (game.card("ana"), game.card("vic")) == ("werewolf", "villager")


def test_with_a_thief_two_real_cards_are_spare_but_never_the_last_werewolf():
    game = deal(ana="thief", ben="werewolf", villagers=3, spare=("werewolf", "mystic"))
    enter(game, "nobody")
    assert "nobody" not in game.choices(MO, "has_card")
    for holder in ("vic", "val", "ana"):
        game.do(MO, "has_card", holder)
    game.do(MO, "confirm_cards")
    game.dusk()
    assert game.call.awake == ("val",)
    assert set(game.call.shows) == {BUILT_IN["werewolf"], BUILT_IN["villager"]}


def test_a_phoneless_player_is_shown_their_card_again_and_nothing_else():
    game = classic(phoneless=("cy",))
    game.night(wolves="vic", look="ana")
    assert game.choices(MO, "show_card") == ("cy",)
    game.do(MO, "show_card", "cy")
    lent = game.view(MO)
    assert (lent.handed_card.role.key, lent.handed_card.looks[0].about) == ("mystic", ("ana",))
    assert (lent.secrets, lent.tools, game.offers(MO)) == (None, None, {"seen", "take_back"})
    game.do(MO, "seen")
    game.do(MO, "take_back")
    assert "close_ballot" in game.offers(MO)


def test_a_lent_phone_stays_lent_when_the_game_moves_on():
    game = deal(ana="werewolf", ben="hunter", villagers=4, phoneless=("val",))
    game.night(wolves="ben")
    game.do(MO, "show_card", "val")
    game.shoot("ben", "vic")
    assert (game.view(MO).secrets, game.view(MO).handed_card.seat) == (None, "val")


def test_whoever_has_gone_or_has_moderated_cannot_be_revived():
    game = first_day(classic())
    game.do(MO, "kill", "val")
    game.do(MO, "kill", "cy")
    game.leave("val")
    game.do(MO, "appoint", "cy")
    assert game.choices("cy", "revive") == ("vic",)


def test_a_change_of_role_voids_that_players_pick_tonight():
    game = deal(4, ana="werewolf", ben="doctor")
    game.run_to("attack", protect="vic")
    game.do(MO, "change_role", "ben", "villager")
    game.night(wolves="vic")
    assert game.dead == {"vic"}


def test_the_script_wakes_the_changed_only_on_the_night_after_the_change():
    game = first_day(classic())
    game.do(MO, "change_role", "val", "mystic")
    for is_called in (True, False):
        game.quiet_day()
        assert ("meet_changed" in game.script()) == is_called


def test_a_kill_that_voids_no_answer_asks_nobody_again():
    game = classic()
    game.run_to("look", wolves="vic")
    game.do(MO, "kill", "val")
    assert (game.call.act, game.view(MO).tools.asked_again) == ("look", ())


def test_the_day_goes_on_after_the_shot_of_a_hunter_who_was_killed_by_hand():
    game = first_day(deal(5, ana="werewolf", ben="hunter"))
    game.do(MO, "kill", "ben")
    game.shoot("ben", "val")
    assert (game.phase, game.view().number) == ("day", 1)


def test_a_hunter_who_is_revived_before_dawn_does_not_shoot():
    game = deal(4, ana="werewolf", ben="hunter")
    game.dusk()
    game.do(MO, "kill", "ben")
    game.do(MO, "revive", "ben")
    game.night()
    assert game.phase == "day"


def test_only_the_moderator_enters_real_cards_or_ends_a_decided_game():
    game = deal(4, ana="werewolf")
    game.do(MO, "real_pack")
    assert game.offers("vic") == set()
    game.do(MO, "undo")
    game.dusk()
    game.do(MO, "kill", "ana")
    assert ("end_game" in game.offers(MO), game.offers("vic")) == (True, set())


def test_undo_button_names_a_public_target_and_never_a_secret_one():
    game = classic()
    game.run_to("look", wolves="vic")
    steps = [game.view(MO).tools.last_step]
    for move in (("change_role", "val", "mystic"), ("kill", "van")):
        game.do(MO, *move)
        steps.append(game.view(MO).tools.last_step)
    assert [(step.seat, step.call and step.call.act) for step in steps] == [
        (None, "attack"),
        (None, None),
        ("van", None),
    ]


def test_undoing_a_kill_at_night_is_announced():
    game = classic()
    game.dusk()
    game.do(MO, "kill", "vic")
    game.do(MO, "undo")
    assert game.view().just_undone
