"""The Dockerfile's own commands, run in a clean folder. No image is built: only paths differ.

The install needs the package index.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from partynight.settings import RESOURCES
from tests.downloads import project_files
from tests.phones import Phone
from tests.postgres import free_port
from tests.servers import Loopback, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The image is Linux.")


def instructions(name):
    text = (RESOURCES / "Dockerfile").read_text().replace("\\\n", "")
    return re.findall(rf"^{name} (.*)$", text, re.MULTILINE)


def copy_build_context(folder):
    let_in = re.findall(r"^!(.*)$", (RESOURCES / ".dockerignore").read_text(), re.MULTILINE)
    for name in project_files():
        if Path(name).parts[0] in let_in:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(RESOURCES / name, folder / name)
    return folder


@pytest.mark.long
def test_the_images_commands_install_serve_and_let_the_owner_in(tmp_path):
    def here(text):
        return re.sub("/opt/partynight|/data", lambda path: f"{tmp_path}{path[0]}", text)

    source, port = copy_build_context(tmp_path / "src"), free_port()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    variables = os.environ | {"PATH": path, "PYTHONPATH": "", "PIP_COMPILE": "0"}
    subprocess.run(here(instructions("RUN")[0]), shell=True, check=True, cwd=source, env=variables)
    shutil.rmtree(source)

    variables |= (here(each).replace("$PATH", path).split("=") for each in instructions("ENV"))
    variables |= {
        "PARTYNIGHT_HOST": "127.0.0.1",
        "PARTYNIGHT_PORT": str(port),
        "PARTYNIGHT_PUBLIC_URL": "http://games.example",
    }
    inside = {"cwd": tmp_path, "env": variables, "stdin": subprocess.DEVNULL}
    health_check = json.loads(instructions("HEALTHCHECK")[0].partition(" CMD ")[2])
    manual = (RESOURCES / "docs/hosting.md").read_text("utf-8")
    commands = re.findall(r"^docker compose exec partynight (.*)$", manual, re.MULTILINE)

    container = subprocess.Popen(json.loads(instructions("CMD")[0]), **inside)
    try:
        wait_for(f"http://127.0.0.1:{port}/healthz", container)
        assert subprocess.run(health_check, **inside).returncode == 0
        create, log_in, backup = (
            subprocess.check_output(shlex.split(here(each), comments=True), text=True, **inside)
            for each in commands
        )
        for link in (create, log_in):
            assert link.startswith("http://games.example/link/")
            owner = Phone(Loopback(port))
            assert "The Club" in owner.tap("Continue as Ana", on=urlsplit(link.strip()).path).words
        assert backup.startswith("Backed up")
        container.send_signal(signal.SIGTERM)
        assert container.wait(60) == 0
    finally:
        container.kill()
    assert (tmp_path / "data/partynight.sqlite3").exists()
