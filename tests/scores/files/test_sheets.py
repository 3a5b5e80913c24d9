import pytest

from tests.scores.files.reading import notes, preview, read, refusal, results, skipped

DAY = "2026-03-14"
AZUL, UNO = f"{DAY},Azul", f"{DAY},Uno"
ROWS = "Date,Game,Player,Score"
WIDE = "Date,Game,Ana,Ben"
LISTS = "Date,Game,Players,Winner"
GOOD = f"{UNO},Cy,2 // {UNO},Di,1"


def test_rows_are_one_play_until_a_player_repeats():
    sheet = f"{ROWS} // {AZUL},Ana,1 // {AZUL},Ben,2 // {AZUL},ANA,4 // {AZUL},ben,3"
    assert results(sheet) == ["Ana 1, Ben* 2", "Ana* 4, Ben 3"]


@pytest.mark.parametrize("heading", ["Play", "Game #", "ID", "Spiel Nr."])
def test_a_play_number_groups_the_rows(heading):
    rows = f"1,{AZUL},Ana,1 // 1,{AZUL},Ben,2 // 2,{AZUL},Cy,4 // 2,{AZUL},Di,3"
    assert results(f"{heading},{ROWS} // {rows}") == ["Ana 1, Ben* 2", "Cy* 4, Di 3"]


def test_numbered_rows_are_not_numbered_plays():
    assert results(f"ID,{ROWS} // 1,{AZUL},Ana,1 // 2,{AZUL},Ben,2") == ["Ana 1, Ben* 2"]


def test_plays_whose_winners_make_no_sense_are_named():
    sheet = f"Date,Game,Name,Won // {AZUL},Ana,x // {AZUL},Ben,"
    assert "Check" not in notes(sheet)
    assert "start on lines 2:" in notes(f"{sheet} // {AZUL},Cy,x // {AZUL},Di,")


def test_won_decides_before_place_and_place_before_score():
    sheet = f"{ROWS},Rank,Won // {AZUL},Ana,9,3rd, // {AZUL},Ben,5,1st, // {AZUL},Cy,1,2.,yes"
    assert results(sheet) == ["Ana 9, Ben 5, Cy* 1"]
    assert results(sheet, columns={5: "ignore"}) == ["Ana 9, Ben* 5, Cy 1"]
    assert results(sheet, columns={4: "ignore", 5: "ignore"}) == ["Ana* 9, Ben 5, Cy 1"]


@pytest.mark.parametrize("heading", ["Won", "Winner?"])
@pytest.mark.parametrize("marks", ["x/", "yes/no", "TRUE/FALSE", "1/0", "W/L", "ja/nein", "Sí/No"])
def test_won_is_marked_in_many_ways(heading, marks):
    yes, no = marks.split("/")
    sheet = f"Date,Game,Player,{heading} // {AZUL},Ana,{no} // {AZUL},Ben,{yes}"
    assert results(sheet) == ["Ana, Ben*"]


def test_the_lowest_score_wins_in_every_game_or_in_some():
    sheet = f"{WIDE} // {AZUL},1,2 // {UNO},1,2"
    assert results(sheet, lowest_wins=True) == ["Ana* 1, Ben 2"] * 2
    assert results(sheet, lowest_wins_in={"uno"}) == ["Ana 1, Ben* 2", "Ana* 1, Ben 2"]


def test_a_team_wins_together_by_its_score_or_its_name():
    rows = f"{AZUL},Ana,5,Red, // {AZUL},Ben,,red, // {AZUL},Cy,3,Blue,"
    assert results(f"{ROWS},Team, // {rows}") == ["Ana* 5, Ben*, Cy 3"]
    assert results(f"{ROWS},Team,Winner // {rows}blue") == ["Ana 5, Ben, Cy* 3"]


@pytest.mark.parametrize(
    "heading", ["Duration (min)", "minutes", "Round", "id", "Total", "Location", "Notes", "Players"]
)
def test_some_columns_are_not_players(heading):
    assert results(f"{WIDE},{heading} // {AZUL},1,2,90") == ["Ana 1, Ben* 2"]


def test_a_winner_column_names_the_players_of_the_other_columns():
    sheet = f"Date,Game,Ana,Min,Cy,Winner // {AZUL},9,2,1,min & Cy // {UNO},x,-,x,Cy"
    assert results(sheet) == ["Ana 9, Min* 2, Cy* 1", "Ana, Cy*"]


def test_a_player_who_joins_late_is_a_player():
    sheet = f"{WIDE},Cy's score" + f" // {AZUL},1,2," * 500 + f" // {AZUL},,2,3"
    assert results(sheet)[-1] == "Ben 2, Cy* 3"


@pytest.mark.parametrize("names", ["A, B, and C", "A;B;C", "A/B/C", "A & B and C", "A, B und C"])
def test_a_list_of_players_is_split(names):
    assert results(f'{LISTS} // {AZUL},"{names}",b + c') == ["A, B*, C*"]


@pytest.mark.parametrize(("cell", "result"), [("", "A, B"), ("draw", "A, B"), ("all", "A*, B*")])
def test_nobody_or_everybody_may_win(cell, result):
    assert results(f"{LISTS} // {AZUL},A/B,{cell}") == [result]


def test_numbered_player_columns_pair_with_their_scores():
    sheet = f"Date,Game,Player 1,Score 1,Player 2,Score 2 // {AZUL},Ana,1,Ben,2"
    assert results(sheet) == ["Ana 1, Ben* 2"]


@pytest.mark.parametrize("header", ["Datum,Spiel,Spieler,Punkte", "FECHA,Juego,Jugador,Puntuación"])
def test_german_and_spanish_headings(header):
    assert results(f"{header} // {GOOD}") == ["Cy* 2, Di 1"]


def test_a_title_is_skipped_even_if_it_is_a_heading():
    assert results(f"Scores // Date:,{DAY} //  // {ROWS} // {GOOD}") == ["Cy* 2, Di 1"]


@pytest.mark.parametrize("row", ["Total,,4,6", ",Summe,4,6", ",,4,6", ",,2,3", "Average:,,2,3"])
def test_a_totals_row_is_no_play(row):
    sheet = f"{WIDE} // {AZUL},1,2 // {UNO},3,4 // {row}"
    assert len(results(sheet)) == 2
    assert "totals" in skipped(sheet)[4]


def test_subtotals_are_no_plays_and_no_players():
    assert list(skipped(f"{WIDE} // {AZUL},1,2 // ,,3,4 // ,,4,6 // {UNO},5,6")) == [4]
    assert results(f"{ROWS} // {GOOD} // {UNO},Total,3") == ["Cy* 2, Di 1"]


def test_a_date_or_game_is_written_once():
    sheet = f"{ROWS} // {AZUL},Ana,1 // ,,Ben,2 // ,Uno,Ana,4 // ,,Ben,3"
    plays = [(play.date.day, play.game, len(play.players)) for play in read(sheet).plays]
    assert plays == [(14, "Azul", 2), (14, "Uno", 2)]
    assert "row above (lines 3, 4, 5)" in notes(sheet)


def test_a_game_forgotten_on_a_new_day_is_not_guessed():
    assert "no game" in skipped(f"{WIDE} // {AZUL},1,2 // {UNO},1,2 // 2026-03-21,,1,2")[4]


def test_a_repeated_header_is_passed_over_but_another_table_is_not_read():
    sheet = f"{WIDE} // {AZUL},1,2 // {WIDE} // {UNO},1,2 // Date,Game,Cy,Di // {UNO},3,4"
    assert results(sheet) == ["Ana 1, Ben* 2"] * 2
    assert "Another table" in skipped(sheet)[5]


@pytest.mark.parametrize("position", [0, 1, 2])
@pytest.mark.parametrize(
    ("row", "why"),
    [
        (f"{AZUL},Ana,9o", "not a score"),
        (f"{AZUL},Ana,NaN", "not a score"),
        (f"{AZUL},,90", "no name"),
        (f"{AZUL},{'A' * 41},90", "longer than 40"),
        ("2026-03-41,Azul,Ana,90", "not a date"),
        (f"{AZUL},Ana,90,5", "more cells"),
    ],
)
def test_a_broken_row_is_named_and_leaves_no_wrong_winner(row, why, position):
    rows = [f"{AZUL},Ben,2", f"{AZUL},Eve,1"]
    rows.insert(position, row)
    sheet = " // ".join([ROWS, *rows, "2026-03-21,Uno,Cy,2", "2026-03-21,Uno,Di,1"])
    assert results(sheet) == ["Cy* 2, Di 1"]
    assert why in skipped(sheet)[position + 2]


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        (f"{LISTS} // {AZUL},Ana/Ben,Bne", "“Bne” is not one of"),
        (f"{LISTS} // {AZUL},Ana/ana,Ana", "twice"),
        (f"{WIDE} // {DAY},{'G' * 201},1,2", "longer than 200"),
        (f"{WIDE},Cy // {UNO},12,5,30, // {UNO},1,2,3", "more cells"),
    ],
)
def test_a_play_that_cannot_be_right_is_skipped(sheet, why):
    assert why in skipped(sheet)[2]


def test_names_at_the_limit_are_kept_whole():
    [play] = read(f"{ROWS} // {DAY},{'G' * 200},{'A' * 40},1").plays
    assert (len(play.game), len(play.players[0].name)) == (200, 40)


def test_a_sheet_with_no_outcome_says_so():
    assert "no score, place, won or winner" in refusal(f"Date,Game,Player // {AZUL},Ana")


def test_one_row_settles_the_date_order_for_the_whole_file():
    sheet = f"{WIDE} // 3/4/26,Uno,1,2 // "
    assert str(read(sheet + "13/4/26,Uno,1,2").plays[0].date) == "2026-04-03"
    assert str(read(sheet + "4/13/26,Uno,1,2").plays[0].date) == "2026-03-04"


@pytest.mark.parametrize("more", ["", " // 13/4/26,Uno,1,2 // 4/13/26,Uno,1,2"])
def test_the_date_order_is_asked_for_when_the_rows_do_not_settle_it(more):
    sheet = f"{WIDE} // 3/4/26,Uno,1,2{more}"
    assert [question.option for question in preview(sheet).questions] == ["date_order"]
    assert "--date-order dmy|mdy" in refusal(sheet)
    assert str(read(sheet, date_order="mdy").plays[0].date) == "2026-03-04"


@pytest.mark.parametrize(
    ("scores", "first"),
    [("1.234;2,5", 1234), ("1.234;2.5", 1.234), ("1,234;980", 1234), ("1,234;2", 1.234)],
)
def test_other_scores_show_what_marks_thousands(scores, first):
    sheet = f"Date;Game;Ana;Ben // {DAY};Uno;{scores}"
    assert read(sheet).plays[0].players[0].score == first
    assert f"is {first}." in notes(sheet)


def test_a_row_of_units_spoils_no_play():
    assert results(f"{ROWS} // (y-m-d),,,- // {GOOD}") == ["Cy* 2, Di 1"]


@pytest.mark.parametrize("game", ["Uno.", "Ｕｎｏ"])
def test_a_slip_in_a_games_name_does_not_split_its_play(game):
    assert results(f"{ROWS} // {UNO},Cy,2 // {DAY},{game},Di,1") == ["Cy* 2, Di 1"]


@pytest.mark.parametrize("names", ["Ana Li\nBen", "Ana\nLi, Ben"])
def test_a_line_break_splits_names_only_if_nothing_else_does(names):
    assert results(f'{LISTS} // {AZUL},"{names}",Ben') == ["Ana Li, Ben*"]


def test_two_tables_on_one_night_are_two_plays():
    rows = f"{AZUL},Ana,10,1 // {AZUL},Ben,5, // {AZUL},Cy,10,2 // {AZUL},Di,7,2"
    assert results(f"{ROWS},Table // {rows}") == ["Ana* 10, Ben 5", "Cy* 10, Di 7"]


def test_versus_separates_names():
    assert results(f"{LISTS} // {AZUL},Ana vs. Ben,Ben") == ["Ana, Ben*"]
