"""Werewolf's fullest screens, for tests/browser/games/test_every_screen.py."""

from tests.games.suite.twelve import ARABIC, LONG
from tests.games.werewolf.roles.making import build_set
from tests.games.werewolf.village import Village


def come_back(party, name):
    """Their phone is flat, and a borrowed one asks for their name."""
    borrowed = party.new_phone(name)
    borrowed.post(party.join_url, player=party.player_id(name))
    return borrowed


def classic(party, clock):
    roles = {"Ben": "werewolf", ARABIC: "werewolf", "Di": "mystic"}
    game = Village(party, clock, {"moderator": party.player_id("Ana")}, **roles)
    yield "moderator's deal", game["Ana"]
    yield "deal", game["Ben"]
    yield "deal", None
    game.moderate("start_night")
    yield "script", game["Ana"]
    yield "asleep", game["Ben"]
    game.moderate("point", LONG)
    game.moderate("point", ARABIC)
    yield "nod", game["Ana"]
    borrowed = come_back(party, "Cy")
    yield "claim", game["Ana"]
    for name in ("Ana", "Ed"):
        game[name].tap("That's right")
    party.phones["Cy"] = borrowed
    yield "claimed", borrowed
    game.moderate("next")
    game.moderate("next")
    late = party.join("Zoe")
    for name in ("Cy", "Di", "Ed"):
        game.move(name, "vote", ARABIC)
    yield "moderator's day", game["Ana"]
    yield "ballot", game["Cy"]
    yield "late", late
    yield "day", None
    clock.advance(minutes=3)
    game.moderate("show_of_hands", ARABIC)
    yield "second night", game["Ana"]
    party.host.post(f"{party.url}/host", player=party.player_id("Di"))
    game["Di"].post(f"{party.url}/seats/{game.seats['Ana']}/remove")
    yield "no moderator", game["Di"]
    game["Di"].move("use_narrator")
    game["Di"].post(f"{party.url}/seats/{game.seats['Ben']}/remove")
    yield "end", game["Di"]
    yield "end", None


def narrated(party, clock):
    options = {"moderator": "narrator", "role_set": "love_and_poison"}
    roles = {"Ben": "werewolf", "Cy": "cupid", "Di": "witch", LONG: "hunter"}
    game = Village(party, clock, options, **roles)
    game.move("Ana", "start_night")
    game.move("Cy", "pick", LONG, ARABIC)
    yield "cupid", game["Cy"]
    yield "night", None
    game.wait(30)
    game.move("Ben", "pick", LONG)
    game.wait(30)
    yield "witch", game["Ana"]
    game.wait(30)
    yield "shot", game[LONG]
    game.move(LONG, "shoot", "Cy")
    yield "three deaths", game["Ana"]
    yield "three deaths", None
    game.move("Ana", "pause")
    yield "paused", game["Ana"]


def crowd(party, clock):
    party.seat_without_phone(*(f"Guest {number}" for number in range(18)))
    options = {"moderator": party.player_id("Ana"), "werewolves": 1}
    game = Village(party, clock, options, Ben="werewolf")
    game.leave("Ben")
    yield "end of twenty-nine", party.host
    yield "end of twenty-nine", None


def club_day(party, clock):
    rules = {
        "talk_minutes": "2",
        "verdict": "trial",
        "has_sheriff": "y",
        "last_words_seconds": "20",
    }
    options = {"moderator": party.player_id("Ana"), "role_set": build_set(party, "Club", **rules)}
    game = Village(party, clock, options, Ben="werewolf", Cy="werewolf", Di="mystic")
    game.moderate("start_night")
    game.moderated_night(victim="Ed", looked_at="Ben")
    game.move("Ed", "predict", "Ben", "yes")
    yield "election", game["Di"]
    game.moderate("show_of_hands", LONG)
    yield "talk", game["Ana"]
    game.moderate("move_on")
    for name in ("Cy", "Di"):
        game.move(name, "vote", LONG)
    yield "defence", game[LONG]
    game.moderate("move_on")
    game.move("Di", "vote", LONG)
    yield "judgement", game["Di"]
    yield "judgement", None
    game.moderate("show_of_hands", LONG)
    game.moderate("move_on")
    yield "succession", game[LONG]


def one_phone(party, clock):
    party.seat_without_phone("Gran")
    game = Village(party, clock, {"moderator": "narrator"}, Gran="werewolf", Di="mystic")
    yield "lender's deal", game["Ana"]
    game.move("Ana", "start_night")
    yield "next holder", game["Ana"]
    game.move("Ana", "start_turn")
    yield "holder's task", game["Ana"]
    game.wait(20)
    game.move("Ana", "start_turn")
    game.wait(20)
    game.move("Ana", "start_turn")
    yield "holder's note", game["Ana"]
