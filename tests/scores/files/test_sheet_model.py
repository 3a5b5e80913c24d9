"""Seats, sides and rounds: what is guessed, what is asked, and what can be set by hand."""

from contextlib import suppress
from datetime import date
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from partynight.files.messages import Unreadable
from partynight.scores.files.readings import FIELDS, RowKind
from tests.long_runs import repeats
from tests.scores.files.reading import keys, preview, read, refusal, results

FILLED = {"game": "Uno", "date": date(2026, 3, 14)}
DOUBLES = "Ana* 9, Ben* 9, Cy 5, Di 5"

GUESSED = {
    "Ana,Ben,Cy // W,L, // L,L,W": "Ana*, Ben | Ana, Ben, Cy*",
    "Game,Ana,Ben // Azul,Won,Lost": "Ana*, Ben",
    "Date,P,Victor,Victoria,Tore // 2026-03-14,5,6,7,8": "P 5, Victor 6, Victoria 7, Tore* 8",
    ",Game,Uno // ,Date,2026-03-14 // ,Ana,1 // ,Ben,2": "Ana 1, Ben* 2",
    "Ana,Ben // 2nd,1st": "Ana, Ben*",
    "1st,2nd,3rd // Ana,Ben,Cy // Ben,Ana,": "Ana*, Ben, Cy | Ben*, Ana",
    "Winner,Second,Winner's score // Ana,Ben,7": "Ana* 7, Ben",
    "Winner,Turns // Ana,55 // Ben & Cy,40": "Ana* | Ben*, Cy*",
    'Winner,Other players // Ana,"Ben, Cy"': "Ana*, Ben, Cy",
    'Game,Results // Uno,"Ana (61), Ben Li: 7.5"': "Ana* 61, Ben Li 7.5",
    'Players,Scores // "Ana, Ben, Cy","1, 9, 5"': "Ana 1, Ben* 9, Cy 5",
    'Players,Result // "Ana, Ben",Won // "Cy, Di",Lost': "Ana*, Ben*, Cy, Di",
    "Home,Away,Result // Ana,Ben,H // Ana,Ben,A // Cy,Ben,D": "Ana*, Ben | Ana, Ben* | Cy, Ben",
    'White,Black,Result // "Li, Ana","Wu, Ben",0-1': "Li, Ana, Wu, Ben*",
    "player0,player1,winner // Ana,Ben,0 // Ana,Ben,1": "Ana*, Ben | Ana, Ben*",
    "Player,Opponent,Result // Ana,Ben,L // Ana,Cy,D": "Ana, Ben* | Ana, Cy",
    "Player,Opponent,Result // Ana,Ben,L // Ben,Ana,W": "Ana, Ben*",
    "Player 1,Player 2,Score // Ana,Ben,21-15": "Ana* 21, Ben 15",
    "Player 1,Player 2,Set 1,Set 2,Set 3 // Ana,Ben,6:1,4:6,5:7": "Ana 1, Ben* 2",
    "Name,Score,Name,Score // Ana,1,Ben,2": "Ana 1, Ben* 2",
    "P1 name,P1 deck,P1 points,P2 name,P2 deck,P2 points // Ana,Elf,1,Ben,Orc,2": "Ana 1, Ben* 2",
    "red_back,red_front,blue_back,blue_front,score_blue,score_red // Ana,Ben,Cy,Di,5,9": DOUBLES,
    "team1_p1,team1_p2,team2_p1,team2_p2,score1,score2 // Ana,Ben,Cy,Di,9,5": DOUBLES,
    "Match,Score // Ana & Ben vs Cy & Di,9-5": DOUBLES,
    "Team,Score // Ana & Ben,9 // Cy & Di,5": DOUBLES,
    "player1_id,player2_id,winner_id // 7,1,1": "7, 1*",
    "Ana,Min,Dia,Date // 1,2,3,2026-03-14 19.30": "Ana 1, Min 2, Dia* 3",
    "Ana birds,Ana total,Ben birds,Ben total // 4,5,1,9": "Ana 5, Ben* 9",
    "Round,Ana,Ben // 1,5,9 // 2,7,1 // Total,12,10 // 1,1,2": "Ana* 12, Ben 10 | Ana 1, Ben* 2",
    "Player,Round 1,Round 2,Total // Ana,1,2,3 // Ben,4,5,9": "Ana 3, Ben* 9",
    "Player,Game 1,Game 2 // Ana,1,7 // Ben,4,5": "Ana 1, Ben* 4 | Ana* 7, Ben 5",
    "White,Black,Result // Al,Bo,1–0 // Bo,Al,½–½ // Bo,Al,0 - 1": "Al*, Bo | Bo, Al | Bo, Al*",
    "Weiß;Schwarz;Ergebnis // Al;Bo;1:0 // Bo;Al;remis": "Al*, Bo | Bo, Al",
    "Al,Bo // 1,0 // ½,½ // 2½,3": "Al* 1, Bo 0 | Al* 0.5, Bo* 0.5 | Al 2.5, Bo* 3",
    "Place 1,Place 2 // Ana,Ben": "Ana*, Ben",
    "Player 1,Player 2,Won // Ana,Ben,1 // Ana,Ben,2": "Ana*, Ben | Ana, Ben*",
    "Ana,Dia,Ano // 20,30,40": "Ana 20, Dia 30, Ano* 40",
    "Player,Team,Score // Ana,1,5 // Ben,1,5 // Cy,2,9 // Di,2,0": "Ana* 5, Ben* 5, Cy 9, Di 0",
    "Home;Legs;Away;Legs;180s // Phil;3;Gary;1;2": "Phil* 3, Gary 1",
    "Al,Bo,Cy,Pot // -$5,$25,-$20,$60": "Al -5, Bo* 25, Cy -20",
    "Ana,Ben,Cy Li // 20,30,40": "Ana 20, Ben 30, Cy Li* 40",
    "Players,Result // Ana + Ben,Win! // Ana + Ben,Loss": "Ana*, Ben* | Ana, Ben",
}

ASKED = [
    ("Ana,Ben,Winner // 1,2,A", "“Ana”, “Ben”", {"columns": {0: "player_score"}}, "Ana* 1, Ben 2"),
    (
        "Ana,Ben,Min,Date // 1,2,45,2026-03-14",
        "“Min”",
        {"columns": {2: "duration"}},
        "Ana 1, Ben* 2",
    ),
    ("red,yellow // 9,5", "“red”, “yellow”", {"columns": {0: "player_score"}}, "red* 9, yellow 5"),
    (
        "Gamer,Birds,Eggs,Total // Ana,1,2,3 // Ben,1,3,4",
        "“Birds”, “Eggs”",
        {"columns": {0: "player"}},
        "Ana 3, Ben* 4",
    ),
    (
        "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2 // Ana,Ben,Cy,Di,9,5",
        "whose scores",
        {"owners": {1: 0, 3: 2, 4: 0, 5: 2}},
        DOUBLES,
    ),
    (
        "Player 1,Player 2,Winner // Ana,Ben,0 // Ana,Ben,1",
        "marks under “Winner”",
        {"columns": {2: "won"}, "owners": {2: 1}},
        "Ana*, Ben | Ana, Ben*",
    ),
    (
        "Opponent,Result // Ben,L",
        "only the opponents",
        {"columns": {1: "player_won"}},
        "Ben*, Result",
    ),
    (
        ",Ana,Ben // Birds,4,3 // Eggs,1,3 // Total,5,6",
        "--rows",
        {"rows": "rounds"},
        "Ana 5, Ben* 6",
    ),
    (
        "Hand,Ana,Ben // 1,1,2 // 2,3,2 // 3,4,5 // 4,6,5 // 5,9,7",
        "running totals",
        {"rows": "totals"},
        "Ana* 9, Ben 7",
    ),
    (
        "Ana,4,Ben,5 // Cy,5,Ana,2",
        "--column",
        {"columns": {0: "player", 1: "score", 2: "player", 3: "score"}},
        "Ana 4, Ben* 5 | Cy* 5, Ana 2",
    ),
    (
        "Cup,Mia,Leo,Dad // Star,1,4,11 // Shell,2,1,9",
        "places or scores",
        {"columns": {1: "player_place"}},
        "Mia*, Leo, Dad | Mia, Leo*, Dad",
    ),
    (
        "Mia,Leo // 1,2 // 2,1",
        "places or scores",
        {"lowest_wins": True},
        "Mia* 1, Leo 2 | Mia 2, Leo* 1",
    ),
    (
        "Ronda,Jugador,Puntos // 1,Ana,5 // 1,Luis,20 // 2,Ana,30 // 2,Luis,0",
        "rounds of one play",
        {"rows": "rounds"},
        "Ana* 35, Luis 20",
    ),
    (
        "Round,Player,Score // 1,Ana,5 // 1,Luis,20 // 2,Ana,30 // 2,Luis,0",
        "--rows plays|players|rounds",
        {"rows": "players"},
        "Ana 5, Luis* 20 | Ana* 30, Luis 0",
    ),
]


@pytest.mark.parametrize(("sheet", "plays"), GUESSED.items())
def test_a_sheet_is_read_without_help(sheet, plays):
    assert " | ".join(results(sheet, **FILLED)) == plays


@pytest.mark.parametrize(("sheet", "cause", "answer", "plays"), ASKED)
def test_an_ambiguous_sheet_is_refused_with_its_cause_until_answered(sheet, cause, answer, plays):
    assert cause in refusal(sheet, **FILLED)
    assert " | ".join(results(sheet, **FILLED, **answer)) == plays


@pytest.mark.parametrize(
    "sheet",
    [
        "Ana,Ben,Tiles left // 30,20,25",
        "Ana,Ben,Word Pts // 30,20,25",
        "Ana,Ben,Bet (€) // 30,20,25",
        "Ana,Ben,Winner,Beers // 30,20,Ana,25",
        "Ana,Ben,Wind // 30,20,70 // 30,20,80 // 30,20,90",
        "Ana,Ben,Blanks // 30,20,1 // 30,20,0 // 30,20,2",
        "Ana,Ben,Target // 30,20,25 // 31,21,25 // 32,20,25 // 33,19,25",
    ],
)
def test_a_column_of_numbers_unlike_the_players_is_asked_about(sheet):
    headings = sheet.split(" // ")[0].split(",")
    assert f"“{headings[-1]}” could be a player's name" in refusal(sheet, **FILLED)
    assert results(sheet, **FILLED, columns={len(headings) - 1: "ignore"})[0] == "Ana* 30, Ben 20"


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        ("Ana,Ben,Year,Month,Day // 1,2,2026,3,14", {}),
        ("Ana;Ben;Jour;Mois;Année // 1;2;14;mars;2026", {}),
        ("Ana,Ben,Dia,Mes,Ano // 1,2,14,3,2026", {}),
        ("Ana,Ben,Year,Date // 1,2,2026,14 March", {}),
        ("Ana,Ben,Jaar,Dag // 1,2,2026,14.3.", {"columns": {2: "date", 3: "date"}}),
    ],
)
def test_a_date_may_be_split_over_columns(sheet, options):
    [play] = read(sheet, game="Uno", **options).plays
    assert (play.date, len(play.players)) == (date(2026, 3, 14), 2)


def test_the_order_of_a_split_date_is_not_assumed():
    assert "--date-order" in refusal("Year,Date,Ana,Ben // 2026,04.03.,1,2", game="Uno")


def test_one_list_that_won_or_lost_played_against_the_game():
    won, lost = read('Players,Result // "Ana, Ben",Won // "Ana, Cy",Lost', **FILLED).plays
    assert (won.cooperative, won.is_lost, lost.is_lost) == (True, False, True)


def test_partners_are_a_team_but_several_losers_are_not():
    sheet = "Winner,Loser // Ana & Ben,Cy & Di // Ana,Cy & Di"
    sides = [{player.side for player in play.players} for play in read(sheet, **FILLED).plays]
    assert sides == [{"Ana & Ben", "Cy & Di"}, {None}]


def test_times_that_rows_share_tell_plays_apart():
    rows = " // ".join(
        f"2026-03-14 {each}" for each in ("19:00,A,1", "19:00,B,2", "20:00,C,4", "20:00,D,3")
    )
    assert results(f"Date,Player,Score // {rows}", game="Uno") == ["A 1, B* 2", "C* 4, D 3"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Date;Jeu;Gagnant;Perdant // 14 mars 2026 à 19h30;Uno;Ana;Ben",
        "Data;Gioco;Vincitore;Perdente // sabato 14 marzo 2026;Uno;Ana;Ben",
        "Data;Jogo;Vencedor;Perdedor // 14 de março de 2026;Uno;Ana;Ben",
        "日期;游戏;赢家;输家 // 2026年三月14日 下午7:30;Uno;Ana;Ben",
        "التاريخ;اللعبة;الفائز;الخاسر // ١٤ مارس ٢٠٢٦;Uno;Ana;Ben",
        "Date;Game;Winner;Loser // Sat Mar 14 19:30:00 CET 2026;Uno;Ana;Ben",
        "Date;Game;Winner;Loser // 1773489600;Uno;Ana;Ben",
    ],
)
def test_headings_and_dates_in_each_language_give_the_same_play(sheet):
    assert keys(sheet) == keys("Date,Game,Winner,Loser // 2026-03-14,Uno,Ana,Ben")


@pytest.mark.parametrize("duration", ["90", "90 min", "1:30", "1h 30m", "1:30:00"])
def test_location_duration_and_notes_are_kept(duration):
    [play] = read(f"Ana,Ben,Where,Duration,Notes // 1,2,Pub,{duration},Close", **FILLED).plays
    assert (play.location, play.minutes, play.note) == ("Pub", 90, "Close")


def test_a_long_sheet_cannot_be_turned():
    assert "1,000 columns" in refusal("Ana,Ben" + " // 1,2" * 1000, sideways=True)


WORDS = sorted(
    {cell for sheet in GUESSED for row in sheet.split(" // ") for cell in row.split(",")}
)
COLUMNS = st.integers(-1, 6)


@settings(max_examples=repeats(75, long=150), deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), max_size=5),
    st.dictionaries(COLUMNS, st.sampled_from([*FIELDS]), max_size=4),
    st.dictionaries(COLUMNS, COLUMNS, max_size=3),
    st.sampled_from([None, *get_args(RowKind)]),
    st.sampled_from([None, True]),
)
def test_any_pointing_gives_whole_plays_or_a_message(table, columns, owners, rows, sideways):
    sheet = " // ".join(map(",".join, table))
    with suppress(Unreadable):
        reading = preview(
            sheet, columns=columns, owners=owners, rows=rows, sideways=sideways, **FILLED
        )
        assert not (reading.plays and reading.questions)
        for play in reading.plays:
            names = [player.name for player in play.players if not player.anonymous]
            assert play.players
            assert len(set(names)) == len(names)
