"""The launchers, from a downloaded ZIP. These tests need the package index, for one install.

scripts/windows/check.py runs the .bat file, under Wine.
"""

import io
import json
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from partynight.settings import RESOURCES
from tests.conftest import close
from tests.downloads import make_zip, pinned_versions, unpack
from tests.games.whoami.rounds import play_game
from tests.phones import Party
from tests.servers import Server

fcntl = pytest.importorskip("fcntl")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses XDG folders")

LAUNCHER = "Start partynight.command"
FOLDER = "Téléchargements d'Ágata/partynight (1) & co"
TOOLS = ("sh", "curl", "dirname", "gzip", "mkdir", "mv", "rm", "sed", "tar", "uname")
PINNED = pinned_versions()
# The real uv checks the options. The Python that it "downloads" is the one that runs the tests.
UV = f"""#!/bin/sh
'{find_uv_bin()}' "$@" --help > /dev/null || exit
case $2 in
    install) : > "$0.has-python" ;;
    find) [ -f "$0.has-python" ] && echo '{sys.executable}' ;;
esac
"""


class Laptop:
    """One user's computer: offline, and with no Python until it is given one."""

    def __init__(self, home):
        self.home, self.programs = home, home / "programs"
        self.programs.mkdir(parents=True)
        for name in TOOLS:
            (self.programs / name).symlink_to(shutil.which(name))
        self.variables = {
            name: value for name, value in os.environ.items() if not name.startswith("PARTYNIGHT")
        } | {
            "PATH": str(self.programs),
            "XDG_DATA_HOME": str(home / "data"),
            "BROWSER": self.add("browser", f"echo \"$1\" >> '{home}/opened'"),
            "PIP_NO_INDEX": "1",
            # Never the real place, whatever a launcher does wrong.
            "PARTYNIGHT_UV_RELEASES": (home / "nowhere").as_uri(),
            "no_proxy": "127.0.0.1",
        }

    def add(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)
        return str(self.programs / name)

    def with_python(self):
        self.add("python3", f"exec '{sys.executable}' \"$@\"")
        return self

    def run(self, folder, *arguments, typed=""):
        command = ["sh", folder / LAUNCHER, *arguments]
        options = {"cwd": self.home, "env": self.variables, "timeout": 900}
        return subprocess.run(command, input=typed, capture_output=True, text=True, **options)

    def serve(self, folder):
        options = {"cwd": folder, "env": self.variables, "stdin": subprocess.DEVNULL}
        return Server(None, "--no-browser", command=("sh", folder / LAUNCHER), **options)


class UvReleases(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = re.fullmatch(rf"/{PINNED['uv']}/(uv-\w+-unknown-linux-gnu)\.tar\.gz", self.path)
        self.send_response(200 if asked else 404)
        self.end_headers()
        if asked:
            entry = tarfile.TarInfo(f"{asked[1]}/uv")
            entry.size, entry.mode = len(UV.encode()), 0o755
            with tarfile.open(fileobj=self.wfile, mode="w|gz") as archive:
                archive.addfile(entry, io.BytesIO(UV.encode()))


@contextmanager
def uv_releases():
    with HTTPServer(("127.0.0.1", 0), UvReleases) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


def start_for_the_first_time(place):
    """With no Python, over a broken-off install, and by clicking twice. Gives what was printed."""
    folder, laptop = unpack(make_zip(place), place / FOLDER), Laptop(place / "home")
    (folder / ".launcher/venv/bin").mkdir(parents=True)
    (folder / ".launcher/venv/bin/python").symlink_to(sys.executable)
    del laptop.variables["PIP_NO_INDEX"]
    with uv_releases() as laptop.variables["PARTYNIGHT_UV_RELEASES"]:
        command = ["sh", folder / LAUNCHER, "--version"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, env=laptop.variables, text=True, **pipes) as first:
            first.stdin.write("y\n")
            first.stdin.close()
            printed = ""
            while "Step 1" not in printed and (line := first.stdout.readline()):
                printed += line
            second = laptop.run(folder, "--version")
            return [printed + first.stdout.read(), second.stderr + second.stdout]


@pytest.fixture(scope="session")
def shared(tmp_path_factory, worker_id):
    """Made by whichever of pytest's workers comes first."""
    base = tmp_path_factory.getbasetemp()
    place = (base if worker_id == "master" else base.parent) / "launchers"
    place.mkdir(exist_ok=True)
    with (place / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (place / "printed.json").exists():
            (place / "printed.json").write_text(json.dumps(start_for_the_first_time(place)))
    return place


@pytest.fixture
def installed(shared, tmp_path):
    """A copy, which is to the launcher a folder that has been moved."""
    return shutil.copytree(shared / FOLDER, tmp_path / FOLDER, symlinks=True, copy_function=os.link)


@pytest.fixture
def fresh(shared, tmp_path):
    return unpack(shared / "download.zip", tmp_path / FOLDER)


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path / "home")


def test_the_zip_has_the_line_ends_and_the_mode_that_each_system_needs(shared):
    with ZipFile(shared / "download.zip") as download:
        batch = download.read("Start partynight.bat")
        assert batch.isascii()
        assert batch.count(b"\n") == batch.count(b"\r\n") > 0
        assert b"\r" not in download.read(LAUNCHER)
        assert download.getinfo(LAUNCHER).external_attr >> 16 & 0o111 == 0o111


def test_with_no_python_it_fetches_uv_and_a_second_click_waits_for_the_install(shared):
    first, second = json.loads((shared / "printed.json").read_text())
    assert re.search(r"Download uv.*Step 1 of 2.*done.*Step 2 of 2.*done.*version", first, re.S)
    assert re.fullmatch(r"Another window is installing.*\npartynight, version .*\n", second)


def test_it_installs_the_pinned_versions(shared):
    pinned = {name.lower().replace("-", "_"): version for name, version in PINNED.items()}
    found = (shared / FOLDER).glob(".launcher/venv/lib/*/site-packages/*.dist-info")
    versions = dict(each.stem.lower().split("-") for each in found)
    assert "flask" in versions
    assert {name for name, _ in versions.items() - pinned.items()} <= {
        "partynight",
        "pip",
        "setuptools",
    }


@pytest.mark.usefixtures("hangups")
def test_offline_it_plays_a_game_and_another_download_finds_the_group(shared, installed, laptop):
    with laptop.serve(installed) as server:
        party = Party(server).fill(2)
        play_game(party, [0, 1])
        assert party.host.stage().phase == "finished"
        assert "leave the lid open" in server.banner
        assert f"Data folder: {laptop.home}/data/partynight\n" in server.banner

        again = laptop.run(shared / FOLDER, "--host", "127.0.0.1", "--port", str(server.port))
        assert (again.returncode, again.stderr) == (0, "")
        assert (laptop.home / "opened").read_text() == f"{server.loopback_url}/\n"
        assert server.stop(signal.SIGHUP) == 0
    assert not list((installed / "instance").glob("*.sqlite3"))
    assert [file.name for file in (laptop.home / "data/partynight").glob("p*")] == [
        "partynight.sqlite3"
    ]

    assert laptop.with_python().run(shared / FOLDER, "backup", "my friday.zip").returncode == 0
    restored = laptop.run(installed, "restore", "my friday.zip", "--data-dir", "new")
    assert restored.returncode == 0, restored.stderr
    assert (laptop.home / "new/partynight.sqlite3").exists()


def test_a_folder_that_has_a_group_keeps_to_it(installed, laptop, app, party, data_dir):
    close(app)
    shutil.copy(data_dir / "partynight.sqlite3", installed / "instance")
    assert "/link/" in laptop.run(installed, "login-link", "Ana").stdout
    assert not (laptop.home / "data/partynight").exists()


@pytest.mark.parametrize(
    ("content", "is_kept_to"), [(None, False), (b"", True), (b"not a database" * 99, True)]
)
def test_an_unused_database_is_passed_by_but_not_a_damaged_one(data_dir, content, is_kept_to):
    if content is not None:
        (data_dir / "partynight.sqlite3").write_bytes(content)
    launch = runpy.run_path(RESOURCES / "scripts/launch.py")
    assert launch["has_a_group"](data_dir) is is_kept_to


def test_only_a_change_in_the_source_brings_a_new_install(fresh):
    digest = runpy.run_path(fresh / "scripts/launch.py")["source_digest"]
    before = digest()
    for name in (".DS_Store", "Thumbs.db", "desktop.ini", "._layout.html"):
        (fresh / "templates" / name).write_text("Left by a file manager")
    assert digest() == before
    of_each_kind = {file.suffix: file for file in (fresh / "partynight").rglob("*.*")}
    for file in (fresh / "templates/shared/layout.html", *of_each_kind.values()):
        before = digest()
        file.write_text("Newer")
        assert digest() != before, file


@pytest.mark.long
def test_a_first_start_with_no_internet_says_what_to_do(fresh, laptop):
    ran = laptop.with_python().run(fresh, "--version")
    assert ran.returncode == 1
    assert ran.stderr.endswith("Check the internet connection, and start again.\n")


@pytest.mark.parametrize(
    ("typed", "advice"), [("", "Nothing was downloaded"), ("y\n", "uv couldn't be downloaded")]
)
def test_with_an_old_python_and_no_uv_it_says_what_to_do(fresh, laptop, typed, advice):
    old = "import runpy, sys; sys.version_info = (3, 9, 6); del sys.argv[:2]; "
    old += 'runpy.run_path(sys.argv[0], run_name="__main__")'
    laptop.add("python3", f"exec '{sys.executable}' -c '{old}' \"$@\"")
    ran = laptop.run(fresh, "--version", typed=typed)
    assert (ran.returncode, ran.stderr.splitlines()[-1].split(".")[0]) == (1, advice)


def test_without_its_folder_it_says_so_and_keeps_the_window_open(laptop):
    alone = shutil.copy(RESOURCES / LAUNCHER, laptop.home)
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        [alone],
        env=laptop.variables,
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as window:
        assert b"Unpack the whole ZIP" in window.stdout.readline()
        assert b"Press Enter" in window.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(0.2)
        os.write(keyboard, b"\n")
        assert window.wait(60) == 1
    os.close(keyboard)
    os.close(terminal)
