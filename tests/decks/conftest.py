import pytest

from tests.decks.maker import DeckPage


@pytest.fixture
def deck(party):
    """An empty deck, on the phone of Ana, the host."""
    return DeckPage.new(party)
