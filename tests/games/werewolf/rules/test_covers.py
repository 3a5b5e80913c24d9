"""What is under each cover: a player's task with the Narrator, and the Moderator's call."""

import pytest
from msgspec.structs import replace

from partynight.engine.protocol import IllegalMove
from partynight.games.werewolf.rules import KEPT
from partynight.games.werewolf.rules.play import NotTwoPlayers, VoteForSelf
from tests.games.werewolf.rules.table import MO, classic, deal


def tasks(game, part):
    """Whose task has anything in this part."""
    found = {seat: getattr(game.view(seat).task, part) for seat in game.state.living}
    return {seat: each for seat, each in found.items() if each}


def test_only_those_who_answer_the_attack_are_shown_its_victim():
    game = deal(3, narrated=True, ana="alpha_wolf", ben="witch", cy="mystic")
    game.run_to("heal", wolves="vic")
    assert tasks(game, "victims") == {"ana": ("vic",), "ben": ("vic",)}
    assert tasks(game, "blocked") == {}


def test_only_the_thief_is_shown_the_spare_cards_and_asked_about_them():
    game = deal(3, narrated=True, ana="werewolf", ben="thief", spare=("mystic", "doctor"))
    game.dusk()
    assert [*tasks(game, "spare")] == [*tasks(game, "questions")] == ["ben"]
    assert [role.key for role in game.view("ben").task.spare] == ["mystic", "doctor"]


def test_werewolf_is_shown_the_others_picks_and_not_their_own_again():
    game = classic(narrated=True)
    game.dusk()
    game.do("ana", "pick", "vic")
    game.do("ben", "pick", "val")
    [shown] = game.view("ana").task.question("attack").pack_picks
    assert (shown.by, shown.target) == ("ben", "val")


def test_change_of_card_is_news_in_the_next_nights_task_only():
    game = deal(3, narrated=True, ana="werewolf", ben="cursed", cy="villager")
    game.night(wolves="ben")
    game.quiet_day()
    assert [*tasks(game, "news")] == ["ben"]
    game.night()
    game.quiet_day()
    assert tasks(game, "news") == {}


def test_with_a_moderator_players_get_no_task_and_no_note_that_could_not_have_news():
    game = classic()
    game.dusk()
    assert game.view("ana").task is None
    game.night()
    assert game.view("cy").note is None


def test_moderator_is_shown_the_card_to_show_the_wolf_mystic():
    game = deal(3, ana="wolf_mystic", ben="doctor")
    game.run_to("nod", unmask="ben")
    assert [role.key for role in game.call.shows] == ["doctor"]


def test_call_for_a_thief_who_was_not_dealt_has_the_usual_buttons():
    game = deal(3, ana="werewolf", ben="mystic", spare=("thief", "doctor"))
    game.dusk()
    assert (game.call.awake, game.choices(MO, "point")) == ((), ("first_card", "second_card"))


def test_pack_meets_on_a_first_night_without_a_victim():
    game = classic(options={"first_night_victim": False})
    assert game.script() == ["meet_pack", "look", "nod", "wake"]


def test_whoever_changed_is_woken_on_the_next_night_only():
    game = deal(3, ana="werewolf", ben="mystic", cy="apprentice")
    game.night(wolves="ben")
    for woken in (("cy",), ()):
        game.quiet_day()
        assert (game.call.act, game.call.about) == ("meet_changed", woken)
        game.night()


def test_role_whose_only_card_is_turned_up_is_called_no_more_even_if_it_had_changed():
    game = deal(5, ana="alpha_wolf", ben="piper")
    game.night(wolves="ben", convert="ben")
    game.vote_out("ben")
    assert game.script() == ["attack", "convert", "meet_turned", "wake"]


def test_one_heir_adds_no_call():
    game = deal(3, ana="werewolf", ben="mystic", cy="heir")
    game.night()
    game.quiet_day()
    assert game.script().count("look") == 1


@pytest.mark.parametrize(
    ("role", "act", "picks", "reasons"),
    [
        ("mystic", "look", {}, {"ben": "self"}),
        ("doctor", "protect", {"protect": "vic"}, {"vic": "last_night"}),
        ("great_wolf", "maul", {}, {"ana": "in_pack", "ben": "self"}),
        (
            "piper",
            "charm",
            {"charm": "vic val"},
            {"ben": "self"} | dict.fromkeys(("vic", "val"), "charmed"),
        ),
        ("cult_leader", "recruit", {"recruit": "vic"}, {"ben": "self", "vic": "in_cult"}),
        (
            "lone_wolf",
            "kill",
            {},
            {"ben": "self"} | dict.fromkeys(("vic", "val", "van"), "not_in_pack"),
        ),
    ],
)
def test_moderator_is_told_why_someone_cannot_be_picked(role, act, picks, reasons):
    game = deal(3, ana="werewolf", ben=role)
    game.night(**picks)
    game.quiet_day()
    game.run_to(act)
    assert game.view(MO).tools.ruled_out == reasons


def test_slips_that_faces_allow_are_named():
    game = deal(3, ana="werewolf", ben="cupid")
    game.dusk()
    with pytest.raises(NotTwoPlayers):
        game.do(MO, "point", "vic")
    game.run_to("attack")
    with pytest.raises(IllegalMove) as refused:
        game.do(MO, "point", "ana")
    assert refused.type is IllegalMove
    game.night()
    with pytest.raises(VoteForSelf):
        game.do(MO, "enter_vote", "vic", "vic")


@pytest.mark.parametrize(("name", "is_control"), [("no_victim", True), ("undo", False)])
def test_move_is_refused_as_a_control_and_a_control_as_a_move(name, is_control):
    game = classic()
    game.dusk()
    with pytest.raises(IllegalMove):
        game.send(MO, replace(game.move(MO, name), is_control=is_control))
    game.send(MO, replace(game.move(MO, name), is_control=not is_control))


def test_player_with_nothing_to_pick_suspects_someone_in_the_picks_only():
    game = deal(3, narrated=True, ana="werewolf", ben="vigilante", cy="witch", di="werewolf")
    game.night(execute="di")
    game.quiet_day()
    assert [each.act for each in game.view("ben").task.questions] == ["suspect"]
    assert "nobody" in game.choices("ben", "pick")
    game.wait()
    assert game.view("ben").task.questions == ()


def test_pair_is_the_last_two_different_names_tapped():
    game = deal(3, narrated=True, ana="werewolf", ben="cupid")
    game.dusk()
    for name in ("ana", "vic", "val", "val"):
        game.do("ben", "pick", KEPT, name)
    assert game.view("ben").task.picked == ("vic", "val")


def test_task_is_for_the_night_and_the_note_for_the_day():
    game = classic(narrated=True)
    game.dusk()
    assert game.view("cy").note is None
    game.night()
    assert game.view("cy").task is None


@pytest.mark.parametrize("seed", range(1, 7))
def test_mystics_place_in_the_calls_does_not_tell_that_the_other_has_died(seed):
    game = deal(
        3, options={"reveal": "nothing"}, seed=seed, ana="werewolf", ben="mystic", cy="mystic"
    )
    firsts = []
    for _ in range(2):
        game.run_to("look", wolves="cy" if not firsts else None)
        firsts.append(game.call.awake == ("ben",))
        game.night()
        game.quiet_day()
    assert firsts[0] == firsts[1]


def test_thief_is_called_once_whether_or_not_they_take_a_card():
    game = deal(3, ana="werewolf", ben="thief", spare=("werewolf", "wolf_cub"))
    assert game.script().count("take") == 1
