"""Downloading and opening a group's archive as people do, and tampering with one."""

import json
from io import BytesIO

from tests.decks.maker import DeckPage
from tests.files.files import unzipped, zipped

OPEN = "/groups/open"


def download(party):
    answer = party.host.client.get(f"{party.group}/archive.zip")
    assert answer.status_code == 200
    return answer.data


def open_archive(phone, data, form=None):
    form = form or phone.get(OPEN).form("Restore the group")
    return phone.submit(form, file=(BytesIO(data), "group.zip"))


def deck_named(phone, group, name):
    links = phone.get(f"{group}/decks").select("a")
    return DeckPage(phone, next(link["href"] for link in links if name in link.text))


def records_in(data):
    return json.loads(unzipped(data)["group.json"])


def edited(data, change):
    records = records_in(data)
    change(records)
    return zipped(unzipped(data) | {"group.json": json.dumps(records).encode()})
