"""Run "Start partynight.bat" under Wine, from a ZIP: python -m scripts.windows.check

It needs Debian's wine and wine64, micromamba for a Windows Python, and the package index.
"""

import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from tests.decks.maker import DeckPage
from tests.downloads import make_zip, pinned_versions, unpack
from tests.files.files import photo
from tests.games.whoami.rounds import play_game
from tests.languages.test_mixed_table import TABLE
from tests.phones import Party
from tests.servers import Server

HERE = Path(__file__).parent
LAUNCHER = "Start partynight.bat"
FOLDER = "Téléchargements d'Ágata/partynight (1)"
DATA = "Soirées de Zoë, 张伟 et فاطمة"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Laptop:
    """A Wine prefix, with a Python that isn't on its PATH."""

    def __init__(self, place: Path) -> None:
        self.place, self.python = place, place / "python"
        create = ("micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge")
        # Later versions abort in Wine 8.
        subprocess.run(
            [*create, "-p", self.python, "--platform", "win-64", "python=3.11"], check=True
        )
        self.variables = os.environ | {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(place / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": windows_path(self.python / "Library/bin"),
            "PARTYNIGHT_DATA_DIR": windows_path(place / DATA),
        }
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        for name in ("curl", "tar"):
            (place / f"prefix/drive_c/windows/system32/{name}.exe").write_bytes(self.stand_in())

    def run(self, *command: str | Path, typed: str = "", status: int = 0) -> str:
        options = {"env": self.variables, "cwd": self.place, "errors": "replace", "input": typed}
        ran = subprocess.run(["wine", *command], capture_output=True, **options)
        assert ran.returncode == status, (ran.returncode, ran.stdout + ran.stderr)
        return ran.stdout + ran.stderr

    def stand_in(self) -> bytes:
        """A program made as pip makes them: a stub that runs the zipped script behind it."""
        script = BytesIO()
        with ZipFile(script, "w") as archive:
            archive.write(HERE / "stand_in.py", "__main__.py")
        stub = next(self.python.rglob("distlib/t64.exe")).read_bytes()
        return stub + f"#!{windows_path(self.python)}\\python.exe\n".encode() + script.getvalue()

    @contextmanager
    def offering_uv(self) -> Iterator[None]:
        release = self.place / "releases" / pinned_versions()["uv"]
        release.mkdir(parents=True)
        with ZipFile(release / "uv-x86_64-pc-windows-msvc.zip", "w") as archive:
            archive.writestr("uv.exe", self.stand_in())
        handler = partial(SimpleHTTPRequestHandler, directory=release.parent)
        with HTTPServer(("127.0.0.1", 0), handler) as site:
            threading.Thread(target=site.serve_forever, daemon=True).start()
            self.variables["PARTYNIGHT_UV_RELEASES"] = f"http://127.0.0.1:{site.server_port}"
            yield
            site.shutdown()

    def launcher(self, folder: Path) -> tuple[str, ...]:
        return "cmd", "/c", "call", windows_path(folder / LAUNCHER)

    def serve(self, folder: Path, *options: str) -> Server:
        popen = {"env": self.variables, "cwd": self.place, "stdin": subprocess.DEVNULL}
        command = ("wine", *self.launcher(folder))
        options = ("--no-browser", "--no-cdn", *options)
        return Server(
            None, *options, command=command, stderr=subprocess.STDOUT, errors="replace", **popen
        )

    def close_window(self, folder: Path, server: Server) -> None:
        python = folder / ".launcher/venv/Scripts/python.exe"
        self.run(python, windows_path(HERE / "close_window.py"))
        assert server.process.wait(120) == 0

    def shut_down(self) -> None:
        """End whatever still runs in this prefix, and in no other."""
        subprocess.run(["wineserver", "--kill"], env=self.variables)


def install(laptop: Laptop, folder: Path) -> None:
    shutil.copy(folder / LAUNCHER, laptop.place)
    printed = laptop.run(*laptop.launcher(laptop.place), status=1)
    assert "Extract All" in printed
    assert "Press any key" in printed
    print("Without its folder, it says what to do and waits.")

    start = (*laptop.launcher(folder), "--version")
    with laptop.offering_uv():
        assert "Nothing was downloaded" in laptop.run(*start, typed="n\r\n", status=1)
        assert "partynight, version" in laptop.run(*start, typed="y\r\n")
    print("With no Python, it asks, fetches a stand-in for uv, and installs.")


def speak_every_language(laptop: Laptop, folder: Path, party: Party) -> None:
    guest = party.join("张伟")
    pages = set()
    for language in TABLE:
        guest.post("/language", language=language)
        pages.add(guest.get(f"{party.group}/decks").main.text)
        assert "张伟" in guest.get(party.group).words
    assert len(pages) == len(TABLE)

    (laptop.place / "动物.txt").write_text("猫\nأسد\n", encoding="utf-8")
    assert "2 cards." in laptop.run(*laptop.launcher(folder), "deck", "read", "动物.txt")
    assert "/link/" in laptop.run(*laptop.launcher(folder), "login-link", "张伟")
    print("Pages come in every language, and commands take Chinese and Arabic names.")


def play(laptop: Laptop, folder: Path) -> None:
    launcher = laptop.launcher(folder)
    with laptop.serve(folder) as server:
        party = Party(server).fill(4)
        play_game(party, [0, 1, 2, 3])
        assert party.host.stage().phase == "finished"
        deck = DeckPage.new(party)
        deck.draw("Zoë", photo(4000, 3000))
        picture = deck.picture("Zoë").tobytes()
        print("Moved and offline, it starts. Four people join, finish a game and add a photo.")
        speak_every_language(laptop, folder, party)

        same_place = ("--host", "127.0.0.1", "--port", str(server.port), "--no-browser")
        assert "already running" in laptop.run(*launcher, *same_place)
        laptop.run(*launcher, "backup", "my friday.zip")
        laptop.close_window(folder, server)
    assert [file.name for file in (laptop.place / DATA).iterdir()] == ["partynight.sqlite3"]
    print("A second start finds the first. A closed window leaves the database as one file.")

    elsewhere = ("--data-dir", "Restored évenings")
    laptop.run(*launcher, "restore", "my friday.zip", *elsewhere)
    with laptop.serve(folder, *elsewhere, "--port", str(server.port)) as restored:
        assert party.host.stage().phase == "finished"
        assert deck.picture("Zoë").tobytes() == picture
        laptop.close_window(folder, restored)
    print("A restored backup has the sign-in, the game and the photo.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        laptop = Laptop(place := Path(name))
        try:
            folder = unpack(make_zip(place), place / FOLDER)
            install(laptop, folder)
            (folder / ".launcher/uv.exe").unlink()
            laptop.variables["WINEPATH"] += f";{windows_path(laptop.python)}"
            laptop.variables["PIP_NO_INDEX"] = "1"
            play(laptop, folder.rename(folder.with_name("moved (2)")))
        finally:
            laptop.shut_down()


if __name__ == "__main__":
    main()
