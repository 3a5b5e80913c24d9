"""The worst files, read in a process that may not use more than 1 GB."""

import subprocess
import sys

import pytest

from partynight.common.limits import HISTORY_PLAYS, LIST_BYTES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

READ_UNDER_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
from partynight.files.messages import Unreadable
from partynight.scores.files.history import read_history
try:
    print(len(read_history(sys.stdin.buffer.read()).plays), "read")
except Unreadable as refusal:
    print(ascii(str(refusal)))
"""
LAUGHS = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9))
MANY = HISTORY_PLAYS + 1


def filled(start, piece):
    return start + piece * ((LIST_BYTES - len(start)) // len(piece))


FILES = {
    "too large": (lambda: b"a" * (LIST_BYTES + 1), "50 MB"),
    "rows": (lambda: filled(b"Date,Game,A,B\n", b"1,1\n"), "1,200,100 lines"),
    "sheet plays": (lambda: b"Date,Game,A,B\n" + b"2026-03-14,Uno,1,2\n" * MANY, "100,000 plays"),
    "cells": (lambda: filled(b"Date,Game,A,B\n", b"1,"), "22,000,000 cells"),
    "json plays": (lambda: b'{"plays":[' + b"{}," * MANY + b"{}]}", "100,000 plays"),
    "json values": (lambda: filled(b'{"plays":[', b"0,"), "6,000,000 values"),
    "json crowd": (
        lambda: b'{"plays":[{"playerScores":[' + b"{}," * MANY * 5 + b"{}]}]}",
        "200 players",
    ),
    "nested lists": (lambda: b"[" * 1_000_000, "nested too deeply"),
    "nested objects": (lambda: b'{"plays":' * 1_000_000, "nested too deeply"),
    "xml plays": (lambda: b"<plays>" + b"<play/>" * MANY, "100,000 plays"),
    "nested xml": (lambda: b"<plays>" + b"<a>" * 1_000_000, "not a list of plays"),
    "entities": (lambda: b"<!DOCTYPE plays [%s]><plays>&e9;</plays>" % LAUGHS, "entities"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(name):
    make, expected = FILES[name]
    command = [sys.executable, "-c", READ_UNDER_CAP]
    answer = subprocess.run(command, input=make(), stdout=subprocess.PIPE, check=True).stdout
    assert expected in answer.decode()
