"""`partynight deck read` and `partynight deck import`."""

import json
import sys
from functools import partial
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest

from tests.decks.maker import DeckPage
from tests.files.files import swatch

SAMPLES = Path(__file__).parents[1] / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def run(command):
    return partial(command, "deck")


def test_each_sample_is_read_as_expected(run):
    for name in (name for name in EXPECTED if name.startswith("decks/")):
        code, output = run("read", SAMPLES / name, "--json")
        if "refused" in EXPECTED[name]:
            assert EXPECTED[name]["refused"] in code
        else:
            assert [card["text"] for card in json.loads(output)["cards"]] == EXPECTED[name]["cards"]


def test_a_reading_has_the_documented_shape(run, tmp_path):
    (tmp_path / "list.txt").write_text("Cat\n\ncat\n")
    (tmp_path / "red_flag.png").write_bytes(swatch())
    assert json.loads(run("read", tmp_path / "list.txt", "--json")[1]) == {
        "cards": [{"text": "Cat", "picture": None}],
        "skipped": [{"line": 3, "reason": "This repeats an earlier card."}],
        "notes": [],
    }
    cards = json.loads(run("read", tmp_path / "red_flag.png", "--json")[1])["cards"]
    assert cards == [{"text": "red flag", "picture": {"width": 12, "height": 8}}]
    assert "Skipped line 3: This repeats" in run("read", tmp_path / "list.txt")[1]


def test_a_table_prints_where_the_output_lacks_its_letters(run, monkeypatch):
    printed = BytesIO()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", TextIOWrapper(printed, "cp1252"))
        assert run("read", SAMPLES / "decks/unicode-text.txt")[0] == 0
        assert b"3 cards." in printed.getvalue()


def test_the_encoding_can_be_given(run, party, tmp_path):
    file = tmp_path / "pets.txt"
    file.write_bytes("кот\nпёс".encode("cp1251"))
    assert "пёс" in run("read", file, "--encoding", "CP1251")[1]
    group = party.group.split("/")[-1]
    assert run("import", file, "--group", group, "--encoding", "cp1251")[0] == 0
    link = party.host.get(f"{party.group}/decks").select_one(".deck-list a")
    assert DeckPage(party.host, link["href"]).words() == ["кот", "пёс"]


def test_a_missing_file_is_one_line(run):
    assert run("read", "nowhere.txt") == (
        "nowhere.txt can't be read: No such file or directory.",
        "",
    )


def test_a_folder_of_pictures_becomes_a_deck(run, party, tmp_path):
    folder = tmp_path / "zoo"
    folder.mkdir()
    for name, data in {"cat.png": swatch(), "read-me.txt": b"Hi", ".DS_Store": b"Bud1"}.items():
        (folder / name).write_bytes(data)
    code, output = run("import", folder, "--group", party.group.split("/")[-1])
    assert code == 0
    assert output.startswith("Skipped read-me.txt: This is not a picture")
    assert output.endswith("Made the deck zoo, with 1 card.\n")
    link = party.host.get(f"{party.group}/decks").select_one(".deck-list a")
    assert DeckPage(party.host, link["href"]).picture("cat").size == (12, 8)


def test_an_unknown_group_is_refused(run):
    code, _ = run("import", SAMPLES / "decks/notepad.txt", "--group", "Nobody")
    assert code == "There is no group called Nobody."


def test_both_commands_say_how_they_read_utf8_with_a_stray_byte(run, party, tmp_path):
    (tmp_path / "list.txt").write_bytes("Zoë\nKäse\n".encode() + b"Moli\xe8re")
    for verb, *options in (["read"], ["read", "--json"], ["import", "--group", "Ana's game night"]):
        assert "read as Windows-1252" in run(verb, tmp_path / "list.txt", *options)[1]
