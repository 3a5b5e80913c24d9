"""A set's rules for the day: talk, verdicts, ties, last words, and winning by numbers."""

from datetime import timedelta

import pytest

from partynight.engine.protocol import IllegalMove, StaleMove
from partynight.games.werewolf.rules.abilities import Ability, Role
from partynight.games.werewolf.rules.day_rules import DayRules
from tests.games.werewolf.rules.table import MO, deal

either_moderator = pytest.mark.parametrize("narrated", [False, True], ids=["moderator", "narrator"])


def first_day(narrated=False, cards=None, phoneless=(), picks=None, **rules):
    """Ana is the Werewolf, among Vic, Val, Van, Viv, Von and any others. Nobody has died."""
    options = {"day": DayRules(**rules), "open_votes": False}
    game = deal(5, narrated, phoneless, options, ana="werewolf", **(cards or {}))
    game.night(**(picks or {}))
    return game


def part(game):
    return game.view().day_part


def tie(game):
    game.vote(vic="ana", val="ana", ana="vic", van="vic")
    game.close_ballot()


def put_on_trial(game, seat):
    game.vote(viv=seat, von=seat)
    game.wait()


# Talk


@either_moderator
def test_ballot_opens_when_the_talk_has_run_out(narrated):
    game = first_day(narrated, talk_seconds=120)
    assert part(game) == "talk"
    assert "vote" not in game.offers("vic")
    game.wait(119)
    assert part(game) == "talk"
    game.wait(1)
    assert "vote" in game.offers("vic")


@either_moderator
def test_whoever_runs_the_game_can_extend_the_talk_or_cut_it_short(narrated):
    game = first_day(narrated, talk_seconds=120)
    more = game.move(game.leader, "more_time")
    game.send(game.leader, more)
    with pytest.raises(StaleMove):
        game.send(game.leader, more)
    assert game.deadline - game.now == timedelta(minutes=3)
    assert not game.offers("vic") & {"more_time", "move_on", "pause"}
    game.do(game.leader, "move_on")
    assert part(game) == "ballot"


@either_moderator
def test_paused_talk_keeps_its_time(narrated):
    game = first_day(narrated, talk_seconds=120)
    game.wait(100)
    game.do(game.leader, "pause")
    game.wait(500)
    game.do(game.leader, "resume")
    assert (part(game), game.deadline - game.now) == ("talk", timedelta(seconds=20))


@either_moderator
@pytest.mark.parametrize("target", ["vic", "cy"], ids=["villager", "hunter"])
def test_talk_carries_on_after_a_shot(narrated, target):
    game = first_day(narrated, {"ben": "gunner", "cy": "hunter"}, talk_seconds=120)
    game.wait(100)
    game.do("ben", "use_card", target)
    if target == "cy":
        game.wait(5)
        game.shoot("cy", "vic")
    assert (part(game), game.deadline - game.now) == ("talk", timedelta(seconds=20))


def test_talk_carries_on_after_changes_by_hand_and_their_undoing():
    game = first_day(talk_seconds=120)
    for move in (("kill", "vic"), ("revive", "vic"), ("undo",), ("undo",)):
        game.wait(25)
        game.do(MO, *move)
    assert (part(game), game.deadline - game.now) == ("talk", timedelta(seconds=20))


def test_talk_waits_for_a_dead_sheriff_to_name_the_next():
    game = first_day(has_sheriff=True, talk_seconds=120)
    game.do(MO, "show_of_hands", "vic")
    game.wait(100)
    game.do(MO, "kill", "vic")
    game.wait(60)
    game.do(MO, "sheriff_picks", "val")
    assert (part(game), game.deadline - game.now) == ("talk", timedelta(seconds=20))


def test_each_day_has_its_talk():
    game = first_day(talk_seconds=60)
    game.wait()
    game.quiet_day()
    game.night()
    assert (part(game), game.deadline - game.now) == ("talk", timedelta(minutes=1))


def test_talk_that_was_cut_short_by_a_slip_starts_again():
    game = first_day(talk_seconds=60)
    game.do(MO, "move_on")
    game.do(MO, "undo")
    assert (part(game), game.deadline - game.now) == ("talk", timedelta(minutes=1))


def test_clock_waits_while_there_is_no_moderator():
    game = first_day(last_words_seconds=20)
    game.vote_out("vic")
    game.leave(MO)
    game.wait(60)
    assert game.dead == set()
    game.do("ana", "use_narrator")
    game.wait()
    assert game.dead == {"vic"}


# The most votes


@either_moderator
def test_most_votes_need_no_majority(narrated):
    game = first_day(narrated, verdict="most_votes")
    game.vote(vic="val", van="val", val="vic")
    game.close_ballot()
    assert game.dead == {"val"}


@pytest.mark.parametrize(("narrated", "dead"), [(False, {"val"}), (True, set())])
def test_nobody_can_have_the_most_votes_only_with_the_narrator(narrated, dead):
    game = first_day(narrated, verdict="most_votes")
    game.vote(vic="val", van="nobody", viv="nobody")
    game.close_ballot()
    assert (game.phase, game.dead) == ("night", dead)


def test_hidden_votes_do_not_show_in_the_number_needed():
    game = first_day(verdict="most_votes")
    game.vote(vic="val", van="val", val="vic")
    assert game.view().ballot.needed == 1


# Ties


def test_moderator_votes_again_after_a_tie():
    game = first_day(verdict="most_votes")
    tie(game)
    assert (part(game), game.view().ballot.tallies, game.dead) == ("ballot", (), set())


def test_narrator_has_one_runoff_after_a_tie():
    game = first_day(True, verdict="most_votes")
    tie(game)
    assert game.choices("von", "vote") == ("ana", "vic", "nobody")
    tie(game)
    assert (game.phase, game.dead) == ("night", set())


@either_moderator
@pytest.mark.parametrize("verdict", ["majority", "most_votes"])
def test_tie_can_end_the_day_with_nobody_dead(narrated, verdict):
    game = first_day(narrated, verdict=verdict, tie="nobody")
    tie(game)
    assert (game.phase, game.dead) == ("night", set())


def test_lead_without_a_majority_is_no_tie():
    game = first_day(tie="nobody")
    game.vote(vic="ana", val="ana", ana="vic")
    game.close_ballot()
    assert part(game) == "ballot"


def test_scapegoat_dies_of_a_tie_that_would_kill_nobody():
    game = first_day(cards={"ben": "scapegoat"}, tie="nobody")
    tie(game)
    assert game.dead == {"ben"}


# Trials


@either_moderator
def test_trial_is_a_nomination_a_second_a_defence_and_a_majority(narrated):
    game = first_day(narrated, verdict="trial")
    game.vote(vic="val", van="viv")
    assert part(game) == "nomination"
    game.vote(von="val")
    assert (part(game), game.view().accused) == ("defence", ("val",))
    game.wait(45)
    assert game.choices("vic", "vote") == ("val", "nobody")
    game.vote(vic="val", van="val", von="val", viv="val")
    game.close_ballot()
    assert (game.phase, game.dead) == ("night", {"val"})


@either_moderator
def test_half_of_the_votes_acquit(narrated):
    game = first_day(narrated, verdict="trial")
    put_on_trial(game, "val")
    game.vote(vic="val", van="val", von="val")
    game.close_ballot()
    assert (part(game), game.dead, game.news[-1]) == ("nomination", set(), ("acquitted",))


@either_moderator
def test_three_acquittals_end_the_day_and_the_next_has_three_more(narrated):
    game = first_day(narrated, verdict="trial")
    for _day in range(2):
        for seat in ("vic", "val", "van"):
            put_on_trial(game, seat)
            game.close_ballot()
        assert (game.phase, game.dead) == ("night", set())
        game.night()


def test_nominations_are_open_even_when_votes_are_hidden():
    game = first_day(verdict="trial")
    game.vote(vic="val")
    assert game.view().ballot.votes_for("val") == 1


def test_nobody_seconds_their_own_nomination_not_even_the_sheriff():
    game = first_day(verdict="trial", has_sheriff=True)
    game.vote_out("vic")
    game.vote(vic="val")
    game.vote(vic="val")
    assert part(game) == "nomination"


def test_accused_can_end_their_defence_and_can_only_vote_no():
    game = first_day(verdict="trial")
    game.vote(viv="val", von="val")
    with pytest.raises(IllegalMove):
        game.do("viv", "move_on")
    game.do("val", "move_on")
    assert game.choices("val", "vote") == ("nobody",)


def test_narrators_day_ends_when_nobody_is_seconded():
    game = first_day(True, verdict="trial")
    game.vote(vic="val")
    game.wait()
    assert (game.phase, game.dead) == ("night", set())


def test_trial_can_be_run_for_a_table_with_no_phones():
    game = first_day(phoneless=("vic", "val", "van", "viv", "von"), verdict="trial")
    game.do(MO, "enter_vote", "vic", "val")
    game.do(MO, "enter_vote", "van", "val")
    game.do(MO, "move_on")
    game.do(MO, "show_of_hands", "nobody")
    game.do(MO, "show_of_hands", "viv")
    game.do(MO, "move_on")
    game.do(MO, "show_of_hands", "viv")
    assert game.dead == {"viv"}


def test_second_can_be_undone():
    game = first_day(verdict="trial")
    game.vote(vic="val", van="val")
    game.do(MO, "undo")
    assert (part(game), game.state.votes, game.deadline) == ("nomination", {"vic": "val"}, None)


def test_ravens_two_votes_wait_for_that_players_trial():
    game = first_day(cards={"ben": "raven"}, picks={"accuse": "val"}, verdict="trial")
    assert game.view().ballot.totals == ()
    put_on_trial(game, "vic")
    assert game.view().ballot.totals == ()
    game.close_ballot()
    put_on_trial(game, "val")
    assert game.view().ballot.totals == (("val", 2),)


def test_trial_of_someone_who_leaves_is_void():
    game = first_day(verdict="trial")
    put_on_trial(game, "val")
    game.leave("val")
    assert (part(game), game.view().ballot.acquittals) == ("nomination", 0)


def test_gunners_shot_stops_a_trial():
    game = first_day(cards={"ben": "gunner"}, verdict="trial")
    put_on_trial(game, "val")
    game.do("ben", "use_card", "vic")
    assert (part(game), game.dead) == ("nomination", {"vic"})


# Last words


@either_moderator
def test_card_is_turned_up_after_last_words(narrated):
    game = first_day(narrated, last_words_seconds=20)
    game.vote_out("ana")
    assert (part(game), game.player("ana").role, game.winner) == ("last_words", None, None)
    game.wait(20)
    assert game.winner == "town"


def test_prince_has_last_words_like_anyone_and_then_lives():
    game = first_day(cards={"ben": "prince"}, last_words_seconds=20)
    game.vote_out("ben")
    assert (part(game), game.player("ben").role) == ("last_words", None)
    game.do("ben", "move_on")
    assert (game.dead, game.player("ben").role.key) == (set(), "prince")


def test_gunner_cannot_shoot_during_last_words():
    game = first_day(cards={"ben": "gunner"}, last_words_seconds=20)
    game.vote_out("ben")
    assert game.offers("ben") == {"move_on"}


def test_verdict_stands_although_others_leave_during_last_words():
    game = first_day(last_words_seconds=20)
    game.vote_out("ana")
    game.leave("vic", "val", "van", "viv")
    game.wait()
    assert game.winner == "town"


def test_leaving_during_last_words_is_not_dying_and_ends_the_day():
    game = first_day(cards={"ben": "hunter"}, last_words_seconds=20)
    game.vote_out("ben")
    game.leave("ben")
    assert (game.phase, game.dead) == ("night", set())


def test_undo_after_last_words_have_run_out_takes_back_the_verdict():
    game = first_day(last_words_seconds=20)
    game.vote_out("vic")
    game.wait()
    game.do(MO, "undo")
    assert (part(game), game.dead, game.deadline) == ("ballot", set(), None)


# Winning by numbers


@pytest.mark.parametrize(
    ("werewolves", "others", "winner"),
    [
        (1, ["villager"], "werewolves"),
        (1, ["hunter"], None),
        (2, ["witch", "villager"], None),
        (2, ["gunner", "villager"], None),
        (2, ["vigilante", "villager"], None),
        (2, ["hunter", "villager"], "werewolves"),  # one for one leaves them as many as the rest
        (2, ["hunter", "hunter"], None),
        (3, ["witch", "villager"], "werewolves"),
        (3, ["witch", "gunner"], None),
    ],
)
@pytest.mark.parametrize("waits", [False, True])
def test_werewolves_win_at_once_or_when_nothing_left_could_change_it(
    werewolves, others, winner, waits
):
    cards = {f"p{n}": role for n, role in enumerate(["werewolf"] * werewolves + others)}
    game = deal(1, options={"day": DayRules(waits_for_shots=waits)}, **cards)
    game.night(wolves="vic")
    assert game.winner == (winner if waits else "werewolves")


def test_werewolves_win_once_the_last_shot_has_missed():
    options = {"day": DayRules(waits_for_shots=True)}
    game = deal(2, options=options, ana="werewolf", ben="werewolf", cy="gunner")
    game.night(wolves="vic")
    game.do("cy", "use_card", "val")
    assert game.winner == "werewolves"


def test_spent_poison_changes_nothing():
    options = {"day": DayRules(waits_for_shots=True)}
    game = deal(3, options=options, ana="werewolf", ben="werewolf", cy="witch")
    game.night(wolves="vic", poison="val")
    assert game.winner == "werewolves"


def test_shot_that_is_left_counts_once_however_many_were_fired():
    sniper = Role("sniper", abilities=(Ability("shoot", "day", "other", uses=2),))
    pack = dict.fromkeys(("ana", "ben", "cy"), "werewolf")
    game = deal(3, options={"day": DayRules(waits_for_shots=True)}, **pack, di=sniper)
    game.night(wolves="vic")
    assert game.winner is None
    game.do("di", "use_card", "val")
    assert game.winner == "werewolves"


@pytest.mark.parametrize(("other", "winner"), [("villager", "werewolves"), ("hunter", None)])
def test_werewolves_in_love_wait_only_if_a_shot_is_left_to_take_both(other, winner):
    options = {"day": DayRules(waits_for_shots=True)}
    game = deal(1, options=options, ana="werewolf", ben="werewolf", cy="cupid", di=other)
    game.night(link="ana ben", wolves="vic")
    assert game.winner == winner


def test_ravens_two_votes_are_spent_by_an_acquittal():
    game = first_day(cards={"ben": "raven"}, picks={"accuse": "vic"}, verdict="trial")
    for against in (2, 0):
        game.vote_out("vic")
        game.do(MO, "move_on")
        assert game.view().ballot.votes_for("vic") == against
        game.close_ballot()


def test_story_tells_a_trials_yes_from_its_no():
    game = first_day(verdict="trial")
    game.vote_out("vic")
    game.do(MO, "move_on")
    game.vote(ana="vic", val="nobody")
    game.close_ballot()
    told = {each.kind: each.actors for each in game.view().news if each.targets == ("vic",)}
    assert (told["voted"], told["defended"]) == (("ana",), ("val",))


def test_night_has_no_accused_and_no_part_of_the_day():
    game = first_day(last_words_seconds=20)
    game.vote_out("vic")
    game.wait()
    assert (game.phase, game.view().accused, part(game)) == ("night", (), None)


def test_day_that_spares_everyone_has_no_last_words():
    game = first_day(last_words_seconds=20)
    game.vote_out("nobody")
    assert game.phase == "night"


def test_show_of_hands_for_nobody_puts_nobody_on_trial_and_one_for_a_player_is_news():
    game = first_day(verdict="trial")
    game.vote_out("nobody")
    game.night()
    game.vote_out("vic")
    assert (game.view().number, game.news[-1]) == (2, ("tried", "vic"))


@pytest.mark.parametrize(("verdict", "told"), [("majority", "no_majority"), ("most_votes", "tied")])
def test_news_says_why_a_ballot_has_no_verdict(verdict, told):
    game = first_day(verdict=verdict)
    game.close_ballot()
    assert game.news[-1] == ("no_majority",)
    tie(game)
    assert game.news[-1] == (told,)


def test_entered_votes_are_all_shown_until_they_are_void_or_the_ballot_closes():
    game = first_day(narrated=True)
    for voter, choice in (("vic", "val"), ("val", "vic"), ("van", "von")):
        game.do("ana", "enter_vote", voter, choice)
    game.leave("von")
    assert game.view().ballot.entered == ("vic", "val")
    game.close_ballot()
    assert game.view().ballot.entered == ()


def test_player_who_ties_with_nobody_for_the_most_votes_is_in_a_tie():
    game = first_day(narrated=True, verdict="most_votes", tie="nobody")
    game.vote(ana="vic", val="nobody")
    game.close_ballot()
    assert (game.phase, game.dead) == ("night", set())


def test_nomination_that_is_made_twice_is_no_step_to_undo():
    game = first_day(verdict="trial")
    before = game.view(MO).tools.last_step
    game.vote(ana="vic")
    game.vote(ana="vic")
    assert game.view(MO).tools.last_step == before
