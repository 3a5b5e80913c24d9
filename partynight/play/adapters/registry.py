"""The games that an evening can run, in the lobby's order."""

from typing import Any

from partynight.play.adapters.base import Adapter

AnyAdapter = Adapter[Any, Any]

_ADAPTERS: tuple[AnyAdapter, ...] = ()
GAMES = {adapter.key: adapter for adapter in _ADAPTERS}
