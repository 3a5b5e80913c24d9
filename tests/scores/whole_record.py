"""A BG Stats export with all that a play can have, and steps for pictures."""

import json
from io import BytesIO

from sqlalchemy import func, select

from partynight.db.base import db
from partynight.pictures.models import Picture
from tests.files.files import swatch


def export(with_details=True, **more):
    """Without details, it gives what 0.1.0 stored of it."""
    ana = {"playerRefId": 1, "score": "61", "winner": True}
    ben = {"playerRefId": 2, "score": "48"}
    first = {"uuid": "a", "gameRefId": 1, "playDate": "2026-03-01 00:00:00"}
    second = first | {"uuid": "b", "playDate": "2026-03-02 00:00:00", "playerScores": [ana, ben]}
    games = [{"id": 1, "name": "Wingspan"}]
    if with_details:
        ben = ben | {"startPlayer": True}
        first |= {"locationRefId": 4, "durationMin": 75, "expansionPlays": [{"gameRefId": 2}]}
        games += [
            {"id": 2, "name": "Wingspan: Europe, Asia", "isExpansion": 1, "isBaseGame": 0},
            {"id": 3, "name": "Golf", "highestWins": False, "isExpansion": 1, "isBaseGame": 1},
        ]
    lists = {
        "players": [{"id": 1, "name": "Ana"}, {"id": 2, "name": "Ben"}],
        "games": games,
        "locations": [{"id": 4, "name": "Café Élan"}],
        "plays": [first | {"playerScores": [ana, ben]}, second],
    }
    return json.dumps(lists | more).encode()


def first_play(party):
    return party.host.get(party.host.get(f"{party.group}/plays").select(".entries a")[-1]["href"])


def game_page(party, name):
    found = party.host.get(f"{party.group}/games", query_string={"q": name})
    return party.host.get(found.select_one(".entries a")["href"])


def add_picture(phone, page, colour="teal"):
    return phone.submit(page.form("Use this picture"), picture=(BytesIO(swatch(colour)), "a.png"))


def stored_pictures(party):
    with party.app.app_context():
        return db.session.scalar(select(func.count(Picture.id)))
