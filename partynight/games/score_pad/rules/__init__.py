"""A shared score pad, for any game that is played on the table, in rounds or by categories.

A save         writing
A move         visibility (who may make it), then play (what it does)
The finish     play, with who is left out; state has the totals and places
Screens        visibility
"""

from partynight.engine.parts.no_timer import deadline, expire, restart_timer
from partynight.games.score_pad.rules.play import apply, outcome, reseat
from partynight.games.score_pad.rules.state import Options, State, Wins, start
from partynight.games.score_pad.rules.visibility import View, view
from partynight.games.score_pad.rules.writing import CellConflict, NotAScore
