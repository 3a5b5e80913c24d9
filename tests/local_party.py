"""Most tests begin by seating the same table. It is seated once, and they get copies."""

import sqlite3
from contextlib import closing
from hashlib import sha1

from cachetools import LRUCache
from msgspec.structs import replace

from partynight.db.base import db
from partynight.db.installation.copies import sqlite_file
from partynight.evenings.models import Evening
from tests.phones import Party

# It counts changes, and so differs between databases with the same contents.
HEADER_BYTES = 100
SEATED = LRUCache(64)


class LocalParty(Party):
    """A party whose app is in this process."""

    def fill(self, people):
        self._once(super().fill, people)
        return self

    def _open(self):
        self._once(self._post_start)
        with self.app.app_context():
            evening = db.session.get_one(Evening, self.url.removeprefix("/evenings/"))
            self.join_url, self.group = f"/join/{evening.code}", f"/groups/{evening.group_id}"

    def _post_start(self):
        """Without going on to the lobby, which is slow to draw."""
        fields = {"csrf_token": self.host.csrf, "name": self.host.name, "time_zone": "UTC"}
        self.url = self.host.evening = self.host.client.post("/start", data=fields).location

    def _once(self, step, *arguments):
        """Take the step, or copy its outcome from a test that took it from the very same state."""
        settings = self.app.config["SETTINGS"]
        with self.app.app_context():
            file = sqlite_file(db.engine.url)
        # A copy would wake no held poll.
        if not file or settings.hold:
            step(*arguments)
            return
        with closing(sqlite3.connect(file)) as database:
            key = (
                sha1(database.serialize()[HEADER_BYTES:]).digest(),
                replace(settings, data_dir=""),
                self.app.config["CLOCK"](),
                (self.url, *self.phones, *arguments),
            )
            if key in SEATED:
                self._restore(database, *SEATED[key])
            else:
                earlier = [phone for phone in self if phone.evening]
                step(*arguments)
                copy = sqlite3.connect(":memory:")
                database.backup(copy)
                logins = {phone.name: phone.login for phone in self if phone not in earlier}
                SEATED[key] = copy, self.url, logins

    def _restore(self, database, copy, url, logins):
        copy.backup(database)
        self.url = self.host.evening = url
        for name, login in logins.items():
            self.phones.setdefault(name, self.new_phone(name)).login = login
