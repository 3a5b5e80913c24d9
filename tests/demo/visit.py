"""The demo as its visitor meets it: real pages, and computer players on the test's clock."""

from random import Random

import pytest

from partynight.demo import installation
from partynight.demo.installation import install_demo
from tests.phones import HTMX, Phone
from tests.shared_templates import stop_sharing_templates


class Visit:
    def __init__(self, app, clock):
        stop_sharing_templates(app)
        self.app, self.clock, self.demo = app, clock, install_demo(app, Random(1))
        self.url = f"/evenings/{self.demo.club.evening}"
        self.phone = Phone(app, self.url, "Visitor")
        self.lobby = self.phone.get(self.demo.login_path)

    def start(self, game, **options):
        assert self.phone.post(f"{self.url}/games", htmx=True, game=game, **options).status == 200

    def wait(self, patience=10):
        """Let the computer players go on, until they would wait for a person."""
        table = self.demo.table
        table.tick()
        for _ in range(500):
            if not table.plan or (table.plan.due - self.clock()).total_seconds() >= patience:
                return self.phone.get(self.url)
            self.clock.time = table.plan.due
            table.tick()
        raise AssertionError("the computer players are going round in circles")

    def talk(self, phone=None):
        return (phone or self.phone).get(f"{self.url}/talk", headers=HTMX)


@pytest.fixture
def visit(app, clock, monkeypatch):
    monkeypatch.setattr(installation, "make_up_history", lambda group, rng: None)
    return Visit(app, clock)


@pytest.fixture
def small_visit(app, clock, monkeypatch):
    monkeypatch.setattr(installation, "BOTS", installation.BOTS[:4])
    monkeypatch.setattr(installation, "make_up_history", lambda group, rng: None)
    return Visit(app, clock)
