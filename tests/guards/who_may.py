"""The table in who_may.txt."""

import re
from functools import cache
from pathlib import Path

from tests.world import PEOPLE

MEMBERS = {"member", "host", "owner"}
AUDIENCES = {"anyone": set(PEOPLE), "logged-in": {"outsider", *MEMBERS}, "members": MEMBERS}


@cache
def who_may():
    table = {}
    for line in Path(__file__).with_name("who_may.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            who, methods, path = line.split()
            for method in methods.split(","):
                assert (method, path) not in table, line
                table[method, path] = AUDIENCES.get(who) or set(who.split(","))
    return table


def path_of(rule):
    return re.sub(r"<[^<>]*:", "<", rule.rule)


def allowed(method, rule):
    """A route with no row fails the table's own test, and needn't fail all the others."""
    return who_may().get((method, path_of(rule)), MEMBERS)


def someone_allowed(method, rule):
    return next(
        who for who in ("stranger", "host", "owner", "member") if who in allowed(method, rule)
    )
