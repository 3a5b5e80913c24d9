from functools import partial

import pytest

from tests.games.werewolf.rules import table


@pytest.fixture(params=[False, True], ids=["moderator", "narrator"])
def deal(request):
    """A test that deals with this is played both ways."""
    return partial(table.deal, narrated=request.param)
