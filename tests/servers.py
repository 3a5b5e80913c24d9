"""A real partynight process on loopback."""

import re
import subprocess
import sys

# Not localhost, where browsers unlock features that a phone on plain http lacks.
HOST_NAME = "party.test"


class Server:
    def __init__(self, data_dir, *options, command=(sys.executable, "-m", "partynight"), **popen):
        self.data_dir, self.options, self.command, self.popen = data_dir, options, command, popen
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"http://{HOST_NAME}:{self.port}"

    @property
    def loopback_url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        where = ["--host", "127.0.0.1", "--port", str(self.port)]
        if self.data_dir:
            where += ["--data-dir", str(self.data_dir)]
        self.process = subprocess.Popen(
            [*self.command, *where, *self.options], stdout=subprocess.PIPE, text=True, **self.popen
        )
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl-C" in line:
                break
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.banner)[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
