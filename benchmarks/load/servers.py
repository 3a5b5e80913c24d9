"""The servers that are measured, and what they use of the machine."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from unittest.mock import patch

import psutil

from partynight.web.assets import STATIC
from tests.postgres import Postgres
from tests.servers import Gunicorn, Server

BASELINE, BASELINE_COMMIT = "0.1.0", "e0fe95c"
# As in docs/hosting.md.
GUNICORN_OPTIONS = ("--reuse-port", "--worker-connections", "2000", "--keep-alive", "5")


@dataclass
class Running:
    server: Server | Gunicorn
    database_url: str
    database: Postgres | None = None

    @property
    def url(self) -> str:
        return self.server.loopback_url

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.server.process.pid)

    def database_cpu_seconds(self) -> float:
        return cpu_seconds(self.database.pid) if self.database else 0

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in _family(self.server.process.pid)) / 1e6


@contextmanager
def laptop(hold: float = 20) -> Iterator[Running]:
    """`partynight serve` on SQLite."""
    with tempfile.TemporaryDirectory() as folder:
        # As on every evening but the first, there is nothing to migrate.
        Server(folder, "--no-browser").kill()
        with Server(folder, "--no-browser", "--no-cdn", "--hold", str(hold)) as server:
            yield Running(server, f"sqlite:///{folder}/partynight.sqlite3")


@contextmanager
def released() -> Iterator[None]:
    """Servers that start inside it run the baseline, from git's history."""
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", BASELINE_COMMIT])
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        shutil.copytree(STATIC / "vendor", f"{folder}/partynight/static/vendor")
        with chdir(folder), patch.dict(os.environ, PYTHONPATH=folder):
            yield


VERSIONS = {"now": nullcontext, BASELINE: released}


@contextmanager
def hosted(hold: float = 20) -> Iterator[Running]:
    """Two gunicorn workers on PostgreSQL."""
    with Postgres(durable=True) as postgres:
        # Through its socket, as in docs/hosting.md.
        url = f"{postgres.create()}?host={postgres.folder}"
        with Gunicorn(*GUNICORN_OPTIONS, database_url=url, hold=hold) as server:
            yield Running(server, url, postgres)


def _family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(pid: int) -> float:
    total = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
