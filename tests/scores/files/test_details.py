import json

import pytest

from tests.scores.files.reading import notes, read, refusal
from tests.scores.whole_record import export

BGG = """<plays total="1"><play id="1" date="2026-03-01" length="75" location="Club" mood="sunny">
<item name="Azul" objectid="1"/><players>
<player name="Ana" startposition="2" new="1" rating="0" win="1"/>
<player name="Ben" startposition="1" new="1" rating="0" win="0"/>
</players></play></plays>"""
UNAUTHORIZED = "Unauthorized. See https://boardgamegeek.com/using_the_xml_api"


def details(play):
    started = [player.name for player in play.players if player.started]
    return play.location, play.minutes, play.expansions, started


def test_bg_stats_gives_the_details_and_the_games_that_were_never_played():
    reading = read(export())
    assert list(map(details, reading.plays)) == [
        ("Café Élan", 75, ("Wingspan: Europe, Asia",), ["Ben"]),
        ("", None, (), []),
    ]
    assert [(game.name, game.scoring, game.is_expansion) for game in reading.group.games] == [
        ("Wingspan: Europe, Asia", "highest", True),
        ("Golf", "lowest", False),
    ]
    assert "location (1), duration (1), expansions (1), who started (1)" in notes(export())


def test_what_is_left_out_is_worked_out_from_the_file():
    assert "eft out" not in notes(export(tags=[], challenges=None))
    file = json.loads(export(challenges=[{}, {}, {}]))
    file["plays"][0] |= {"board": "North", "rounds": 0, "playImages": "[]", "weather": "rain"}
    file["plays"][1] |= {"board": "South", "playDate": "2026-03-02 20:15:00"}
    file["plays"][1]["playerScores"][0]["seatOrder"] = 2
    file["games"][0] |= {"urlImage": "a", "urlThumb": "b", "copies": []}
    file["players"].append({"id": 3, "name": "Cy"})
    said = notes(json.dumps(file))
    assert "board or variant (2), order of seats (1), time of day (1), “weather” (1)." in said
    assert "number of games: pictures (1)." in said
    assert "Also left out: challenges (3), players with no plays (1)." in said


def test_boardgamegeek_gives_location_length_and_who_started():
    assert details(read(BGG).plays[0]) == ("Club", 75, (), ["Ben"])
    assert "“mood” (1), order of seats (1), who played for the first time (1)." in notes(BGG)


@pytest.mark.parametrize(
    ("page", "why"),
    [
        (UNAUTHORIZED + "\r\n", "token"),
        ("Unauthorized", "token"),
        (f"<html><body><pre>{UNAUTHORIZED}</pre></body></html>", "token"),
        (
            "<?xml version='1.0'?><error><message>Rate limit exceeded.</message></error>",
            "error page",
        ),
        ("<div class='messagebox error'>\nInvalid object or user</div>", "error page"),
        ("<!DOCTYPE html><html><title>Just a moment...</title><br></html>", "saved web page"),
    ],
)
def test_a_saved_error_page_is_named_as_one(page, why):
    assert why in refusal(page)


def test_a_game_called_unauthorized_is_no_error_page():
    sheet = "Date,Ana,Ben,Game\n2026-03-01,1,2,Unauthorized"
    assert read(sheet).plays[0].game == "Unauthorized"
