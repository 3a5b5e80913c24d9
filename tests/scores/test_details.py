import pytest

from tests.backups.archives.steps import download, open_archive
from tests.scores.imports.steps import import_file
from tests.scores.steps import edit, errors, link, open_game, record, send, texts, win
from tests.scores.whole_record import add_picture, export, first_play, game_page, stored_pictures


@pytest.fixture
def table(party):
    party.seat_without_phone("Ben", "Cy")
    return party


def starters(page):
    rows = page.select(".finishes li")
    return [row.select_one(".name").text for row in rows if "Went first" in row.text]


def test_details_are_folded_away_then_shown_corrected_and_logged(table):
    assert not open_game(table).select_one("#details").has_attr("open")
    typed = {"location": "<b>Home", "minutes": "135", "expansions": "Sea\r\n\r\nsea"}
    play = win(table, "Ana", **typed, ticked_expansions="Air", started=table.player_id("Ben"))
    assert texts(play, ".play-details dd") == ["<b>Home", "2 h 15 min", "Sea", "Air"]
    assert starters(play) == ["Ben"]
    assert texts(open_game(table, "Chess", "winner"), "#details .tick") == ["Sea", "Air"]

    play = edit(table.host, play, minutes="", started="")
    assert "The duration in minutes changed from 135 to nothing." in play.words
    assert "The first player changed from Ben to nothing." in play.words
    assert starters(table.host.submit(play.form("Undo"))) == ["Ben"]


def test_a_post_that_names_no_details_keeps_them(table):
    play = win(table, "Ana", location="Home", minutes="5", started=table.player_id("Ben"))
    play = edit(table.host, play, note="Close", location=None, minutes=None, started=None)
    assert (texts(play, ".play-details dd"), starters(play)) == (["Home", "5 min"], ["Ben"])


def test_bad_details_are_refused_and_stay_in_the_form(table):
    changes = {"won": {"Ana": "y"}, "played": {"Cy": None}, "started": table.player_id("Cy")}
    page = send(table.host, open_game(table, "Go", "winner"), minutes="long", **changes)
    assert "Use a whole number" in errors(page)
    assert "must also be ticked as playing" in errors(page)
    assert page.select_one("#details[open] #minutes")["value"] == "long"


def test_two_people_who_name_different_starters_do_not_make_two(table):
    play = win(table, "Ana")
    mine, theirs = (table.host.get(f"{play.path}/edit") for _ in range(2))
    send(table.host, theirs, started=table.player_id("Ben"), location="Home")
    refused = send(table.host, mine, started=table.player_id("Cy"))
    assert "Someone changed this" in errors(refused)
    saved = send(table.host, refused)
    assert (starters(saved), texts(saved, ".play-details dd")) == (["Cy"], ["Home"])


def test_a_photo_is_for_members_and_goes_when_it_is_replaced(table, outsider, stranger):
    bare = win(table, "Ana")
    play = add_picture(table.host, bare)
    address = play.select_one(".play-photo")["src"]
    statuses = [phone.client.get(address).status_code for phone in (table.host, outsider, stranger)]
    assert [status == 200 for status in statuses] == [True, False, False]
    assert "Someone has just changed the picture" in errors(add_picture(table.host, bare, "red"))
    assert errors(add_picture(table.host, bare)) == ""
    assert edit(table.host, play, note="Close").select_one(".play-photo")["src"] == address

    replaced = add_picture(table.host, play, "red")
    assert "The photo was changed." in replaced.words
    assert (stored_pictures(table), replaced.select("#changes form")) == (1, [])
    table.host.submit(replaced.form("Delete it"))
    assert stored_pictures(table) == 0


def test_an_archive_has_the_details_and_the_pictures(party):
    import_file(party, export(with_details=False))
    import_file(party, export())
    add_picture(party.host, add_picture(party.host, first_play(party), "red"))
    add_picture(party.host, game_page(party, "Golf"), "blue")
    opened = open_archive(party.host, download(party))
    party.group = "/".join(opened.path.split("/")[:3])
    play = first_play(party)
    assert (len(play.select(".play-details dd")), starters(play)) == (3, ["Ben"])
    assert party.host.client.get(play.select_one(".play-photo")["src"]).status_code == 200
    assert game_page(party, "Golf").select_one(".lid.has-photo")
    assert stored_pictures(party) == 4
    small = party.host.client.get(f"{party.group}/archive.zip?decks=no").data
    assert (errors(open_archive(party.host, small)), stored_pictures(party)) == ("", 4)


def test_a_merge_keeps_a_picture_and_renames_an_expansion_in_its_plays(party):
    import_file(party, export())
    dropped = add_picture(party.host, game_page(party, "Europe")).path.split("/")[-1]
    kept = party.host.post(f"{party.group}/games/new", name="Europe", scoring="highest").path
    party.host.post(f"{kept}/merge/{dropped}", keep=kept.split("/")[-1])
    assert party.host.get(kept).select_one(".lid.has-photo")
    assert texts(first_play(party), ".play-details dd")[-1] == "Europe"


def test_a_game_of_the_app_shows_its_own_picture(table):
    assert "wolf" in win(table, "Ana", game="Werewolf").select_one("img.lid")["src"]
    assert win(table, "Ana", game="Chess").select_one("span.lid")["data-initial"] == "C"


@pytest.mark.both_engines
def test_the_history_is_searched_by_words_that_stay_text(party):
    import_file(party, export())
    win(party, "Ana", note="100% luck at Nan’s, победа")
    searches = {"wing BEN": 2, "élan": 1, "asia ana": 1, "0%": 1, "%": 1, "_": 0, "' OR 1=1 --": 0}
    searches |= {"CAFE elan": 1, "nan's": 1, "ПОБЕДА": 1, ".": 0}
    for words, count in searches.items():
        page = party.host.get(f"{party.group}/plays", query_string={"q": words})
        assert len(page.select(".entries li")) == count, words


def test_a_long_shelf_has_short_pages_and_parts(party):
    games = [{"id": n, "name": f"Game {n}", "isExpansion": n > 120} for n in range(1, 129)]
    import_file(party, export(games=games))
    shelf = party.host.get(f"{party.group}/games")
    assert len(shelf.select(".entries li")) == 20
    assert len(party.host.get(link(shelf, "Expansions")).select(".entries li")) == 8
    assert "Page 1 of 6" in party.host.get(link(shelf, "Never played")).words

    party.host.tap("Remove Game 77", on=link(game_page(party, "Game 77"), "Edit"))
    assert "No game on your shelf" in party.host.get(f"{party.group}/games?q=77").words
    played = shelf.select_one(".entries a")["href"]
    assert "can't be removed from the shelf" in party.host.post(f"{played}/remove").words


def test_games_that_were_never_played_do_not_crowd_out_the_others(party):
    games = [{"id": n, "name": f"Game {n}", "isExpansion": n == 2} for n in range(2, 129)]
    import_file(party, export(games=[{"id": 1, "name": "Wingspan"}, *games]))
    win(party, "Ana")
    on_the_pad = texts(party.host.get(f"{party.url}/games/score_pad"), ".game-spines a")
    assert (on_the_pad[0], "Game 10" in on_the_pad) == ("Wingspan", True)
    in_the_filter = texts(party.host.get(f"{party.group}/scores"), ".game-filter option")
    assert (len(in_the_filter), in_the_filter[-1]) == (3, "Wingspan")


def test_a_play_points_out_that_those_left_ticked_without_a_score_count(table):
    play = record(table, "Azul", score={"Ana": 2, "Ben": 1})
    assert "no score counts as having played" in play.words
    play = record(table, "Uno", score={"Ana": 2, "Ben": 1, "Cy": 0})
    assert "no score counts as having played" not in play.words
