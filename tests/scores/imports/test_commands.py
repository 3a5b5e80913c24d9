"""`partynight scores read` and `partynight scores import`."""

import json
from functools import partial

import pytest

from tests.scores.files.test_apps import bgstats
from tests.scores.files.test_scoring import ADDED_UP, team_sheet
from tests.scores.imports.steps import AZUL, HEADER, SAMPLES, preview, table, undo

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def run(command):
    return partial(command, "scores")


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_is_read_as_expected(run, name):
    code, output = run("read", SAMPLES / name, "--json")
    if "refused" in EXPECTED[name]:
        assert EXPECTED[name]["refused"] in code
        assert "\n" not in code
    else:
        assert json.loads(output)["plays"] == EXPECTED[name]["plays"]


def test_options_supply_what_the_file_lacks(run, tmp_path):
    file = tmp_path / "golf.csv"
    file.write_text("Player,Score\nAna,3\nBen,4.5\nTotal,7.5\n")
    code, _ = run("read", file)
    assert "--date" in code
    assert "--game" in code
    options = ("--game", "Golf", "--date", "2026-03-14", "--lowest-wins", "golf")
    players = [
        {"name": "Ana", "score": 3, "won": True},
        {"name": "Ben", "score": 4.5, "won": False},
    ]
    reading = json.loads(run("read", file, "--json", *options)[1])
    assert reading["plays"] == [{"date": "2026-03-14", "game": "Golf", "players": players}]
    assert [skipped["line"] for skipped in reading["skipped"]] == [4]
    assert "2026-03-14  Golf  Ana* 3, Ben 4.5\nSkipped line 4" in run("read", file, *options)[1]


def test_date_order_settles_ambiguous_dates(run):
    assert "2026-04-03" in run("read", SAMPLES / "ambiguous-dates.csv", "--date-order=dmy")[1]


def test_an_import_adds_once_and_can_be_undone_in_the_browser(run, party, tmp_path):
    (file := tmp_path / "azul.csv").write_text(HEADER + AZUL)
    arguments = ("import", file, "--group", "ana’s game night")
    assert run(*arguments)[1].endswith("New players: Ben.\nAdded 1 play.\n")
    code, output = run(*arguments)
    assert code == 0
    assert output.endswith("The group already had 1 play from this file.\nNothing is new.\n")
    assert table(party) == ["Ana,10,1,1", "Ben,0,0,1"]
    undo(party, "azul.csv")
    assert table(party) == []


def test_a_missing_file_or_group_is_one_line(run):
    assert run("read", "nowhere.csv") == (
        "nowhere.csv can't be read: No such file or directory.",
        "",
    )
    answer = run("import", SAMPLES / "bgstats.json", "--group", "Nobody")
    assert answer == ("There is no group called Nobody.", "")


@pytest.mark.parametrize(
    ("options", "winners"),
    [((), "Ana* 10, Ben* 10,"), (("--team-scores=per-team",), "Cy* 15, Di* 1")],
)
def test_teammates_scores_are_added_up_unless_told_otherwise(run, tmp_path, options, winners):
    (file := tmp_path / "tichu.csv").write_text(team_sheet(ADDED_UP))
    assert winners in run("read", file, *options)[1]


def test_a_lost_cooperative_play_says_so_here_and_in_the_preview(run, party, tmp_path):
    (file := tmp_path / "lost.json").write_text(bgstats({}, cooperative=True))
    assert "Ana, Ben (lost against the game)" in run("read", file)[1]
    assert "Everyone lost" in preview(party, file.read_text()).words


def test_commands_and_preview_say_how_they_read_utf8_with_a_stray_byte(run, party, tmp_path):
    data = f"{HEADER}2026-03-01,Azul,Zoë,61\n".encode() + b"2026-03-01,Azul,Ren\xe9,48\n"
    (tmp_path / "plays.csv").write_bytes(data)
    assert "read as Windows-1252" in preview(party, data).select_one("#notes").text
    for verb, *options in (["read"], ["read", "--json"], ["import", "--group", "Ana's game night"]):
        assert "read as Windows-1252" in run(verb, tmp_path / "plays.csv", *options)[1]
