"""The Sheriff's election, vote and successor."""

import pytest
from msgspec.structs import replace

from partynight.games.werewolf.rules.state import without
from tests.games.werewolf.rules.table import MO
from tests.games.werewolf.rules.test_day_rules import either_moderator, first_day, part, tie


def with_sheriff(seat, narrated=False, **settings):
    game = first_day(narrated, has_sheriff=True, **settings)
    game.do(game.leader, "show_of_hands", seat)
    return game


@either_moderator
def test_most_votes_elect_a_sheriff_before_the_first_days_talk(narrated):
    game = first_day(narrated, has_sheriff=True, talk_seconds=60)
    game.vote(vic="vic", val="vic", ana="ana", van="nobody", viv="nobody", von="nobody")
    game.close_ballot()
    assert (game.view().sheriff, part(game), game.dead) == ("vic", "talk", set())


@either_moderator
def test_tied_election_has_one_runoff_and_then_chance_decides(narrated):
    game = first_day(narrated, has_sheriff=True)
    tie(game)
    assert game.choices("von", "vote") == ("ana", "vic", "nobody")
    tie(game)
    assert game.view().sheriff in ("ana", "vic")
    assert game.view().news[-1].answer is True


def test_election_can_be_undone():
    game = with_sheriff("vic")
    game.do(MO, "undo")
    assert (game.view().sheriff, part(game)) == (None, "election")


def test_sheriff_keeps_their_role():
    game = with_sheriff("ana")
    game.quiet_day()
    game.night(wolves="vic")
    assert (game.dead, game.view().sheriff, part(game)) == ({"vic"}, "ana", "ballot")


def test_sheriffs_vote_counts_twice_and_raises_the_majority():
    game = with_sheriff("vic", cards={"ben": "villager"})
    game.vote(vic="ana")
    assert (game.view(MO).ballot.votes_for("ana"), game.view().ballot.needed) == (2, 5)


def test_mayor_who_is_sheriff_has_three_votes():
    game = with_sheriff("ben", cards={"ben": "mayor"})
    game.do("ben", "use_card", "nobody")
    game.vote(ben="ana")
    assert game.view(MO).ballot.votes_for("ana") == 3


@either_moderator
@pytest.mark.parametrize("verdict", ["majority", "most_votes"])
def test_sheriff_decides_a_tie(narrated, verdict):
    game = with_sheriff("von", narrated, tie="sheriff", verdict=verdict)
    tie(game)
    assert game.choices("von", "sheriff_picks") == ("ana", "vic")
    game.do("von", "sheriff_picks", "vic")
    assert (game.phase, game.dead) == ("night", {"vic"})


def test_sheriff_who_is_tied_cannot_pick_themselves():
    game = with_sheriff("vic", tie="sheriff")
    game.vote(vic="ana", ana="vic", van="vic")
    game.close_ballot()
    assert game.choices("vic", "sheriff_picks") == ("ana",)


@pytest.mark.parametrize(
    "lapse",
    [
        lambda game: game.do("von", "sheriff_passes"),
        lambda game: game.wait(30),
        lambda game: game.leave("von"),
    ],
    ids=["passes", "time runs out", "leaves"],
)
def test_tie_that_the_sheriff_does_not_decide_kills_nobody(lapse):
    game = with_sheriff("von", True, tie="sheriff")
    tie(game)
    lapse(game)
    assert (game.phase, game.dead) == ("night", set())


def test_prince_survives_a_tie_break():
    game = with_sheriff("von", tie="sheriff", cards={"ben": "prince"})
    game.vote(vic="ben", ben="vic")
    game.close_ballot()
    game.do("von", "sheriff_picks", "ben")
    assert (game.dead, game.news[-1]) == (set(), ("pardoned", "ben"))


def test_scapegoat_comes_before_the_sheriff():
    game = with_sheriff("von", tie="sheriff", cards={"ben": "scapegoat"})
    tie(game)
    assert (game.phase, game.dead) == ("night", {"ben"})


def test_silenced_sheriff_decides_no_tie():
    game = with_sheriff("von", tie="sheriff", cards={"ben": "silencer"}, picks={"silence": "von"})
    tie(game)
    assert (game.phase, game.dead) == ("night", set())


@either_moderator
def test_sheriff_who_is_voted_out_names_the_next_before_night(narrated):
    game = with_sheriff("vic", narrated)
    game.vote_out("vic")
    game.do("vic", "sheriff_picks", "val")
    assert (game.view().sheriff, game.phase) == ("val", "night")


@either_moderator
def test_sheriff_who_dies_at_night_names_the_next_before_the_day(narrated):
    game = with_sheriff("vic", narrated)
    game.quiet_day()
    game.night(wolves="vic")
    game.do("vic", "sheriff_picks", "val")
    assert (game.view().sheriff, part(game), game.view().number) == ("val", "ballot", 2)


def test_hunter_shoots_before_naming_the_next_sheriff():
    game = with_sheriff("ben", cards={"ben": "hunter"})
    game.vote_out("ben")
    game.shoot("ben", "vic")
    assert "vic" not in game.choices("ben", "sheriff_picks")


def test_nobody_is_named_once_the_game_is_won():
    game = with_sheriff("ana")
    game.vote_out("ana")
    assert game.winner == "town"


@pytest.mark.parametrize(
    "lapse",
    [
        lambda game: game.do("vic", "sheriff_passes"),
        lambda game: game.wait(30),
        lambda game: game.leave("vic"),
    ],
    ids=["passes", "time runs out", "leaves"],
)
def test_office_ends_if_no_successor_is_named(lapse):
    game = with_sheriff("vic", True)
    game.vote_out("vic")
    lapse(game)
    game.night()
    assert (game.view().sheriff, part(game)) == (None, "ballot")


def test_office_ends_when_the_sheriff_leaves_and_then_a_tie_kills_nobody():
    game = with_sheriff("von", tie="sheriff")
    game.leave("von")
    tie(game)
    assert (game.view().sheriff, game.phase, game.dead) == (None, "night", set())


def test_fool_who_loses_their_vote_loses_the_office():
    game = with_sheriff("ben", cards={"ben": "fool"})
    game.vote_out("ben")
    assert (game.view().sheriff, game.phase) == (None, "night")


def test_fool_without_a_vote_cannot_be_named():
    game = with_sheriff("vic", cards={"ben": "fool"})
    game.vote_out("ben")
    game.night(wolves="vic")
    assert "ben" not in game.choices("vic", "sheriff_picks")


@pytest.mark.parametrize(
    ("narrated", "phoneless", "may"), [(False, (), True), (True, ("vic",), True), (True, (), False)]
)
def test_narrators_host_acts_only_for_a_sheriff_with_no_phone(narrated, phoneless, may):
    game = with_sheriff("vic", narrated)
    game.vote_out("vic")
    game.state = replace(game.state, phones=without(game.state.phones, *phoneless))
    assert ("sheriff_picks" in game.offers(game.leader)) is may


def test_election_in_which_nobody_votes_is_a_tie_between_everyone():
    game = first_day(has_sheriff=True)
    game.close_ballot()
    assert game.view().ballot.runoff == game.state.living


def test_story_tells_who_backed_whom():
    game = first_day(has_sheriff=True)
    game.vote(vic="val")
    game.close_ballot()
    assert ("backed", "val") in game.news


def test_no_guest_acts_for_a_sheriff_with_no_phone():
    game = with_sheriff("von", phoneless=["von"], tie="sheriff")
    tie(game)
    assert ("sheriff_picks" in game.offers(MO), game.offers("val")) == (True, set())
