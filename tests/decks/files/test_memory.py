"""The worst files, each read in a process that may not use more than 1 GB."""

import subprocess
import sys

import pytest

from partynight.common.limits import LIST_BYTES
from tests.files.files import bad_files, blank_png

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

READ_UNDER_CAP = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
from partynight.decks.files.reader import read_deck
from partynight.files.messages import Unreadable
for path in map(pathlib.Path, sys.argv[1:]):
    try:
        print(len(read_deck(path.name, path.read_bytes()).cards), "read")
    except Unreadable as refusal:
        print(ascii(str(refusal)))
"""


def check(folder, files):
    for name, (data, _) in files.items():
        (folder / name).write_bytes(data)
    command = [sys.executable, "-c", READ_UNDER_CAP, *(folder / name for name in files)]
    answers = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    for answer, (name, (_, expected)) in zip(answers.splitlines(), files.items(), strict=True):
        assert expected in answer, name
        (folder / name).unlink()


def test_bad_pictures_and_zips_are_refused(tmp_path):
    check(tmp_path, bad_files())


def test_a_picture_at_the_pixel_limit_is_converted(tmp_path):
    check(tmp_path, {"largest.png": (blank_png(11_000, 10_000), "1 read")})


def test_the_largest_lists_are_refused(tmp_path):
    files = {
        "too-large.txt": (b"a" * (LIST_BYTES + 1), "50 MB"),
        "lines.txt": (b"a\n" * (LIST_BYTES // 2), "10,000 cards"),
        "cells.txt": (b"a," * (LIST_BYTES // 2), "10,000 cards"),
        "values.json": (b"[" + b'"a",' * (LIST_BYTES // 5) + b"]", "10,000 cards"),
        "one-line.txt": (b"ab " * (LIST_BYTES // 3), "million characters"),
    }
    check(tmp_path, files)
