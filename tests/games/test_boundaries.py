"""A game is its package, its template folder and one line in the list. Nothing else names it."""

import re

import pytest

from partynight.settings import PACKAGE, RESOURCES
from tests.games.listed import GAMES

MAY_NAME_A_GAME = {
    # The demo's club, and its made-up year of game nights.
    "partynight/demo/installation.py",
    "partynight/demo/history.py",
    # A search for "witch" finds a picture. It has nothing to do with the role.
    "partynight/pictures/search.py",
}
MOST_EXCEPTIONS = 4
# Roles whose names the rest of the app uses in their ordinary sense.
EVERYDAY_WORDS = {"fox", "heir", "survivor"}
SOURCE_KINDS = (".py", ".html", ".css", ".js")
NOT_SHARED = ("partynight/games/", "templates/games/", "partynight/static/vendor/")


def shared_sources():
    """Not the migrations, which have to name any table that they alter."""
    for folder in ("partynight", "templates"):
        for file in (RESOURCES / folder).rglob("*"):
            path = file.relative_to(RESOURCES).as_posix()
            if file.suffix in SOURCE_KINDS and not path.startswith(NOT_SHARED):
                yield path, file.read_text(encoding="utf-8")


def names_in(game):
    """A pattern for its key, title and roles in any spelling, and for its tables and endpoints."""
    roles = set(game.roles) - EVERYDAY_WORDS
    words = (re.findall(r"[^\W_]+", str(each)) for each in (game.key, game.title, *roles))
    spelt = rf"(?<![a-z])(?:{'|'.join(map('[ _-]?'.join, words))})s?(?![a-z])"
    tables = [row.table for row in game.archive_rows]
    endpoints = [rf"[\"']{each.name}\.\w+[\"']" for each in game.blueprints]
    return re.compile("|".join((spelt, *tables, *endpoints)), re.IGNORECASE)


def test_only_the_listed_files_outside_the_games_name_one():
    patterns = [names_in(game) for game in GAMES.values()]
    found = {
        path: names
        for path, text in shared_sources()
        if (names := {name for each in patterns for name in each.findall(text)})
    }
    assert {path: found[path] for path in found.keys() - MAY_NAME_A_GAME} == {}
    assert found.keys() == MAY_NAME_A_GAME
    assert len(MAY_NAME_A_GAME) <= MOST_EXCEPTIONS


def test_a_role_is_one_entry_so_few_files_name_the_witch():
    files = (each for top in ("partynight", "templates") for each in (RESOURCES / top).rglob("*"))
    sources = (each for each in files if each.suffix in (".py", ".html"))
    naming = [
        each for each in sources if re.search(r"(?i)(?<![a-z])witch", each.read_text("utf-8"))
    ]
    assert 1 <= len(naming) <= 5, naming


def test_no_static_file_hides_another():
    folders = (PACKAGE / "static", *PACKAGE.glob("games/*/static"))
    paths = [file.relative_to(each) for each in folders for file in each.rglob("*.*")]
    assert len(set(paths)) == len(paths)


@pytest.mark.parametrize("key", GAMES)
def test_a_games_options_page_loads_its_own_styles_and_no_other_games(key, party):
    page = party.host.get(f"{party.url}/games/{key}")
    loaded = {link["href"].split("?")[0].removeprefix("/static/") for link in page.select("link")}
    of_any_game = {sheet for game in GAMES.values() for sheet in game.style_sheets}
    assert page.status == 200
    assert loaded & of_any_game == set(GAMES[key].style_sheets)
