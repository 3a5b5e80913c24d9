"""What the preview asks before an import, and what the command does instead."""

import pytest
from sqlalchemy import delete, select, update

from partynight.db.base import db
from partynight.groups.models import Player
from partynight.groups.players import add_player, player_named
from partynight.merging.merges import merge_players
from partynight.scores.models import Overlap, PlayerAlias, Result
from tests.backups.archives.steps import download, open_archive
from tests.scores.imports.steps import (
    AZUL,
    HEADER,
    UNO,
    change,
    changing,
    confirm,
    import_file,
    preview,
    table,
)

DOUBLES = "Date,Game,A,B,C,D,Us,Them\n2026-03-01,Tichu,Ana,Ben,Cy,Di,9,5\n"


@pytest.fixture
def run_import(command, party, tmp_path):
    def run(content, *options):
        (file := tmp_path / "history.csv").write_bytes(content.encode("cp1252"))
        return command("scores", "import", file, "--group", "Ana's game night", *options)

    return run


def test_teams_and_their_scores_are_set_by_pointing_at_columns(party):
    holds = {f"column-{at}": "player" if at < 6 else "score" for at in range(2, 8)}
    page = change(party, preview(party, DOUBLES), **holds)
    assert "whose scores" in page.select_one("#questions").text
    assert [each.text for each in page.select("[name=owner-7] option")] == ["Choose…", *"ABCD"]
    confirm(party, change(party, page, **{"owner-3": 2, "owner-5": 4, "owner-6": 2, "owner-7": 4}))
    assert table(party) == ["Ana,10,1,1", "Ben,10,1,1", "Cy,0,0,1", "Di,0,0,1"]


def test_the_command_points_by_heading_or_number(run_import, party):
    assert "no column “E”" in run_import(DOUBLES, "--column=E=player")[0]
    pointed = ("A=player", "B=player:A", "5=player", "D=player:C", "Us=score:A", "Them=score:5")
    run_import(
        DOUBLES.replace("Di", "Zoë"), "--encoding=cp1250", *(f"--column={each}" for each in pointed)
    )
    assert table(party) == ["Ana,10,1,1", "Ben,10,1,1", "Cy,0,0,1", "Zoë,0,0,1"]


def test_the_first_releases_shape_still_decides(party):
    sheet = "Date,Game,Players,Winner\n2026-03-01,Uno,Cy & Di,Cy & Di\n"
    party.host.post(preview(party, sheet).path, confirm="", shape="row_per_player")
    assert party.player_id("Cy & Di")


def test_a_future_play_is_questioned_and_the_command_notes_it(party, run_import):
    sheet = HEADER + AZUL + UNO.replace("2026", "2062")
    page = preview(party, sheet)
    assert "1 play has a date in the future." in page.words
    assert not page.select("#preview .sticks")
    confirm(party, change(party, page, **{"doubt-future": "skip"}))
    assert table(party) == ["Ana,10,1,1", "Ben,0,0,1"]
    assert "in the future: Uno on 2062-03-02.\n" in run_import(sheet)[1]
    assert table(party) == ["Ana,10,1,2", "Ben,10,1,2"]


def test_a_typed_play_is_the_twin_of_one_play_only(party, run_import):
    import_file(party, HEADER + AZUL)
    with changing(party):
        db.session.execute(update(Result).values(import_key=None, import_id=None))
    page = preview(party, HEADER + AZUL * 2 + AZUL.replace("48", "50"))
    assert "1 play looks like one that was already typed in." in page.words
    assert "2 plays were imported" in confirm(party, page, **{"doubt-typed": "skip"}).words
    assert "already typed in: Azul on 2026-03-01" in run_import(HEADER + AZUL * 2)[1]


def test_a_sheet_that_the_first_release_read_differently_adds_nothing_twice(party, run_import):
    sheet = "Date,Game,Round,Ana,Ben\n2026-03-01,Uno,1,5,1\n2026-03-01,Uno,2,2,9\n"
    import_file(party, sheet, rows="plays")
    with changing(party):
        db.session.execute(delete(Overlap))
    page = preview(party, sheet)
    assert "read this sheet differently" in page.words
    assert not page.select("[name=confirm]")
    assert "undo that import" in run_import(sheet)[1]
    assert table(party) == ["Ana,10,1,2", "Ben,10,1,2"]


def test_a_misread_sheet_is_known_under_another_name_but_another_sheet_is_not(party):
    head, first = "Date,Game,Round,Ana,Ben\n", "2026-03-01,Uno,1,5,1\n2026-03-01,Uno,2,2,9\n"
    sheet = head + first + first.replace("03-01", "03-08")
    import_file(party, sheet, rows="plays")
    with changing(party):
        db.session.execute(delete(Overlap))
    assert "read this sheet differently" in preview(party, sheet, "copy.csv").words
    assert "read this sheet differently" not in preview(party, head + first, "other.csv").words


def test_a_yes_is_remembered_for_the_next_file_and_follows_a_merge(party):
    party.seat_without_phone("Benjamin")
    page = preview(party, HEADER + AZUL)
    assert not page.select("#preview .sticks")
    yes = page.select_one(".likely button")
    page = change(party, page, **{yes["name"]: yes["value"]})
    assert page.select("#preview .sticks")
    confirm(party, page)
    with changing(party) as group:
        merge_players(add_player(group, "Dad"), player_named(group.id, "Benjamin"), None)
    import_file(party, HEADER + UNO)
    assert table(party) == ["Ana,10,1,2", "Dad,10,1,2"]


def test_a_no_is_not_asked_again(party):
    party.seat_without_phone("Benjamin")
    page = change(party, change(party, preview(party, HEADER + AZUL), different="Ben"))
    assert not page.select(".likely")
    confirm(party, page)
    assert table(party) == ["Ana,10,1,1", "Ben,0,0,1"]


def test_an_archive_keeps_who_is_who(party):
    party.seat_without_phone("Dad")
    import_file(party, HEADER + AZUL, **{"player:Ben": party.player_id("Dad")})
    open_archive(party.host, download(party))
    with party.app.app_context():
        query = select(PlayerAlias.name_key, Player.name).join(Player)
        assert db.session.execute(query).all() == [("ben", "Dad")] * 2
