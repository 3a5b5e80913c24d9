"""A role set's rules for the day, on its form and its page."""

from tests.backups.archives.steps import download, open_archive
from tests.games.werewolf.roles.making import build_set, save

CLUB = {
    "talk_minutes": "3",
    "verdict": "most_votes",
    "tie": "sheriff",
    "has_sheriff": "y",
    "last_words_seconds": "20",
    "waits_for_shots": "y",
    "gentle": "y",
}
IN_WORDS = (
    "Each day starts with 3 minutes of talk.",
    "Whoever has the most votes is out.",
    "The town elects a Sheriff",
    "The Sheriff decides a tie.",
    "Whoever is voted out has last words.",
    "The game goes on while",
    "Its words are gentle",
)


def test_day_rules_are_saved_told_and_copied(party):
    set_id = build_set(party, "Club", **CLUB)
    builder = party.host.get(f"{party.group}/role-sets/new?copy={set_id}")
    copy = save(party.host, builder, name="Copy")
    assert [sentence for sentence in IN_WORDS if sentence not in copy.words] == []


def test_a_new_set_has_classics_day(party):
    page = party.host.get(f"{party.group}/role-sets/{build_set(party, 'Plain')}")
    assert [sentence for sentence in IN_WORDS if sentence in page.words] == []


def test_a_sheriff_who_decides_ties_has_to_be_elected(party):
    builder = party.host.get(f"{party.group}/role-sets/new")
    page = save(party.host, builder, name="Club", tie="sheriff", talk_minutes="3")
    assert "one has to be elected" in page.words
    assert page.select("details[open] #talk_minutes")[0]["value"] == "3"


def test_archive_carries_the_day_rules(party):
    build_set(party, "Club", **CLUB)
    group = open_archive(party.host, download(party)).path
    links = party.host.get(f"{group}/role-sets").select("a[href]")
    page = party.host.get(next(link["href"] for link in links if "Club" in link.text))
    assert page.path.startswith(group)
    assert [sentence for sentence in IN_WORDS if sentence not in page.words] == []
