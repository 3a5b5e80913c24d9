"""The hosting page's own unit, SQL and nginx configuration, run for real."""

import gzip
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from zipfile import ZipFile

import psycopg
import pytest
from PIL import Image

from partynight.common.limits import ARCHIVE_BYTES, MB
from partynight.settings import RESOURCES
from partynight.web.assets import COMMENT_LINE
from partynight.web.protection.sizes import LARGEST_REQUEST
from tests.decks.maker import DeckPage
from tests.hosting.deployment import HOST, NGINX, Deployment, block, unit
from tests.phones import Party, Phone


def require(program, name):
    if not program:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"This test needs {name}.")


class InvitedParty(Party):
    def __init__(self, site, link):
        self.app, self.link = site, link
        self.host = Phone(site, name="Ana")
        self.phones = {"Ana": self.host}
        self.host.tap("Continue as Ana", on=link)
        self._enter(self.host.tap("Start a game night", on="/"))


def zip_of_exactly(size):
    """One picture, padded with a hidden file."""
    picture = BytesIO()
    Image.new("RGB", (64, 64), "red").save(picture, "PNG")

    def padded(padding):
        file = BytesIO()
        with ZipFile(file, "w") as archive:
            archive.writestr("Dragon.png", picture.getvalue())
            archive.writestr(".padding", bytes(padding))
        file.seek(0)
        return file

    return padded(size - len(padded(0).getvalue()))


def test_systemd_accepts_the_unit(tmp_path):
    require(shutil.which("systemd-analyze"), "systemd-analyze")
    file = tmp_path / "partynight.service"
    file.write_text(unit())
    check = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    # An unknown key is only a warning.
    assert (check.returncode, "partynight" in check.stderr) == (0, False), check.stderr


def test_nginx_lets_the_largest_request_through():
    mebibytes = block("nginx").partition("client_max_body_size ")[2].partition("m;")[0]
    assert int(mebibytes) * 2**20 > LARGEST_REQUEST


def test_an_evening_behind_nginx(postgres):
    """One test, because the servers are slow to start."""
    require(NGINX, "nginx")
    with ThreadPoolExecutor(6) as pool, Deployment(postgres) as site:
        party = make_the_first_group(site).fill(4)
        check_the_way_in(site)
        check_a_move_wakes_held_polls(party, pool)
        check_uploads(party)
        provoke_errors(party)
        check_a_stop_releases_held_polls(party, pool)
        check_the_logs(party)


def make_the_first_group(site):
    assert Phone(site).post("/start", name="Oz").status == 403
    command = [sys.executable, "-m", "partynight", "group", "create", "Club", "--owner", "Ana"]
    link = subprocess.check_output(command, env=site.variables, cwd=RESOURCES, text=True)
    assert link.startswith(f"https://{HOST}/link/")
    return InvitedParty(site, link.strip().removeprefix(f"https://{HOST}"))


def check_the_way_in(site):
    with closing(HTTPConnection("127.0.0.1", site.http_port)) as plain:
        plain.request("GET", "/join")
        assert plain.getresponse().getheader("Location") == f"https://{HOST}/join"
    compressed = {"Accept-Encoding": "gzip"}
    page = site.test_client().get("/login", headers=compressed)
    assert "; Secure" in page.headers["Set-Cookie"]
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Content-Encoding" not in page.headers
    script = site.test_client().get("/static/js/poll.js", headers=compressed)
    source = (RESOURCES / "partynight/static/js/poll.js").read_bytes()
    assert gzip.decompress(script.data) == COMMENT_LINE.sub(b"", source)


def hold_polls(phones, pool):
    polls = [pool.submit(phone.stage, phone.stage().token) for phone in phones]
    assert not wait(polls, timeout=0.5).done
    return polls


def check_a_move_wakes_held_polls(party, pool):
    party.start("deal_only")
    polls = hold_polls(list(party)[1:], pool)
    party.host.move("turn_up")
    assert {poll.result().phase for poll in polls} == {party.host.stage().phase}


def check_uploads(party):
    deck = DeckPage.new(party)
    url = f"{deck.deck_list}/import?deck={deck.id}"
    deck.confirm(party.host.post(url, files=(zip_of_exactly(ARCHIVE_BYTES), "photos.zip")))
    assert deck.words() == ["Dragon"]
    # The app refuses this unread, and its answer must still get past nginx.
    refusal = Phone(party.app).post(url, files=(BytesIO(bytes(20 * MB)), "photos.zip"))
    assert (refusal.status, "the limit here is 1 MB" in refusal.words) == (413, True)


def provoke_errors(party):
    site = party.app
    with closing(HTTPConnection("127.0.0.1", site.app_port)) as direct:
        direct.connect()
        direct.sock.sendall(f"GET {party.join_url}\r\n\r\n".encode())
        assert b" 400 " in direct.sock.recv(1000)
    url = f"postgresql://partynight@127.0.0.1:{site.postgres.port}/partynight"
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("ALTER TABLE evenings ADD CONSTRAINT stuck CHECK (false) NOT VALID")
        assert party.host.post(f"{party.url}/close").status == 500
        database.execute("ALTER TABLE evenings DROP CONSTRAINT stuck")
        database.execute("ALTER TABLE accounts RENAME TO away")
        assert party.host.get(party.join_url).status == 500
        database.execute("ALTER TABLE away RENAME TO accounts")


def check_a_stop_releases_held_polls(party, pool):
    polls = hold_polls(party, pool)
    party.app.gunicorn.terminate()
    assert {poll.result().status for poll in polls} == {200}
    assert party.app.gunicorn.wait(60) == 0
    assert party.host.get(party.join_url).status == 502


def check_the_logs(party):
    site = party.app
    # nginx writes a request's line after it has answered.
    for _ in range(300):
        if " GET 502 " in site.log("access"):
            break
        time.sleep(0.1)
    logs = {name: site.log(name) for name in ("gunicorn", "nginx", "access", "error")}
    logs["postgresql"] = (site.postgres.folder / "server.log").read_text()
    assert logs["gunicorn"].count("Booting worker") == 2
    assert "Invalid request" in logs["gunicorn"]
    assert "CheckViolation" in logs["gunicorn"]
    assert "Exception on /join/<code>" in logs["gunicorn"]
    assert 'check constraint "stuck"' in logs["postgresql"]
    assert " GET 502 " in logs["access"]
    for secret in (party.join_url[-6:], party.link.removeprefix("/link/")):
        assert [name for name, log in logs.items() if secret in log] == []
