"""Recorded games still go as they went. recording.py tells how to read one, and to record anew."""

import re

import pytest

from tests.games.golden.cases import CASES, CUSTOM, DECEIT, POTIONS
from tests.games.golden.recording import RECORDS, replayed


@pytest.mark.parametrize("name", CASES)
def test_the_same_moves_tell_everyone_the_same_and_end_the_same(name):
    record = (RECORDS / f"{name}.txt").read_text()
    assert replayed(CASES[name], record).splitlines() == record.splitlines()


@pytest.mark.parametrize("moderator", ["moderator", "narrator"])
def test_werewolf_records_have_every_role_of_the_first_release_and_each_deed_and_winner(moderator):
    records = "".join(path.read_text() for path in RECORDS.glob(f"{moderator}-*.txt"))
    assert not re.search(r"> \w+ use_narrator", records)
    story = " ".join(re.findall(r"story of .*", records))
    assert set(re.findall(r"card: (\w+)", records)) >= set(f"{POTIONS} {DECEIT} {CUSTOM}".split())
    assert set(re.findall(r"\w+", story)) >= {
        *("link", "protect", "attack", "look", "heal", "poison"),
        *("died", "voted_out", "heartbroken", "shot", "no_majority", "left"),
    }
    assert set(re.findall(r"winner: (\w+)", records)) >= {"town", "werewolves", "lovers", "tanner"}
