import pytest

from partynight.engine.protocol import IllegalMove, Placing, StaleMove
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules import NOBODY
from partynight.games.werewolf.rules.own_secrets import Finding
from tests.games.werewolf.rules.table import MO, VILLAGERS, classic, deal


@pytest.fixture
def day():
    """Eight are alive, so a majority is five."""
    game = classic()
    game.night(wolves="vera")
    return game


def test_night_comes_first_with_the_werewolves_and_then_the_mystic():
    assert classic().script() == ["attack", "look", "nod", "wake"]


def test_only_the_moderator_acts_at_night():
    game = classic()
    game.dusk()
    assert not any(game.offers(seat) for seat in game.state.players)


def test_werewolves_wake_together_and_know_each_other():
    game = classic()
    game.dusk()
    assert game.call.awake == ("ana", "ben")
    assert [game.view(seat).card.pack for seat in ("ana", "cy")] == [("ben",), ()]


def test_victim_is_a_living_player_outside_the_pack(day):
    day.quiet_day()
    assert day.choices(MO, "point") == ("cy", "vic", "val", "van", "viv", "von")


@pytest.mark.parametrize(("seat", "nod"), [("ana", True), ("vic", False)])
def test_mystic_learns_from_a_nod_whether_a_player_is_a_werewolf(seat, nod):
    game = classic()
    game.run_to("nod", look=seat)
    assert (game.call.about, game.call.nod) == ((seat,), nod)


def test_mystic_looks_at_another_living_player(day):
    day.quiet_day()
    day.run_to("look")
    assert day.choices(MO, "point") == ("ana", "ben", "vic", "val", "van", "viv", "von")


def test_mystics_past_answers_stay_under_her_card():
    game = classic()
    game.night(look="ana")
    game.quiet_day()
    game.night(look="vic")
    assert game.view("cy").card.looks == (
        Finding("look", 1, ("ana",), True),
        Finding("look", 2, ("vic",), False),
    )


def test_day_names_the_victim_and_turns_up_their_card(day):
    assert (day.phase, day.news) == ("day", [("died", "vera")])
    assert day.player("vera").role.key == "villager"


def test_majority_kills_turns_up_the_card_and_night_falls_again(day):
    day.vote(ben="ana", cy="ana", vic="ana", val="ana", van="ana")
    assert day.dead == {"vera"}
    day.close_ballot()
    assert day.player("ana").role.key == "werewolf"
    assert (day.phase, day.view().number) == ("night", 2)


def test_majority_is_more_than_half_of_the_living_and_abstaining_does_not_lower_it(day):
    day.vote(cy="ana", vic="ana", val="ana", van="ana", viv=NOBODY, von=NOBODY)
    assert (day.view().ballot.needed, day.view().ballot.yet_to_vote) == (5, ("ana", "ben"))
    day.close_ballot()
    assert day.dead == {"vera"}


def test_abstentions_never_end_the_day(day):
    day.vote(**dict.fromkeys(day.state.living, NOBODY))
    day.close_ballot()
    assert day.phase == "day"


def test_ballot_is_open_and_changeable(day):
    day.vote(cy="ana", vic="ben")
    day.vote(cy="ben")
    assert [(each.choice, each.voters) for each in day.view().ballot.tallies] == [
        ("ben", ("cy", "vic"))
    ]


@pytest.mark.parametrize("move", [("cy", "vote", "cy"), (MO, "enter_vote", "cy", "cy")])
def test_no_vote_for_oneself(day, move):
    with pytest.raises(IllegalMove):
        day.do(*move)


def test_only_the_moderator_closes_the_ballot(day):
    day.vote(**dict.fromkeys(VILLAGERS[:5], "ana"), ana="cy", ben="cy", cy="ana")
    assert (day.phase, day.deadline, day.offers("ana")) == ("day", None, {"vote"})


def test_votes_made_from_the_same_screen_all_count(day):
    moves = {seat: day.move(seat, "vote", "ana") for seat in VILLAGERS[:5]}
    for seat, move in [*moves.items(), *moves.items()]:
        day.send(seat, move)
    assert day.view().ballot.tallies[0].voters == VILLAGERS[:5]


def test_moderator_can_enter_any_one_players_vote(day):
    day.do(MO, "enter_vote", "vic", "ana")
    assert day.view("vic").ballot.my_vote == "ana"


def test_moderator_can_enter_a_show_of_hands(day):
    day.do(MO, "show_of_hands", "ana")
    assert day.news == [("show_of_hands",), ("voted_out", "ana")]


def test_tie_never_kills_so_the_talk_goes_on_and_the_ballot_reopens(day):
    day.vote(ana="cy", ben="cy", vic="cy", val="cy", cy="ana", van="ana", viv="ana", von="ana")
    began, late = day.view().ballot.talk_began, day.move("cy", "vote", "ben")
    day.wait(60)
    day.close_ballot()
    ballot = day.view().ballot
    assert (day.dead, ballot.tallies, ballot.talk_began) == ({"vera"}, (), began)
    with pytest.raises(StaleMove):
        day.send("cy", late)


def test_house_rule_nobody_dies_today(day):
    day.do(MO, "spare_everyone")
    assert (day.phase, day.dead, day.news) == ("night", {"vera"}, [("spared",)])


def test_house_rule_no_victim_tonight():
    game = classic()
    game.dusk()
    game.do(MO, "no_victim")
    game.night()
    assert (game.dead, game.news) == (set(), [("died",)])


def test_whoever_dies_at_night_still_acts_that_night():
    game = classic()
    game.night(wolves="cy", look="ana")
    assert game.view("cy").card.looks == (Finding("look", 1, ("ana",), True),)


@pytest.mark.parametrize(("reveal", "keeps"), [("role", False), ("side", True), ("nothing", True)])
def test_dead_role_keeps_its_step_unless_turned_up(reveal, keeps):
    game = classic(options={"reveal": reveal})
    game.night(wolves="cy")
    game.quiet_day()
    assert ("look" in game.script()) == keeps


def test_step_kept_for_the_dead_takes_no_pick():
    game = classic(options={"reveal": "nothing"})
    game.night(wolves="cy")
    game.quiet_day()
    game.run_to("look")
    game.do(MO, "point", "ana")
    assert (game.call.act, game.call.awake, game.call.nod) == ("nod", (), None)


def test_dead_may_not_vote_or_be_voted_for(day):
    assert day.offers("vera") == set()
    assert "vera" not in day.choices("cy", "vote")


def test_dead_may_lift_a_cover_once_the_phase_after_their_death_has_ended(day):
    day.vote_out("von")
    assert (day.offers("vera"), day.offers("von")) == ({"watch"}, set())
    assert day.view("vera").secrets is None
    day.do("vera", "watch")
    day.run_to("look", wolves="vic")
    secrets = day.view("vera").secrets
    assert secrets.roles["ana"].key == "werewolf"
    assert [(line.kind, line.targets) for line in secrets.night] == [("attack", ("vic",))]


def test_werewolves_win_when_as_many_as_the_town():
    game = deal(ana="werewolf", ben="werewolf", villagers=4)
    game.night(wolves="vic")
    assert werewolf.outcome(game.state) is None
    game.vote_out("val")
    assert (game.phase, game.winner, game.winners) == ("finished", "werewolves", {"ana", "ben"})


def test_victory_is_checked_at_dawn_too():
    game = deal(ana="werewolf", villagers=2)
    game.night(wolves="vic")
    assert game.winner == "werewolves"


def test_whole_town_wins_dead_or_alive_when_no_werewolf_lives_and_moderator_gets_no_result():
    game = deal(ana="werewolf", cy="mystic", villagers=2)
    game.night(wolves="cy")
    game.vote_out("ana")
    assert werewolf.outcome(game.state) == (
        Placing("ana", False, side="werewolves", role="werewolf"),
        Placing("cy", True, side="town", role="mystic"),
        Placing("vic", True, side="town", role="villager"),
        Placing("val", True, side="town", role="villager"),
    )


def test_end_shows_every_role_and_tells_the_story_night_by_night():
    game = deal(ana="werewolf", cy="mystic", di="doctor", villagers=2, narrated=True)
    game.night(wolves="vic", look="ana", protect="di", suspect="cy")
    game.vote(cy="ana", di="ana", val="ana", ana="cy")
    game.close_ballot()
    night, day = game.view().ending.story
    assert all(player.role for player in game.view().players)
    assert (night.phase, night.number, day.phase, day.number) == ("night", 1, "day", 1)
    assert [(line.actors, line.kind, line.targets) for line in night.lines + day.lines] == [
        (("di",), "protect", ("di",)),
        (("ana",), "attack", ("vic",)),
        (("cy",), "look", ("ana",)),
        (("vic", "val"), "suspect", ("cy",)),
        ((), "died", ("vic",)),
        (("ana",), "voted", ("cy",)),
        (("cy", "di", "val"), "voted", ("ana",)),
        ((), "voted_out", ("ana",)),
    ]
    assert night.lines[2].answer
