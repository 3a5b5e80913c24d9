import shutil

import pytest

from partynight.app import create_app
from tests.conftest import Clock, close
from tests.games.listed import GAMES
from tests.games.suite.evening import SampleEvening
from tests.long_runs import repeats
from tests.phones import Party


@pytest.fixture(scope="session", params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(scope="session")
def evening(game, migrated, tmp_path_factory):
    """Twelve people. The second one's name is markup, which must stay text."""
    data_dir = shutil.copytree(migrated, tmp_path_factory.mktemp("suite") / "data")
    app = create_app(clock=Clock(), data_dir=data_dir, hold=0)
    app.testing = True
    party = Party(app)
    party.join("<i>Bo</i>")
    yield SampleEvening(party.fill(12), game)
    close(app)


@pytest.fixture(scope="session")
def matches(evening):
    most, options = evening.additions.matches, evening.additions.options
    count = repeats(max(most // 2, len(options)), long=most)
    return evening.matches(count, spare=most - count)


@pytest.fixture(scope="session")
def moments(matches):
    return [moment for match in matches for moment in match.moments]
