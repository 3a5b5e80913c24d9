import pytest

from partynight.groups.similar_names import is_similar_name
from tests.scores.imports import steps as imports
from tests.scores.steps import texts


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Rob", "robert", True),
        ("Dora K.", "Dora", True),
        ("Mohammed", "Mohamed", True),
        ("Al", "Alice", False),
        ("Ben", "Bea", False),
        ("Player 11", "Player 12", False),
        ("🦊", "🐼", False),
    ],
)
def test_which_names_look_alike(one, other, alike):
    assert is_similar_name(one, other) is alike


@pytest.mark.both_engines
def test_doubles_are_suggested_unless_they_played_each_other(club):
    club.played("Carcassonne", Rob=9, Dan=4, Daniela=2)
    club.played("Carcasonne", Robert=3, Ana=1)
    club.played("Carcassonne Junior", Robert=3, Ana=1)
    page = club.owner.get(f"{club.url}/doubles")
    assert texts(page, "#alike a") == ["Rob = Robert", "Carcasonne = Carcassonne"]
    assert page.select_one("#alike a")["href"] == club.players_preview("Rob", "Robert")


def test_an_import_asks_about_a_name_that_looks_like_an_unmatched_players(party):
    party.seat_without_phone("Robert", "Ben")
    page = imports.preview(party, "Date,Game,Rob,Ben,Benno\n2026-01-02,Azul,3,2,1\n")
    assert texts(page, ".likely p") == ["Is Rob the same person as Robert ?"]
