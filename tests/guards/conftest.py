import shutil

import pytest

from partynight.app import create_app
from tests.conftest import Clock, close
from tests.guards.rewinding import Rewindable


@pytest.fixture(scope="session")
def worlds():
    built = {}
    yield built
    for world in built.values():
        close(world.app)


@pytest.fixture
def world(engine, worlds, request, tmp_path_factory):
    """Making it takes seconds, so it is done once for each engine, and each test rewinds."""
    if engine not in worlds:
        folder = tmp_path_factory.mktemp("world") / "data"
        if engine == "sqlite":
            where = {"data_dir": shutil.copytree(request.getfixturevalue("migrated"), folder)}
        else:
            template = request.getfixturevalue("migrated_postgres")
            url = request.getfixturevalue("postgres").create(like=template)
            where = {"data_dir": folder, "database_url": url}
        app = create_app(clock=Clock(), hold=0, **where)
        app.testing = True
        worlds[engine] = Rewindable(app)
    worlds[engine].rewind()
    return worlds[engine]
