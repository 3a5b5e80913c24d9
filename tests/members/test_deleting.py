from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from threading import Event

import pytest
from sqlalchemy import JSON, insert, select

from partynight.common.clock import now
from partynight.db.base import Base, UtcDateTime, db, new_id
from partynight.evenings.snapshot import Snapshot
from tests.games.score_pad.pads import play
from tests.members.club import DAY, Club
from tests.phones import Party

NOT_A_GROUPS = {"accounts", "installation", "login_links"}


def rows(app):
    with app.app_context():
        tables = Base.metadata.tables.items()
        found = {name: db.session.execute(select(table)).all() for name, table in tables}
    return {name: set(map(repr, each)) for name, each in found.items() if name not in NOT_A_GROUPS}


def made_up(column):
    if isinstance(column.type, JSON):
        return []
    kind = datetime if isinstance(column.type, UtcDateTime) else column.type.python_type
    unexpired = now() + timedelta(days=1)
    return {str: new_id(), bytes: b"", date: DAY, datetime: unexpired, bool: False}.get(kind, 99)


def fill_every_table(club):
    """Give the group a row in each table, with every foreign key set."""
    play(club.party, "Uno", **{club.owner.name: "1"})
    with club.records() as group:
        made = {"groups": {"id": group.id}, "accounts": {"id": group.owner.account_id}}
        for table in Base.metadata.sorted_tables:
            if table.name in {*NOT_A_GROUPS, "groups", "revisions"}:
                continue
            made[table.name] = row = {column.name: made_up(column) for column in table.columns}
            for key in table.foreign_keys:
                row[key.parent.name] = made[key.column.table.name][key.column.name]
            if table.name == "players":
                row["account_id"] = None
            if table.name == "moves":
                del row["id"]
            db.session.execute(insert(table), row)


@pytest.mark.both_engines
def test_every_row_of_the_group_goes_and_no_other(app):
    fill_every_table(Club(Party(app, host="Oz")))
    theirs = rows(app)
    club = Club(Party(app))
    fill_every_table(club)
    assert all(ours > theirs[name] for name, ours in rows(app).items())
    page = club.owner.post(f"{club.url}/delete", name="ana's game night")
    assert "has been deleted" in page.words
    assert rows(app) == theirs


def test_a_wrong_name_deletes_nothing_and_is_kept(club):
    page = club.owner.tap("Delete for good", on=f"{club.url}/delete", name="Ana")
    assert (page.status, page.select_one("#name")["value"]) == (422, "Ana")
    assert club.owner.get(club.url).status == 200


def test_only_the_owner_deletes(club, party, outsider):
    for phone, status in ((party.join("Ben"), 403), (outsider, 404)):
        assert phone.post(f"{club.url}/delete", name="Ana’s game night").status == status


def test_a_held_poll_is_sent_home(make_app, monkeypatch):
    party = Party(make_app(hold=60))
    ben, waiting = party.join("Ben"), Event()
    # A poll asks this just before it sleeps. In a lobby, the answer is None.
    monkeypatch.setattr(Snapshot, "next_change", lambda snapshot, after: waiting.set())
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(ben.stage, ben.stage().token)
        assert waiting.wait(60)
        party.host.post(f"{party.group}/delete", name="Ana’s game night")
        assert poll.result().response.headers["HX-Redirect"] == "/?left"
    assert party.host.get(party.url).status == 404
