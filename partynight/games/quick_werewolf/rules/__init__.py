"""Quick Werewolf's rules.

roles.py has the cards, night.py what they do, and verdict.py who dies and who wins. play.py moves
from phase to phase, and visibility.py says what each phone may know and do.
"""

from partynight.games.quick_werewolf.rules.play import (
    apply,
    deadline,
    expire,
    reseat,
    restart_timer,
    start,
)
from partynight.games.quick_werewolf.rules.state import Options, State
from partynight.games.quick_werewolf.rules.verdict import outcome
from partynight.games.quick_werewolf.rules.visibility import View, view
