"""Who Am I?: the wise owl asks yes-or-no questions about a card that everyone else can see.

The start      play
A move         offers (who may make it), then play (what it does)
A round        rounds, with its timers and undo; headband says which phone that is
Dice, score    state, in `Round`
Whose turn     turn_order; dealing says with which card
Coming, going  seating
Screens        visibility
What is kept   state
"""

from partynight.engine.protocol import MatchCard
from partynight.games.whoami.rules.play import apply, outcome, pictures, start
from partynight.games.whoami.rules.rounds import deadline, expire, restart_timer
from partynight.games.whoami.rules.seating import reseat
from partynight.games.whoami.rules.state import (
    FEWEST_PLAYERS,
    Options,
    State,
    upgrade_from_1,
    upgrade_from_2,
)
from partynight.games.whoami.rules.visibility import View, view
