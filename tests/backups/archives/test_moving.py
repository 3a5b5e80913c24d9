import re

import pytest
from sqlalchemy import select

from partynight.accounts.models import Account
from partynight.backups.archives import container, exporting
from partynight.db.base import db
from partynight.evenings.models import Evening
from partynight.groups.models import Group
from partynight.pictures.models import Picture
from tests.backups.archives.steps import OPEN, download, open_archive, records_in
from tests.decks.maker import DeckPage, rows, upload
from tests.files.files import swatch, unzipped, zipped
from tests.games.werewolf.roles.making import stored_pictures
from tests.phones import Party, Phone
from tests.releases.release_files import FIRST
from tests.releases.sample_installation import SampleInstallation
from tests.scores.steps import errors

ARCHIVE = (FIRST / "group.zip").read_bytes()
# A card's key looks like an id, but is a digest of its face.
ID = r"(?<!'key': )'[0-9a-f]{16}'"


def tour(phone, group, records):
    """The words and pictures on each of the group's pages, in no order, since ids differ."""
    shelves = ("scores", "plays", "games", "seasons", "scores/imports", "decks", "role-sets")
    urls = [
        *(f"{group}/{shelf}" for shelf in shelves),
        *(f"{group}/decks/{deck['id']}" for deck in records["decks"]),
        *(f"{group}/role-sets/{saved['id']}" for saved in records["role_sets"]),
        *(f"{group}/plays/{result['id']}" for result in records["results"]),
        *(f"/evenings/{evening['id']}/history" for evening in records["evenings"]),
    ]
    seen = []
    for page in map(phone.get, urls):
        assert page.status == 200, page.path
        full_size = (each.replace("/small", "") for each in stored_pictures(page))
        pictures = sorted(phone.client.get(each).data for each in full_size)
        seen.append((page.main.get_text(" ").split(), pictures))
    return sorted(seen)


def test_every_page_reads_the_same_in_the_new_group(app, clock, outsider):
    party = SampleInstallation(app, clock).party
    party.host.post(f"{party.url}/close")
    clock.advance(hours=1)
    data = download(party)
    records = records_in(data)
    assert all(records.values()), "the sample should have some of everything"
    before = tour(party.host, party.group, records)
    party.host.post(f"{party.group}/delete", name=records["group"]["name"])
    assert rows(app, Picture) == 0

    group = open_archive(outsider, data).path
    again = records_in(outsider.client.get(f"{group}/archive.zip").data)
    assert tour(outsider, group, again) == before
    assert set(re.findall(ID, str(again))).isdisjoint(re.findall(ID, str(records)))

    changes = again["result_changes"]
    corrected = next(each for each in changes if "A close one." in str(each.get("after")))
    undone = outsider.post(f"{group}/plays/{corrected['result_id']}/undo", change=1)
    assert "Score of Ben changed from 62 to 48.5" in undone.words


def test_nothing_in_it_lets_anyone_in_or_gives_a_running_match_away(party):
    party.fill(2).start("whoami", party_pile="y")
    party["Ben"].post(f"{party.url}/pile", text="Kraken", picture=upload(swatch()))
    party.host.post(f"{party.group}/scores/link")
    with party.app.app_context():
        keys = (Account.id, Account.login_key, Evening.code, Evening.tv_key, Group.share_key)
        secrets = [each for key in keys for each in db.session.scalars(select(key))]
    assert rows(party.app, Picture) == 1
    files = unzipped(download(party))
    assert list(files) == ["group.json"]
    for secret in ("Kraken", party.app.secret_key, *secrets):
        assert secret.encode() not in files["group.json"]


def test_only_the_owner_downloads_it(party, outsider, stranger):
    askers = (party.join("Ben"), outsider, stranger)
    assert [each.get(f"{party.group}/archive.zip").status for each in askers] == [403, 404, 404]


def test_a_newcomer_on_a_fresh_laptop_opens_it_and_plays(app, stranger):
    form = stranger.submit(stranger.get(OPEN).form("Continue"), name="ben").form(
        "Restore the group"
    )
    past_a_strangers_limit = zipped(unzipped(ARCHIVE) | {"notes": bytes(3_000_000)}, method=0)
    people = open_archive(stranger, past_a_strangers_limit, form)
    assert "and you are Ben." in people.words
    assert "Ben Owner" in people.words
    assert "Ana No phone" in people.words

    code = stranger.post(f"{people.path}/evenings").select_one("[data-code]")["data-code"]
    cy = Phone(app)
    assert cy.submit(cy.post(f"/join/{code}", name="Cy").select_one("main form")).phase == "lobby"


@pytest.mark.both_engines
def test_it_opens_twice_but_a_resent_form_opens_it_once(party):
    form = party.host.get(OPEN).form("Restore the group")
    first, resent = (open_archive(party.host, ARCHIVE, form) for _ in range(2))
    second = open_archive(party.host, ARCHIVE)
    assert first.path == resent.path != second.path
    assert (first.h1.text, second.h1.text) == ("Ana's game night (2)", "Ana's game night (3)")


def test_an_evening_that_was_open_arrives_closed_and_can_be_reopened(party, outsider):
    party.fill(2).start("score_pad", name="Rummy")
    group = open_archive(outsider, download(party)).path
    (evening,) = records_in(outsider.client.get(f"{group}/archive.zip").data)["evenings"]
    assert outsider.get(f"/evenings/{evening['id']}").phase == "closed"
    assert outsider.post(f"/evenings/{evening['id']}/reopen").phase == "lobby"


def test_closed_signup_takes_no_archive(party, make_app):
    party.restart(make_app(signup="closed"))
    assert party.host.post(OPEN, file=upload(ARCHIVE)).status == 403
    assert Phone(party.app).post(OPEN, name="Oz").status == 403
    assert (rows(party.app, Group), rows(party.app, Account)) == (1, 1)


def test_pictures_past_the_quota_leave_no_group(make_app):
    party = Party(make_app(picture_quota_mb=0))
    assert "limit of 0 MB" in errors(open_archive(party.host, ARCHIVE))
    assert rows(party.app, Group) == 1


@pytest.mark.parametrize(
    ("module", "limit"),
    [(exporting, "MOST_PICTURES"), (container, "ARCHIVE_BYTES"), (container, "MOST_VALUES")],
)
def test_a_group_that_could_not_be_opened_again_is_not_archived(party, monkeypatch, module, limit):
    DeckPage.new(party).draw("Boat", swatch())
    monkeypatch.setattr(module, limit, 0)
    assert "too large for an archive" in party.host.get(f"{party.group}/archive.zip").words
