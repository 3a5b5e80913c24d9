import pytest

from tests.games.werewolf.village import Village, narrated, role_on


@pytest.fixture
def game(party, clock):
    """The first night has just fallen."""
    game = narrated(party, clock)
    for phone in party:
        phone.move("seen")
    return game


def covered(phone, cover):
    return " ".join(phone.stage().select_one(f"#{cover} .under").text.split())


def test_a_whole_game_is_recorded_once_with_everyone_in_it(game, party):
    game.narrated_night(Ben="Ed", Di="Ben", Cy="Ana")
    assert covered(game["Di"], "note") == "Ben is a Werewolf."
    game.all_vote_for("Ben")
    assert "Last chance to vote!" in game["Cy"].stage().words
    game.wait(10)

    assert all("The town wins!" in phone.stage().words for phone in party)
    assert "Cy suspected Ana." in game["Ed"].stage().words
    town = dict.fromkeys(("Ana", "Cy", "Di", "Ed", "Flo"), (10, 1))
    assert game.standings() == {**town, "Ben": (0, 1)}


def test_a_night_pick_changes_its_makers_token(game):
    before = game["Cy"].stage().token
    game.move("Cy", "pick", "Ana")
    assert game["Cy"].stage().token != before


def test_a_restart_at_night_keeps_the_cards_and_the_picks(game, party, make_app):
    game.move("Ben", "pick", "Ed")
    party.restart(make_app())
    assert role_on(game["Ben"].stage()) == "werewolf"
    game.wait(30)
    assert "Ed died in the night." in game["Cy"].stage().words


def test_a_phone_that_sleeps_through_the_day_catches_up(game):
    game.move("Di", "pick", "Ben")
    last_seen = game["Di"].stage()
    game.narrated_night(Ben="Ed")
    game.move("Ana", "show_of_hands", "Flo")

    assert game["Di"].submit(last_seen.moves("pick")[0], htmx=True).status == 409
    assert "Night 2 0:30 Day 1 · Flo was voted out." in game["Di"].stage(last_seen.token).words
    assert "Ben is a Werewolf." in covered(game["Di"], "my-card")


def test_a_long_passed_deadline_gives_the_night_its_time_again(game):
    game.move("Ben", "pick", "Ed")
    game.wait(3600)
    assert "Night 1 0:30" in game["Cy"].stage().words
    game.wait(30)
    assert "Day 1 5:00 Ed died in the night." in game["Cy"].stage().words


def test_the_timers_are_options(party, clock):
    game = narrated(party, clock, night_seconds="8", day_seconds="90")
    game.move("Ana", "start_night")
    game.wait(8)
    assert "Day 1 1:30" in game["Cy"].stage().words


def test_a_pause_stops_the_clock(game):
    game.wait(10)
    game["Ana"].tap("Pause")
    game.wait(25)
    assert "The game is paused 0:20" in game["Cy"].stage().words
    game["Ana"].tap("Carry on")
    assert "Night 1 0:20" in game["Cy"].stage().words


def test_a_vote_that_the_host_enters_is_in_full_view(game, party, stranger):
    game.wait(30)
    game.move("Ana", "enter_vote", "Cy", "Ben")
    assert "The host entered the vote of Cy." in stranger.get(party.tv_url).words


def test_cupid_and_the_witch_answer_one_tap_at_a_time(party, clock):
    options = {"moderator": "narrator", "role_set": "love_and_poison"}
    roles = {"Ben": "werewolf", "Cy": "cupid", "Di": "witch", "Ed": "villager", "Flo": "villager"}
    game = Village(party.fill(9), clock, options, **roles)
    game.move("Ana", "start_night")
    game["Cy"].tap("Ed")
    game["Cy"].tap("Flo")
    game.wait(30)
    assert "You are in love with Flo." in covered(game["Ed"], "task")

    game.narrated_night(Ben="Cy")
    assert "The pack chose Cy." in covered(game["Di"], "task")
    game["Di"].tap("Yes")
    game["Di"].tap("Ed")
    game.wait(30)
    assert set(game.seats) - set(game.living) == {"Ed", "Flo"}


def test_a_runoff_against_sparing_everyone_names_both(party, clock):
    game = narrated(party, clock)
    game.move("Ana", "start_night")
    game.narrated_night(Ben="Ed", Di="Ben")
    game.move("Ben", "vote", "Di")
    game.move("Di", "vote", "nobody")
    game.move("Ana", "close_ballot")
    assert "vote again between Di and Nobody." in game["Cy"].stage().words


def test_a_shared_phones_turns_can_be_lengthened_between_them(party, clock):
    party.fill(1).seat_without_phone("Ben", "Cy", "Di", "Ed")
    game = narrated(party, clock, people=1)
    game.move("Ana", "start_night")
    assert "Timer: 0:20" in game["Ana"].stage().words
    game.move("Ana", "set_seconds", "45")
    assert "Timer: 0:45" in game["Ana"].stage().words
    game.wait(100)
    game.move("Ana", "start_turn")
    assert not game["Ana"].stage().moves("set_seconds")
    game.wait(44)
    assert "For Ben's eyes only" in game["Ana"].stage().words
    game.wait(1)
    assert "Pass the phone to Cy" in game["Ana"].stage().words


def test_a_verdict_under_the_next_nights_heading_names_its_day(party, clock):
    game = narrated(party, clock, people=8, safe_first_night="no")
    game.stack_deck(Ben="werewolf", Gus="werewolf", Di="mystic")
    game.move("Ana", "start_night")
    game.narrated_night(Ben="Ed", Gus="Ed")
    game.move("Ana", "show_of_hands", "Flo")
    for name in ("Cy", "Ed"):
        page = game[name].stage()
        assert page.h1.text.strip() == "Night 2"
        news = " ".join(page.select_one(".village-news").text.split())
        assert news.startswith("Day 1 · Flo was voted out.")
