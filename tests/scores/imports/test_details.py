import pytest

from partynight.scores.shelf import game_named
from tests.phones import Party
from tests.scores.imports.steps import changing, exported, fetch, import_file, preview, undo
from tests.scores.steps import edit, link, record, texts
from tests.scores.whole_record import add_picture, export, first_play, game_page, stored_pictures

WHOLE = ["Café Élan", "75 min", "Wingspan: Europe, Asia"]


def details(party):
    page = first_play(party)
    started = [
        row.select_one(".name").text
        for row in page.select(".finishes li")
        if "Went first" in row.text
    ]
    return texts(page, ".play-details dd") + started


def shelf(party):
    return texts(party.host.get(f"{party.group}/games"), ".entries .name")


def import_again(party):
    page = preview(party, export(), "again.json")
    return party.host.submit(page.select_one("#preview"), confirm="")


def bring_back(party, name):
    party.host.tap(f"Bring back {name}", on=f"{party.group}/scores/imports")


@pytest.mark.parametrize("file", ["plays.json", "plays.csv"])
def test_an_export_reads_back_with_the_details(party, file):
    import_file(party, export())
    with changing(party) as group:
        golf = game_named(group.id, "Golf")
        golf.categories, golf.target = ["Front", "Back"], 72
    other = Party(party.app)
    import_file(other, fetch(party, file).data)
    assert details(other) == [*WHOLE, "Ben"]
    assert exported(other)["plays"] == exported(party)["plays"]
    if file == "plays.json":
        assert exported(other)["games"] == exported(party)["games"]
        assert exported(other)["games"][0]["categories"] == ["Front", "Back"]


def test_an_unfinished_cooperative_play_reads_back_from_csv_as_no_loss(party):
    record(party, "Hanabi", "cooperative", together="open")
    other = Party(party.app)
    import_file(other, fetch(party, "plays.csv").data)
    assert exported(other)["plays"] == exported(party)["plays"]


@pytest.mark.both_engines
def test_a_known_file_adds_what_is_missing_once_and_undo_takes_it_back(party):
    import_file(party, export(with_details=False))
    assert "1 play got its missing details. 2 games were" in import_again(party).words
    assert (details(party), len(exported(party)["plays"])) == ([*WHOLE, "Ben"], 2)
    assert shelf(party) == ["Wingspan", "Golf", "Wingspan: Europe, Asia"]
    party.host.tap("Save", on=link(game_page(party, "Golf"), "Edit"), name="Card golf")
    assert preview(party, export()).h1.text.strip() == "Nothing in this file is new"

    undo(party, "again.json")
    assert (details(party), shelf(party)) == ([], ["Wingspan"])
    bring_back(party, "again.json")
    assert (details(party), len(shelf(party))) == ([*WHOLE, "Ben"], 3)


def test_what_was_typed_or_taken_out_stays_and_an_older_correction_can_still_be_undone(party):
    import_file(party, export(with_details=False))
    edit(party.host, first_play(party), location="Home", minutes="10")
    edit(party.host, first_play(party), minutes="")
    import_again(party)
    assert details(party) == ["Home", WHOLE[2], "Ben"]
    party.host.submit(first_play(party).form("Undo"))
    assert details(party) == ["Home", "10 min", WHOLE[2], "Ben"]


def test_an_unplayed_game_stays_while_another_import_holds_it(party):
    import_file(party, export(locations=[]))
    import_again(party)
    undo(party)
    assert len(shelf(party)) == 3
    undo(party, "again.json")
    assert shelf(party) == []


@pytest.mark.both_engines
def test_a_photo_comes_back_with_an_undone_import_or_goes_when_that_expires(party, clock):
    import_file(party, export())
    add_picture(party.host, first_play(party))
    undo(party)
    party.host.post(f"{party.group}/games/new", name="Go", scoring="winner")
    party.host.submit(add_picture(party.host, game_page(party, "Go"), "red").form("Delete it"))
    bring_back(party, "history.csv")
    photo = first_play(party).select_one(".play-photo")["src"]
    assert (party.host.client.get(photo).status_code, details(party)) == (200, [*WHOLE, "Ben"])

    undo(party)
    clock.advance(days=31)
    import_file(party, export())
    assert stored_pictures(party) == 0
