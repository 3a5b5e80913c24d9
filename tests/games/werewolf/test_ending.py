"""The question before a tap that might end the game, and who gets a result."""

import pytest
from msgspec.structs import replace

from tests.games.werewolf.village import Village, first_day


def questions(phone):
    asked = phone.stage().select(".asks:not(#menu *) > .stack > p")
    return [" ".join(each.text.split()) for each in asked]


WARNING = "This could end the game, and the end can't be undone."


@pytest.fixture
def game(party, clock):
    return first_day(party, clock)


def to_the_last_werewolf(game):
    game.moderate("show_of_hands", "Ben")
    game.moderated_night(victim="Flo", looked_at="Cy")


def test_nothing_is_asked_while_the_game_cannot_end(game):
    assert questions(game["Ana"]) == []


def test_both_ways_of_ending_a_ballot_ask_once_it_could_be_the_last(game):
    to_the_last_werewolf(game)
    game.all_vote_for("Cy")
    assert questions(game["Ana"]) == [f"Vote Cy out? {WARNING}"]
    assert WARNING in game["Ana"].stage().moves("show_of_hands")[0].text
    assert questions(game["Di"]) == []


def test_dawn_asks_in_the_same_words_whether_or_not_it_will_end_the_game(game):
    game.moderate("show_of_hands", "Flo")
    dusk, ends = game.state, []
    for first_step in (("point", "Gus"), ("no_victim",)):
        game.state = dusk
        for step in (first_step, ("point", "Ben"), ("next",)):
            game.moderate(*step)
        assert questions(game["Ana"]) == [f"Did you tap the right names? {WARNING}"]
        ends.append(game["Ana"].submit(game["Ana"].stage().moves("next")[0]).phase)
    assert ends == ["finished", "day"]


def test_a_hunters_shot_asks_for_every_name(party, clock):
    options = {"moderator": party.fill(7).player_id("Ana"), "role_set": "house_calls"}
    game = Village(party, clock, options, Di="hunter")
    game.state = replace(game.state, phase="day", turn=2)
    game.moderate("show_of_hands", "Di")
    asked = [f"Was {name} shot?" for name in game.living] + ["Did Di shoot nobody?"]
    assert questions(game["Ana"]) == [f"{each} {WARNING}" for each in asked]


def test_undo_asks_when_someone_has_left_since(game):
    game.moderate("show_of_hands", "Ben")
    game.leave("Flo")
    game.leave("Gus")
    assert questions(game["Ana"]) == [f"Someone has left since then. Undo anyway? {WARNING}"]
    game.moderate("undo")
    assert "The Werewolves win!" in game["Ana"].stage().words


def test_whoever_died_before_going_home_keeps_their_result(game, party):
    table = game["Ed"].get(f"{party.url}/table")
    assert "A player who is already dead keeps their result." in table.words
    game["Ed"].submit(table.form("Leave the table"))
    to_the_last_werewolf(game)
    game.leave("Ben")
    game.leave("Hal")
    game.moderate("show_of_hands", "Cy")
    town = dict.fromkeys(("Di", "Ed", "Flo", "Gus"), (10, 1))
    assert game.standings() == {**town, "Ben": (0, 1), "Cy": (0, 1)}


def test_the_lovers_rule_is_told_to_them_and_again_when_it_costs_them_the_win(party, clock):
    options = {"moderator": party.fill(9).player_id("Ana"), "role_set": "love_and_poison"}
    game = Village(party, clock, options, Ben="werewolf", Cy="werewolf", Ed="villager")
    game.moderate("start_night")
    game.moderate("point", "Ben", "Ed")
    rule = "If just one of you is a Werewolf, you both win only as the last two alive."
    assert rule in game["Ana"].stage().select_one(".line").text
    for step in ("next", "no_victim", "pass", "next", "pass", "pass", "next"):
        game.moderate(step)
    for lover in ("Ben", "Ed"):
        assert rule in game[lover].stage().select_one("#my-card .under").text

    game.leave("Cy")
    game.moderate("show_of_hands", "Ben")
    end = game["Ed"].stage().words
    assert "The town wins!" in end
    assert "Ben and Ed were Lovers, and just one was a Werewolf, so they could win only" in end
    assert game.standings()["Ed"] == (0, 1)
    assert "win only as the last two alive" in party.host.get("/how-to-play/werewolf").words
