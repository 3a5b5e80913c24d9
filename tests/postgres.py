"""A throwaway PostgreSQL on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def find_programs():
    """The folder with the server's programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, *, durable=False):
        """Tests needn't wait for the disk. A benchmark must, as a real server does."""
        self.folder = Path(tempfile.mkdtemp(prefix="partynight-postgres-"))
        self.port = free_port()
        fsync = "on" if durable else "off"
        self.options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync={fsync}"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=party", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()

    @property
    def pid(self):
        return int((self.folder / "postmaster.pid").read_text().split()[0])

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", "server.log", "-o", self.options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode", "fast")

    def create(self, like=None):
        """The URL of a new database: empty, or a copy of the one at `like`."""
        name = f"db_{secrets.token_hex(4)}"
        template = like.rpartition("/")[2] if like else "template0"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"postgresql://party@127.0.0.1:{self.port}/{name}"

    def drop(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement):
        url = f"postgresql://party@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [find_programs() / program, "--pgdata", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if (self.folder / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)
