"""The games that an evening can run, in the lobby's order."""

from typing import Any

from partynight.play.adapters.base import Adapter
from partynight.play.adapters.deal_only import DealOnly
from partynight.play.adapters.score_pad.adapter import ScorePad
from partynight.play.adapters.werewolf.adapter import Werewolf
from partynight.play.adapters.whoami.adapter import WhoAmI

AnyAdapter = Adapter[Any, Any]

_ADAPTERS: tuple[AnyAdapter, ...] = (Werewolf(), WhoAmI(), DealOnly(), ScorePad())
GAMES = {adapter.key: adapter for adapter in _ADAPTERS}
SIDE_NAMES = {key: name for adapter in _ADAPTERS for key, name in adapter.sides.items()}
ROLE_NAMES = {key: name for adapter in _ADAPTERS for key, name in adapter.roles.items()}
