"""What both "Start partynight" files do once they have a Python: install if needed, then run.

Only the standard library is here yet. The install is a copy in .launcher/, with no path back to
this folder, so the folder can be moved.
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).absolute().parent.parent
OWN = ROOT / ".launcher"
VENV = OWN / "venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
STAMP = VENV / "installed"
LOG = OWN / "install.log"

# Those for which every version in constraints.txt comes ready built. The launchers name them too.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
BUILD_FILES = ("pyproject.toml", "constraints.txt", "hatch_build.py")
SOURCE_FOLDERS = ("partynight", "templates", "migrations")
# What a build, Python or a file manager leaves must not bring an install, which needs the internet.
NOT_SOURCE = {"vendor", "compiled", "__pycache__", "Thumbs.db", "desktop.ini", "Icon\r"}


def main(arguments: list[str]) -> int:
    if arguments == ["--check-python"]:
        return 0 if python_suits() else 1
    try:
        install_if_needed()
    except subprocess.CalledProcessError:
        say("", *LOG.read_text("utf-8", "replace").splitlines()[-5:], f"(More is in {LOG})", "")
        say("partynight couldn't be installed. Check the internet connection, and start again.")
        return 1
    except (OSError, sqlite3.Error) as error:
        say(str(error), "")
        say("Close any other partynight window, move this folder to Documents, and start again.")
        return 1
    except KeyboardInterrupt:
        say("", "The install was stopped. Start again to finish it.")
        return 1
    return run_partynight(arguments)


def python_suits() -> bool:
    return (
        OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON
        and sys.maxsize > 2**32
        # Debian ships it apart, and no virtualenv gets pip without it.
        and importlib.util.find_spec("ensurepip") is not None
        # The Microsoft Store's hides the user's data folder in its own, and deletes it with itself.
        and "WindowsApps" not in Path(sys.base_prefix).parts
    )


def install_if_needed() -> None:
    wanted = source_digest()
    if is_installed(wanted):
        return
    OWN.mkdir(exist_ok=True)
    with install_lock():
        if is_installed(wanted):
            return
        say("Installing partynight. This needs the internet, and takes a few minutes, once.")
        # The stamp goes first and comes last, so that a broken-off install is done again.
        STAMP.unlink(missing_ok=True)
        LOG.unlink(missing_ok=True)
        if VENV.exists():
            shutil.rmtree(VENV)
        run_step("Step 1 of 2: preparing", sys.executable, "-m", "venv", str(VENV))
        pip = ("-m", "pip", "install", "--no-input", "--disable-pip-version-check")
        run_step("Step 2 of 2: downloading", PYTHON, *pip, "--constraint", "constraints.txt", ".")
        STAMP.write_text(wanted)


def is_installed(wanted: str) -> bool:
    try:
        # The Python that it was made from may have been removed since.
        works = subprocess.run([PYTHON, "-I", "-c", ""], capture_output=True).returncode == 0
        return works and STAMP.read_text() == wanted
    except OSError:
        return False


def source_digest() -> str:
    """Changes when a newer download is unpacked over this one, or a clone is pulled."""
    files = [ROOT / name for name in BUILD_FILES]
    for folder in SOURCE_FOLDERS:
        files += sorted(
            file
            for file in (ROOT / folder).rglob("[!.]*")
            if file.is_file() and NOT_SOURCE.isdisjoint(file.relative_to(ROOT).parts)
        )
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()


@contextmanager
def install_lock() -> Iterator[None]:
    """SQLite's lock is the standard library's only one that works everywhere and dies with us."""
    with closing(sqlite3.connect(OWN / "lock", timeout=1)) as lock:
        if not try_to_take(lock):
            say("Another window is installing partynight. Waiting for it to finish...")
            while not try_to_take(lock):
                pass
        yield


def try_to_take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def run_step(title: str, python: str | Path, *arguments: str) -> None:
    """Show a dot a second, and keep the output for the log."""
    say(f"{title} ", end="")
    command = [python, "-I", "-X", "utf8", *arguments]
    with (
        LOG.open("ab") as log,
        subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as step,
    ):
        while step.poll() is None:
            say(".", end="")
            with suppress(subprocess.TimeoutExpired):
                step.wait(1)
    if step.returncode:
        raise subprocess.CalledProcessError(step.returncode, command)
    say(" done")


def run_partynight(arguments: list[str]) -> int:
    # Otherwise the installed copy uses the user's data folder, where a newer download finds it.
    if not os.environ.get("PARTYNIGHT_DATA_DIR") and has_a_group(ROOT / "instance"):
        os.environ["PARTYNIGHT_DATA_DIR"] = str(ROOT / "instance")
    # Without -I, Python would run the source in the current folder, which keeps to instance/.
    command = [str(PYTHON), "-I", "-m", "partynight", *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches partynight too, which needs a moment to stop.
    signal.signal(signal.SIGINT, lambda *signal_details: None)
    return subprocess.call(command)


def has_a_group(folder: Path) -> bool:
    file = folder / "partynight.sqlite3"
    if not file.exists():
        return False
    # If it is emptied or damaged, partynight says so. Another folder would look like a loss.
    if file.stat().st_size == 0:
        return True
    # Neither fold a log into a file that may be damaged, nor leave a new one behind.
    mode = "ro" if Path(f"{file}-wal").exists() else "rw"
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode={mode}", uri=True)) as database:
            has_table = database.execute("PRAGMA table_info(groups)").fetchall()
            return bool(has_table and database.execute("SELECT 1 FROM groups LIMIT 1").fetchall())
    except sqlite3.Error:
        return True


def say(*lines: str, end: str = "\n") -> None:
    """Standard output is left to partynight, whose commands may print JSON."""
    print(*lines, sep="\n", end=end, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
