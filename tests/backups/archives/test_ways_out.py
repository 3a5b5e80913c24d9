"""A group that is too large for one archive, or whose new server takes no visitors' groups."""

from partynight.backups.archives import exporting
from tests.backups.archives.steps import OPEN, open_archive, records_in
from tests.decks.maker import DeckPage
from tests.files.files import swatch
from tests.games.whoami.rounds import play_game
from tests.phones import Phone
from tests.releases.release_files import FIRST


def test_a_group_with_too_many_pictures_still_takes_its_scores(party, outsider, monkeypatch):
    deck = DeckPage.new(party.fill(2))
    deck.draw("Boat", swatch("red"))
    deck.draw("Kite", swatch("blue"))
    play_game(party, misses=(0, 1), deck=deck.id)
    monkeypatch.setattr(exporting, "MOST_PICTURES", 0)
    assert "without the decks" in party.host.get(f"{party.group}/archive.zip").words

    link = party.host.get(f"{party.group}/settings").select_one("details a")
    data = party.host.client.get(link["href"]).data
    assert records_in(data)["matches"] == []
    here, there = party.group, open_archive(outsider, data).path
    table = party.host.client.get(f"{here}/standings.csv").text
    assert "Ana,10," in table
    assert outsider.client.get(f"{there}/standings.csv").text == table


def test_with_signup_closed_the_terminal_opens_an_archive(make_app, command, tmp_path):
    phone = Phone(make_app(signup="closed"))
    assert "partynight group open" in phone.get(OPEN).words
    archive = FIRST / "group.zip"
    code, link = command("group", "open", archive, "--name", "Moved")
    assert code == 0
    page = phone.get("/" + link.strip().split("/", 3)[3])
    assert "Moved" in phone.submit(page.select_one("main form")).words

    assert "--name" in command("group", "open", archive, "--name", "moved")[0]
    assert "not a group's archive" in command("group", "open", FIRST / "deck.zip")[0]
    assert "can't be read" in command("group", "open", tmp_path / "nothing.zip")[0]


def test_the_terminal_gives_an_archive_only_to_one_of_its_players(command, stranger):
    archive = FIRST / "group.zip"
    assert "no player called Zed" in command("group", "open", archive, "--owner", "Zed")[0]
    link = command("group", "open", archive, "--owner", "ben")[1]
    page = stranger.get("/" + link.strip().split("/", 3)[3])
    group = stranger.submit(page.select_one("main form")).select_one("a[href^='/groups/']")["href"]
    assert stranger.get(group).select_one(".me .name").text == "Ben"
