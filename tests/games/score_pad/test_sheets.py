"""What a game remembers of its score sheet."""

import json

from partynight.backups.archives.exporting import archive_of
from partynight.backups.archives.opening import open_archive, read_archive
from partynight.common.limits import TARGET_SCORE
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.groups.models import Group
from partynight.merging.merges import merge_games
from partynight.scores.shelf import game_named, shelve
from tests.backups.archives.steps import download
from tests.games.score_pad.pads import play, points, save, totals


def start(party, **fields):
    return party.host.tap("Start", on=f"{party.url}/games/score_pad", **fields)


def write(phone, scores):
    page = phone.stage()
    typed = {page.find("input", {"aria-label": cell})["name"]: n for cell, n in scores.items()}
    return phone.submit(page.moves("write")[0], htmx=True, **typed)


def cells(page):
    return [each["aria-label"] for each in page.select(".cell input")]


def test_a_game_remembers_its_categories_and_target_until_they_are_changed(party):
    start(party, name="Castles", categories="Roads,\r\n<b>Towers</b>", target="50")
    assert "Ana's score for Roads isn't" in write(party.host, {"Ana, Roads": "x"}).words
    write(party.host, {"Ana, <b>Towers</b>": 50})
    assert "Ana has reached the target of 50." in party.host.stage().words
    party.host.move("finish")
    play(party, "Uno", Ana="1")
    page = party.host.post(f"{party.url}/games", game="score_pad", name="castles")
    assert cells(page) == ["Ana, Roads", "Ana, <b>Towers</b>"]
    assert "Playing to 50." in page.words
    write(party.host, {"Ana, Roads": 1})
    party.host.move("finish")
    page = start(party, in_rounds="y", target="0")
    assert (cells(page), "Playing to" in page.words) == (["Ana, round 1"], False)


def test_wingspan_has_its_categories_and_the_play_keeps_them(party):
    assert cells(start(party, name="wingspan"))[:2] == ["Ana, Birds", "Ana, Bonus cards"]
    write(party.host, {"Ana, Birds": 41, "Ana, Eggs": 12})
    party.host.move("finish")
    history = party.host.get(f"{party.url}/history")
    own_page = party.host.get(history.find("a", string="Open")["href"])
    for page in (party.host.stage(), history, own_page):
        rows = [row.text.split() for row in page.select(".pad-sheet tr")]
        assert (rows[1], rows[4], rows[-1]) == (["Birds", "41"], ["Eggs", "12"], ["Total", "53"])


def test_a_script_that_sends_no_categories_gets_rounds(party):
    party.start("score_pad", name="Wingspan")
    assert cells(party.host.stage()) == ["Ana, round 1"]


def test_too_many_categories_are_refused_and_kept(party):
    typed = ", ".join(map(str, range(41)))
    page = start(party, name="Castles", categories=typed)
    assert "at most 40 categories" in page.words
    assert page.select_one("textarea").text.strip() == typed


def test_a_rematch_has_the_same_players(party):
    party.seat_without_phone("Ben", "Cy")
    start(party, name="Uno", players=[party.player_id("Ben"), party.player_id("Cy")])
    save(party.host, Ben="2", Cy="1")
    party.host.move("finish")
    assert points(party) == {"Ben": 10, "Cy": 0}
    party.host.tap("Play again")
    assert list(totals(party.host)) == ["Ben", "Cy"]


def test_a_game_remembers_who_was_in_which_team(party):
    party.seat_without_phone("Ben", "Cy", "Di")
    start(party, name="Spades", teams="2")
    party.host.tap("Move Ben to Team Heart")
    party.host.tap("Move Cy to Team Diamond")
    write(party.host, {"Team Heart, round 1": 70, "Team Diamond, round 1": 50})
    party.host.move("finish")
    assert party.host.stage().h1.text == "Team Heart wins!"
    assert points(party) == {"Ana": 10, "Ben": 10, "Cy": 0, "Di": 0}
    page = party.host.post(f"{party.url}/games", game="score_pad", name="Spades")
    assert [each.text for each in page.select("#pad-players .name")] == ["Ana, Ben", "Cy, Di"]


def test_the_sheet_survives_a_merge_and_an_archive(app, party):
    start(party, name="Castles", categories="Roads, Towers", target="50", teams="2")
    write(party.host, {"Ana, Roads": 1})
    party.host.move("finish")
    group_id = party.group.split("/")[-1]
    with app.test_request_context():
        with writing(group_id):
            merge_games(shelve(group_id, "Forts", "highest"), game_named(group_id, "Castles"))
        group = db.session.get(Group, group_id)
        archive = read_archive(archive_of(group))
        with writing():
            owner = open_archive(archive, db.session.get(Group, group_id).owner.account, "token")
            game = game_named(owner.group_id, "Forts")
            assert (game.categories, game.target, game.team_count) == (["Roads", "Towers"], 50, 2)


def test_an_archive_opens_after_a_game_to_the_highest_target(app, party):
    start(party, name="Pinball", target=str(TARGET_SCORE))
    save(party.host, Ana="1")
    party.host.move("finish")
    data = download(party)
    with app.test_request_context():
        [match] = read_archive(data).archive.matches
    assert json.loads(bytes(match.state))["target"] == TARGET_SCORE


def test_the_sentences_over_start_stand_apart(party):
    party.seat_without_phone("Ben", "Cy", "Di")
    page = party.host.get(f"{party.url}/games/score_pad?name=Canasta&target=500&teams=2")
    assert "500. Teams" in " ".join(page.select_one(".will-play").text.split())
