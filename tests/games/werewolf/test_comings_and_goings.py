import pytest

from tests.games.werewolf.village import Village, classic, role_on


@pytest.fixture
def game(party, clock):
    game = classic(party, clock)
    game.moderate("start_night")
    return game


def test_whoever_leaves_is_turned_up_and_gets_no_result(game):
    game.leave("Ben")
    assert "Ben left the game. Ben's card: Werewolf." in game["Di"].stage().words
    game.leave("Cy")
    assert "The town wins!" in game["Di"].stage().words
    assert game.standings().keys() == {"Di", "Ed", "Flo", "Gus", "Hal"}


def test_someone_who_dies_and_goes_home_is_turned_up_once(game):
    game.moderated_night("Ed", "Ben")
    game.leave("Ed")
    news = game["Di"].stage().select_one(".village-news").text
    assert ("Ed left the game." in news, news.count("Ed's card")) == (True, 1)


def test_a_late_arrival_watches_and_joins_the_next_deal(game, party):
    late = party.join("Zed")
    watching = late.stage()
    assert (watching.phase, watching.select(".cover"), watching.moves()) == ("night", [], [])

    game.leave("Ben")
    game.leave("Cy")
    party.fill(10).host.tap("Play again")
    assert role_on(late.stage())


def test_a_claim_moves_the_secrets_to_the_new_phone(game, party):
    new = party.new_phone("Ben")
    new.tap("Ben", on=party.join_url)
    party.host.tap("That's right")
    assert new.stage().status == 404
    game["Di"].tap("That's right")
    assert role_on(new.stage()) == "werewolf"
    assert game["Ben"].stage().status == 404


@pytest.fixture
def abandoned(party, clock):
    """Hal was moderating the first night, and has left."""
    party.fill(8)
    game = Village(party, clock, {"moderator": party.player_id("Hal")}, Di="villager")
    game.moderate("start_night")
    game.leave("Hal")
    return game


def test_the_narrator_takes_over_from_a_moderator_who_left(abandoned):
    assert not abandoned["Hal"].stage().select(".cover")
    assert "The game waits while Ana finds a new Moderator." in abandoned["Di"].stage().words
    abandoned["Ana"].tap("Let the Narrator take over")
    assert abandoned["Di"].stage().moves("pick")
    assert "The Narrator took over" in abandoned["Di"].stage().words


def test_a_watcher_takes_over_from_a_moderator_who_left(abandoned, party):
    late = party.join("Zed")
    abandoned["Ana"].tap("Make them the Moderator")
    assert "Werewolves, open your eyes." in late.stage().words
    assert "Zed took over as Moderator" in abandoned["Di"].stage().words


def test_a_player_gives_up_their_card_to_moderate(abandoned):
    abandoned["Di"].tap("Give up my card and moderate")
    assert role_on(abandoned["Di"].stage()) == "moderator"


def test_a_host_who_goes_home_hands_over_and_leaves_in_one_step(party, clock):
    game = classic(party, clock)
    party.host.post(f"{party.url}/host/leave", player=party.player_id("Ana"))
    assert "Ana" in party.seated()
    party.host.post(f"{party.url}/host/leave", player=party.player_id("Di"))
    assert "Ana" not in party.seated()
    assert "Choose who takes over." in game["Di"].stage().words
