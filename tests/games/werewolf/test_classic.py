import pytest

from tests.games.werewolf.village import Village, classic, first_day, role_on
from tests.phones import at_once


@pytest.fixture
def game(party, clock):
    return first_day(party, clock)


def reach_the_last_ballot(game):
    game.moderate("show_of_hands", "Ben")
    game.moderated_night(victim="Flo", looked_at="Cy")
    game.all_vote_for("Cy")


def test_a_whole_game_gives_the_town_its_points_and_tells_the_story(game, party):
    reach_the_last_ballot(game)
    game.moderate("close_ballot")

    assert "You get 10 points" in game["Ed"].stage().words
    assert "You get" not in game["Ben"].stage().words
    assert [role_on(game[name].stage()) for name in ("Ana", "Di")] == ["moderator", "mystic"]
    town = dict.fromkeys(("Di", "Ed", "Flo", "Gus", "Hal"), (10, 1))
    assert game.standings() == {**town, "Ben": (0, 1), "Cy": (0, 1)}

    party.host.tap("Play again")
    history = game["Hal"].get(f"{party.url}/history").words
    assert "Night 1 The pack went after Ed. Di asked whether Ben is a Werewolf." in history
    assert "Di, Gus, and Hal voted for Cy. Cy was voted out." in history


def test_two_last_moves_give_one_result(game):
    reach_the_last_ballot(game)
    close = game["Ana"].stage().moves("close_ballot")[0]
    tabs = [game["Ana"].copy(), game["Ana"].copy()]
    answers = at_once(lambda tab: tab.submit(close, htmx=True).status, tabs)
    assert sorted(answers) == [200, 409]
    assert game.standings()["Di"] == (10, 1)


def test_twenty_simultaneous_ballots_all_count(party, clock):
    game = classic(party, clock, people=22)
    game.moderate("start_night")
    game.moderated_night(victim="Ed", looked_at="Ben")
    ballots = {name: game[name].stage().form("Don't vote") for name in game.living}
    answers = at_once(lambda name: game[name].submit(ballots[name], htmx=True).status, ballots)
    assert answers == [200] * 20
    assert "11 votes are needed. Everyone has voted." in game["Ana"].stage().words


def test_a_resent_step_of_the_script_changes_nothing(party, clock):
    game = classic(party, clock)
    game.moderate("start_night")
    victim = game["Ana"].stage().moves("point")[-1]
    game["Ana"].submit(victim)
    again = game["Ana"].submit(victim)
    assert "had already moved on" in again.words
    assert "Who do you want to ask about?" in again.words


def test_a_vote_from_a_stale_page_misses_the_reopened_ballot(game):
    stale = game["Di"].stage().moves("vote")[0]
    game.moderate("close_ballot")
    assert game["Di"].submit(stale, htmx=True).status == 409
    assert (
        "vote again. 4 votes are needed. 6 players still have to vote." in game["Di"].stage().words
    )


def test_the_moderator_enters_one_vote(game):
    game.moderate("enter_vote", "Gus", "Ben")
    assert "Gus → Ben" in game["Di"].stage().words


def test_undoing_a_death_is_announced(game):
    game.moderate("show_of_hands", "Gus")
    game.moderate("undo")
    stage = game["Gus"].stage()
    assert "The Moderator took back the last step." in stage.words
    assert stage.moves("vote")


def test_house_rules_are_labelled(game):
    game["Ana"].tap("Nobody dies today (house rule)")
    assert "Nobody was voted out, by house rule." in game["Di"].stage().words
    game["Ana"].tap("No victim tonight (house rule)")
    assert "Night 2: Mystic" in game["Ana"].stage().words


def test_the_mystics_answers_stay_under_her_card(game):
    assert "Ben is a Werewolf." in game["Di"].stage().select_one("#my-card .under").text


def test_the_dead_may_watch_once_the_next_phase_has_ended(game):
    assert not game["Ed"].stage().moves("watch")
    game.moderate("show_of_hands", "Ben")
    assert game["Ed"].stage().select_one("#secrets") is None
    game["Ed"].tap("See everyone's secrets")
    assert "Cy: Werewolf" in game["Ed"].stage().select_one("#secrets .under").text


def test_the_passed_phone_shows_one_card_and_no_other_secret(party, clock):
    party.fill(7).seat_without_phone("Gran")
    game = Village(party, clock, {"moderator": party.player_id("Ana")}, Gran="werewolf")
    game.moderate("hand_over", "Gran")
    passed = game["Ana"].stage()
    [card] = passed.select(".cover .under")
    assert "Werewolf" in card.text
    assert role_on(passed) is None
    passed.select_one("#menu").decompose()  # It lists who is here.
    assert not any(name in passed.words for name in game.living if name != "Gran")

    on_its_way = game["Ana"].tap("I have seen my card")
    on_its_way.select_one("#menu").decompose()  # Any game can be paused.
    assert (len(on_its_way.moves()), on_its_way.select(".cover")) == (1, [])
    game["Ana"].tap("Ana has the phone back")
    assert "Gran ✓ Ready" in game["Ana"].stage().words


def test_in_turns_a_rematch_passes_the_job_round_the_table(party, clock):
    game = classic(party, clock, moderator="turns")
    assert game.moderator.name == "Ana"
    game.leave("Cy")
    game.leave("Ben")
    party.fill(10).host.tap("Play again")
    assert game.moderator.name == "Di"


def test_the_moderators_night_shows_no_holder_of_a_role_outside_a_cover(party, clock):
    def uncovered():
        page = game["Ana"].stage()
        for part in page.select(".under, .village, .pick-faces"):
            part.decompose()
        return page.words

    game = classic(party, clock)
    game.moderate("start_night")
    for target in ("Ed", "Ben"):
        game.moderate("point", target)
        assert not {"Ben", "Cy", "Di", "Nod:"} & set(uncovered().replace(".", " ").split())
    cue = game["Ana"].stage().select_one(".is-cue .under").text
    assert " ".join(cue.split()) == "Nod: yes They asked about Ben. Awake: Di."
