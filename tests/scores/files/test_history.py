import json
from datetime import date
from pathlib import Path

import pytest

from tests.files.files import swatch, workbook, xlsx, zipped
from tests.scores.files.reading import keys, notes, preview, read, refusal, results, skipped

SAMPLES = Path(__file__).parents[2] / "samples" / "scores"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
AZUL = "Date,Game,Ana,Zoë // 2026-03-14,Azul,61,48"


def summary(play):
    players = [{"name": p.name, "score": p.score, "won": p.won} for p in play.players]
    return {"date": play.date.isoformat(), "game": play.game, "players": players}


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items())
def test_sample(name, expected):
    data = (SAMPLES / name).read_bytes()
    if "refused" in expected:
        assert expected["refused"] in refusal(data)
    else:
        assert list(map(summary, read(data).plays)) == expected["plays"]


@pytest.mark.parametrize(
    ("file", "why"),
    [
        ("", "empty"),
        ("Date,Game,Player,Score", "only a header"),
        ("Date,Game,Ana,Ben // soon,Azul,1,2", "Line 2: “soon” is not a date"),
        ("owl // cat // dog", "no known headings"),
        ('{"plays": []}', "list of plays is empty"),
        ('{"cards": []}', "not from BG Stats"),
        ("[{}]", "not from BG Stats"),
        ("<items/>", "not a list of plays"),
        (swatch(), "this kind of file"),
        (zipped({"a.txt": "a"}), "this kind of file"),
    ],
)
def test_no_plays_is_refused_in_those_words_with_why(file, why):
    assert "no plays" in refusal(file)
    assert why in refusal(file)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", "\t;|,")
def test_any_encoding_and_separator_gives_the_same_play_and_key(encoding, separator):
    text = AZUL.replace(" // ", "\r\n").replace(",", separator)
    assert read(text.encode(encoding)).plays == read(AZUL).plays


def test_a_plays_number_in_full_width_digits_is_the_same_number():
    text = "Play,Date,Game,Player,Score // １,2026-03-14,Azul,Ana,61 // 1,2026-03-14,Azul,Zoë,48"
    assert results(text) == ["Ana* 61, Zoë 48"]


def test_the_preview_can_choose_encoding_and_separator():
    data = "Date:Game:Аня:Боб\n2026-03-14:Azul:2:1".encode("cp1251")
    assert results(data, encoding="cp1251", separator=":") == ["Аня* 2, Боб 1"]


def test_the_log_is_preferred_to_the_standings_and_other_worksheets_are_offered():
    header, day = ["Date", "Game", "Ana", "Ben"], date(2026, 3, 4)
    table = [["Player", "Points"], ["Ana", 10]]
    data = xlsx(
        workbook(
            Table=table, New=[header, [day, "Uno", 1.234, 200]], Old=[header, [day, 1830, 2, 1]]
        )
    )
    assert results(data) == ["Ana 1.234, Ben* 200"]
    assert read(data).alternatives.worksheets == ("Table", "New", "Old")
    assert read(data, worksheet="Old").plays[0].game == "1830"


def test_a_missing_date_and_game_are_asked_for_and_their_options_named():
    sheet = "Player,Score // Ana,3 // Ben,2"
    assert [question.option for question in preview(sheet).questions] == ["date", "game"]
    assert "--date" in refusal(sheet)
    assert "--game" in refusal(sheet)
    [play] = read(sheet, game="Uno", date=date(2026, 3, 14)).plays
    assert (play.game, play.date, len(play.players)) == ("Uno", date(2026, 3, 14), 2)


def test_a_game_for_the_whole_file_does_not_replace_the_sheets_own():
    assert read(AZUL, game="Uno").plays[0].game == "Azul"
    assert "was not used" in notes(AZUL, game="Uno")


def test_without_known_headings_the_first_row_is_data_and_the_preview_asks():
    sheet = "2026-03-14,Azul,Ana,won // 2026-03-14,Azul,Ben,lost"
    assert preview(sheet).questions[0].option == "columns"
    assert preview(sheet).alternatives.columns == ("2026-03-14", "Azul", "Ana", "won")
    assert results(sheet, columns={1: "game", 2: "player", 3: "won"}) == ["Ana*, Ben"]


def test_the_preview_can_name_a_header_and_leave_a_column_out():
    options = {"header": 1, "game": "Uno", "date": date(2026, 3, 14), "columns": {2: "ignore"}}
    assert results("Ana,Ben,Fun // 1,2,9", **options) == ["Ana 1, Ben* 2"]


def test_the_preview_can_choose_the_shape():
    sheet = "Date,Game,Players,Winner // 2026-03-14,Uno,Ana & Ben,Ana & Ben"
    assert results(sheet) == ["Ana*, Ben*"]
    assert results(sheet, lists=False) == ["Ana & Ben*"]


def test_the_settled_options_give_the_same_reading_again():
    sheet = "Our nights // Datum;Spiel;Ana;Ben;Dauer // 14.03.26;Uno;1.234;980;45"
    first = read(sheet)
    fields = {name: getattr(first.used, name) for name in first.used.__struct_fields__}
    assert read(sheet, **fields) == first


def test_a_key_ignores_letter_case_column_order_date_spelling_shape_and_options():
    other = "player;score;game;date // ZOË;48,0;AZUL;14 March 2026 // ana;61;azul;14.3.26"
    assert keys(other, lowest_wins=True) == keys(AZUL)
    assert keys(AZUL.replace("48", "49")) != keys(AZUL)


def test_identical_plays_stay_two_and_a_longer_export_adds_only_what_is_new():
    twice = AZUL + " // 2026-03-14,Azul,61,48"
    longer = twice.replace("Zoë", "Zoë // 2026-03-21,Azul,5,6") + " // 2026-03-14,Azul,61,48"
    assert len(set(keys(twice))) == 2
    assert len(set(keys(longer)) - set(keys(twice))) == 2
    assert set(keys(twice)) < set(keys(longer))


def test_a_spreadsheets_error_does_not_hand_the_win_to_someone_else():
    rows = [["2026-03-14", "Uno", score, 2] for score in (1, "#REF!")]
    data = xlsx(workbook(Log=[["Date", "Game", "Ana", "Ben"], *rows]))
    assert skipped(data) == {3: "“#REF!” is not a score."}


@pytest.mark.parametrize("header", ["Date,Game,Ana,Ben", "Date,Game,Player,Score"])
def test_a_sheet_past_the_limit_of_plays_is_refused(monkeypatch, header):
    monkeypatch.setattr("partynight.scores.files.limits.HISTORY_PLAYS", 2)
    row = " // 2026-03-14,Uno,1.5,2"
    assert len(results(header + 2 * row)) == 2
    assert "100,000 plays" in refusal(header + 3 * row)


@pytest.mark.parametrize(
    ("limit", "rows", "cause"),
    [
        ("limits.PLAYERS_IN_ALL_PLAYS", "2026-03-14,Uno,{},1", "1,000,000 players between them"),
        ("names.DIFFERENT_NAMES", "2026-03-14,Uno,{},1", "200,000 different names"),
        ("limits.HISTORY_PLAYS", "2026-03-14,Uno,{},many", "number 2: “many” is not a score"),
    ],
)
def test_each_limit_names_its_own_cause(monkeypatch, limit, rows, cause):
    monkeypatch.setattr(f"partynight.scores.files.{limit}", 2)
    assert cause in refusal(" // ".join(["Date,Game,Player,Score", *map(rows.format, "ABC")]))
