"""The files that a release leaves with its users, and what later releases must find in them."""

import hashlib
import json
import sqlite3
import time
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from partynight.app import create_app
from partynight.backups.saving import back_up
from partynight.db.base import db
from partynight.db.installation.copies import copy_database, sqlite_file
from tests.conftest import Clock, close
from tests.games.golden.recording import keep_states
from tests.guards.rewinding import Rewindable
from tests.releases.interface import INTERFACES, form_fields_of, interface_of
from tests.releases.sample_installation import SampleInstallation
from tests.scores.imports.steps import table
from tests.world import cookie_of

FOLDER = Path(__file__).parent / "kept"
RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/facts.json"))
# Other tests borrow these files, which have a row or two of everything.
FIRST = FOLDER / "0.1.0"
# What neither the standings nor the deck would show the loss of, as an archive names it.
DETAILS = {
    "results": ("location", "minutes", "expansions", "picture_id"),
    "result_lines": ("started",),
    "games": ("name", "categories", "target", "picture_id"),
    "player_aliases": ("name_key",),
    "custom_roles": ("name", "abilities"),
    "role_sets": ("name", "talk_seconds", "verdict", "tie", "has_sheriff"),
}


def keep_release(folder):
    folder.mkdir(parents=True, exist_ok=True)
    _keep_interface(folder.name)
    keep_states(folder.name)
    with TemporaryDirectory() as data_dir:
        clock = Clock()
        database_url = f"sqlite:///{data_dir}/partynight.sqlite3"
        app = create_app(clock=clock, data_dir=data_dir, database_url=database_url, hold=0)
        home = SampleInstallation(app, clock)
        parties = home.tables()
        links = home.links()
        downloads = {
            "group.zip": f"{home.party.group}/archive.zip",
            "plays.json": f"{home.party.group}/plays.json",
            "plays.csv": f"{home.party.group}/plays.csv",
            "deck.zip": f"{home.deck.url}/deck.zip",
        }
        for name, url in downloads.items():
            answer = home.party.host.client.get(url)
            assert answer.status_code == 200, url
            (folder / name).write_bytes(answer.data)
        facts = json.dumps(_facts(home, parties) | {"links": links}, indent=1, ensure_ascii=False)
        (folder / "facts.json").write_text(facts + "\n", encoding="utf-8")
        with app.app_context():
            back_up(db.engine.url, folder / "backup.zip", replace=True)
            _keep_database(sqlite_file(db.engine.url), folder / "partynight.sqlite3")
        app.extensions["copier"].thread.join()
        close(app)


def drawing_digest(deck):
    return hashlib.sha256(deck.phone.client.get(deck.picture_address("Frog")).data).hexdigest()


def details_of(phone, group, columns):
    """Each table's rows that have anything in these columns. A picture stands as its digest."""
    archive = ZipFile(BytesIO(phone.client.get(f"{group}/archive.zip").data))
    tables = json.loads(archive.read("group.json"))

    def value(row, column):
        if column == "picture_id":
            return hashlib.sha256(archive.read(f"pictures/{row[column]}.webp")).hexdigest()
        return row[column]

    def rows(table):
        for row in tables[table]:
            yield {name: value(row, name) for name in columns[table] if row.get(name)}

    return {table: sorted(filter(None, rows(table)), key=json.dumps) for table in columns}


def _keep_interface(release):
    with TemporaryDirectory() as data_dir:
        database_url = f"sqlite:///{data_dir}/partynight.sqlite3"
        options = {"data_dir": data_dir, "database_url": database_url, "clock": Clock(), "hold": 0}
        bare, filled = create_app(**options), create_app(**options)
        lines = [*interface_of(bare), *form_fields_of(Rewindable(filled))]
        close(bare)
        close(filled)
    (INTERFACES / f"{release}.txt").write_text("\n".join([*lines, ""]))


def _facts(home, parties):
    matches = {
        name: {
            "game": name.split()[0],
            "evening": party.url,
            "phase": party.host.stage().phase,
            "cookies": {phone.name: cookie_of(phone) for phone in party},
        }
        for name, party in parties.items()
    }
    return {
        "clock": home.clock().isoformat(),
        "group": home.party.group,
        "deck": home.deck.url,
        "words": home.deck.words(),
        "drawing": drawing_digest(home.deck),
        "standings": table(home.party),
        "detail_columns": DETAILS,
        "details": details_of(home.party.host, home.party.group, DETAILS),
        "matches": matches,
        "cookies_signed_by": int(time.time()),
    }


def _keep_database(live, kept):
    kept.unlink(missing_ok=True)
    copy_database(live, kept)
    # Most tables have a row or two, so small pages make the file a third of the size.
    with closing(sqlite3.connect(kept)) as database:
        database.executescript("PRAGMA page_size=1024; VACUUM")
