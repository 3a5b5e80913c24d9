"""What a game adds to the suite in tests/games/<key>/suite.py. It needs no such file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path


@dataclass(frozen=True)
class Additions:
    # Given the party, makes decks or sets for the options page to offer.
    prepare: Callable = lambda party: None
    # Options that are laid over the random ones, one dict for each deal in turn.
    options: tuple[dict, ...] = ({},)
    # How many random matches a long run plays. A brief one plays half, but all `options`.
    matches: int = 12
    # Given a state, a viewer and a generator, returns a state that the viewer must not be able
    # to tell from it. It returns the same state for a viewer who may know everything.
    twin: Callable | None = None
    # The moves whose targets everyone may know, although not every screen shows them.
    not_secret: frozenset[str] = frozenset()
    # Given a phone's HTML and its view, makes further assertions.
    check_screen: Callable = lambda html, view: None
    # The moves that can be open without a form on the stage.
    without_forms: frozenset[str] = frozenset()
    # Screens for the browser that random play seldom reaches. Given a party of twelve and the
    # clock, each yields a name for a screen with the phone that shows it, or None for the TV.
    tours: tuple[Callable, ...] = ()


@cache
def additions_of(game):
    path = Path(__file__).parent.parent / game.key / "suite.py"
    return (
        import_module(f"tests.games.{game.key}.suite").ADDITIONS if path.exists() else Additions()
    )
