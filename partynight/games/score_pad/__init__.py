"""A shared score pad, for any game that is played on the table in rounds."""

from partynight.games.no_clock import deadline, expire, restart_timer
from partynight.games.score_pad.play import apply, outcome, reseat
from partynight.games.score_pad.state import Options, State, Wins, start
from partynight.games.score_pad.views import View, view
from partynight.games.score_pad.writing import NotAScore, Overtaken

__all__ = [
    "NotAScore",
    "Options",
    "Overtaken",
    "State",
    "View",
    "Wins",
    "apply",
    "deadline",
    "expire",
    "outcome",
    "reseat",
    "restart_timer",
    "start",
    "view",
]
