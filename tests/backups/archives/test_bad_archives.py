import json

import pytest

from partynight.backups.archives.opening import read_archive
from partynight.files.messages import Unreadable
from partynight.groups.models import Group
from partynight.pictures.models import Picture
from tests.backups.archives.steps import OPEN, edited, open_archive, records_in
from tests.decks.maker import rows
from tests.files.files import unzipped, zipped
from tests.releases.release_files import FIRST
from tests.scores.steps import errors

ARCHIVE = (FIRST / "group.zip").read_bytes()
FILES = unzipped(ARCHIVE)
PICTURE = next(name for name in FILES if name.endswith(".webp"))
NOBODY = "0123456789abcdef"


def first(table, **changes):
    return edited(ARCHIVE, lambda records: records[table][0].update(changes))


def every(table, **changes):
    return edited(ARCHIVE, lambda records: [row.update(changes) for row in records[table]])


def state_of(game, change):
    def apply(records):
        change(next(match for match in records["matches"] if match["game"] == game)["state"])

    return edited(ARCHIVE, apply)


def huge_score(state):
    next(iter(state["rounds"][0].values()))["score"] = "1e999999"


def bad_archives():
    yield "not a group's archive", b"Ana,61"
    yield "not a group's archive", (FIRST / "deck.zip").read_bytes()
    yield "not a group's archive", (FIRST / "backup.zip").read_bytes()
    yield "damaged or incomplete", ARCHIVE[:-50]
    yield "newer partynight", edited(ARCHIVE, lambda all: all.update(version=99, players=None))
    yield "truncated", zipped(FILES | {"group.json": FILES["group.json"][:-9]})
    yield "is missing", zipped({name: data for name, data in FILES.items() if name != PICTURE})
    yield "is not a picture", zipped(FILES | {PICTURE: b"<svg onload='alert(1)'/>"})
    yield "players[0].name", first("players", name="x" * 41)
    yield "A name is empty", first("players", name=" \u202e")
    yield "players[0].picture", first("players", picture="../../account")
    yield "players.name: two", every("players", name="Ana")
    yield "one owner", every("players", is_owner=False)
    yield "results[0].note", first("results", note="a\0b")
    yield "results[0].number", first("results", number=2**63)
    yield "results.number: two", every("results", number=1)
    yield "recorded_at: a time", first("results", recorded_at="0001-01-01T00:00:00+14:00")
    yield "no result_lines", edited(ARCHIVE, lambda all: all["result_lines"].clear())
    yield "not among the players", first("result_lines", player_id=NOBODY)
    yield "not among the decks", first("cards", deck_id=NOBODY)
    yield "ids: two", every("cards", id=NOBODY)
    yield "neither a word", first("cards", text="", picture_id=None, bundled=None)
    yield "role_sets[0].counts", first("role_sets", counts={"werewolf": 10**9})
    yield "one is skipped", first("result_changes", number=5)
    yield "host has no seat", every("seats", gone=True)
    yield "not a finished game", first("matches", game="chess")
    yield "not a finished game", first("matches", state=[])
    yield "not a finished game", state_of("deal_only", lambda state: state.update(phase="deal"))
    yield "not a finished game", state_of("werewolf", lambda state: state["cards"].popitem())
    yield "not a finished game", state_of("whoami", lambda s: s["rounds"][0].update(owl=NOBODY))
    yield "not a finished game", state_of("whoami", lambda s: s["rounds"][0].update(dice=10**12))
    yield "not a finished game", state_of("score_pad", huge_score)


def test_each_fault_is_named(app):
    for cause, data in bad_archives():
        with app.test_request_context(), pytest.raises(Unreadable) as refusal:
            read_archive(data)
        assert cause in str(refusal.value.message)


def test_a_refusal_stands_beside_the_file_and_stores_nothing(party):
    page = open_archive(party.host, first("result_lines", player_id=NOBODY))
    assert page.status == 422
    assert "This archive is damaged, so nothing was restored." in errors(page)
    assert errors(party.host.post(OPEN)) == "Choose the archive first."
    assert (rows(party.app, Group), rows(party.app, Picture)) == (1, 0)


def test_it_may_be_unpacked_saved_in_notepad_and_zipped_again(party):
    text = json.dumps(records_in(ARCHIVE), indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    files = {f"Our group/{name}": data for name, data in (FILES | {"group.json": text}).items()}
    page = open_archive(party.host, zipped({"__MACOSX/group.json": b"\0", **files}))
    assert "and you are Ana." in page.words


def test_equal_pictures_under_two_names_are_stored_once(party):
    twins = {name: FILES[PICTURE] for name in FILES if name.endswith(".webp")}
    assert open_archive(party.host, zipped(FILES | twins)).status == 200
    assert len(twins) > rows(party.app, Picture) == 1
