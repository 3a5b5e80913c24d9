from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from partynight.common.text import fold, tidy
from partynight.scores.files.exports import write_group_json, write_plays_csv
from partynight.scores.files.records import (
    ImportedGame,
    ImportedGroup,
    ImportedPlay,
    ImportedPlayer,
    ImportedProfile,
    ImportedSeason,
)
from partynight.scores.files.values import plausible
from tests.scores.files.reading import read, refusal, results

AWKWARD = [
    "=1+1",
    "'=x",
    "-",
    "Total",
    "Date",
    "x",
    "7",
    '"',
    "A, B & C",
    "a;b|c",
    "<plays x",
    "熊猫",
]
UNO = ImportedPlay(
    key="k", date=date(2026, 3, 14), game="Uno", players=(ImportedPlayer("=1+1", score=-2.0),)
)
GROUP = ImportedGroup(
    (ImportedProfile("Zoë", 3, "fox", retired=True),),
    (ImportedGame("Golf", "lowest"),),
    (ImportedSeason("Spring", date(2026, 3, 1), date(2026, 5, 31), ("Golf",), "average", 5),),
)

# A reading keeps one spelling of each name, so these have only one.
names = st.sampled_from(AWKWARD) | st.text(max_size=8).map(lambda text: fold(f"n{text}"))
players = st.builds(
    ImportedPlayer,
    name=names,
    anonymous=st.booleans(),
    score=st.none() | st.floats(-1e9, 1e9).map(plausible) | st.sampled_from([1.234, 980.0]),
    place=st.none() | st.integers(1, 60),
    won=st.booleans(),
    side=st.none() | names,
    role=st.none() | names,
)
plays = st.builds(
    ImportedPlay,
    date=st.dates(date(1900, 1, 1), date(2100, 12, 31)),
    game=names,
    players=st.lists(players, min_size=1, max_size=4, unique_by=lambda p: p.name).map(tuple),
    note=st.lists(names.map(tidy), max_size=2).map("\n".join),
    for_fun=st.booleans(),
    lowest_wins=st.booleans(),
    cooperative=st.booleans(),
    scores_per_player=st.booleans(),
    moderator=st.just("") | names,
)
histories = st.lists(plays, min_size=1, max_size=4).map(
    lambda found: tuple(replace(play, key=f"id:{at}") for at, play in enumerate(found))
)
seeded = settings(derandomize=True, max_examples=50, deadline=None, database=None)


@seeded
@given(histories)
def test_the_csv_reads_back_the_same(history):
    assert read(write_plays_csv(history)).plays == history


@seeded
@given(histories)
def test_the_json_reads_back_the_same(history):
    reading = read(write_group_json(GROUP, history))
    assert (reading.plays, reading.group) == (history, GROUP)


def test_a_formula_stays_text_and_a_play_with_no_winner_gains_none():
    assert b",'=1+1,-2," in write_plays_csv([UNO])
    assert results(write_plays_csv([UNO])) == ["=1+1 -2"]


def test_an_exported_row_copied_to_start_a_new_play_is_a_new_play():
    first, second = read(write_plays_csv([UNO, replace(UNO, game="Azul")])).plays
    assert first.key == "k" != second.key


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (b'"version":2,"players":', b'"version":3,"players":7,"people":', "newer partynight"),
        (b'"2026-05-31"', b'"2025-05-31"', "ends before it starts"),
        (b"Zo", b"Z" * 50, "longer than 40"),
        (b'"2026-03-14"', b'"9026-03-14"', "not a date"),
    ],
)
def test_an_export_that_cannot_be_right_is_refused(old, new, why):
    assert why in refusal(write_group_json(GROUP, [UNO]).replace(old, new))


def test_a_player_whose_name_is_a_number_reads_back():
    assert results(write_plays_csv([replace(UNO, players=(ImportedPlayer("7"),))])) == ["7"]
