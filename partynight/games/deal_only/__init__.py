"""Deal any role set in secret and run nothing: for Mafia, a murder mystery or house rules."""

from partynight.games.deal_only.play import apply, outcome, reseat
from partynight.games.deal_only.state import FEWEST_PLAYERS, Options, State, start
from partynight.games.deal_only.views import View, view
from partynight.games.no_clock import deadline, expire, restart_timer

__all__ = [
    "FEWEST_PLAYERS",
    "Options",
    "State",
    "View",
    "apply",
    "deadline",
    "expire",
    "outcome",
    "reseat",
    "restart_timer",
    "start",
    "view",
]
