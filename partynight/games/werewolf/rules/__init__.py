"""Werewolf, moderated by a person or by the Narrator, with any set of roles.

The cards      abilities (the parts), roles (one entry each), role_sets, shipped_sets
The hint       balance, with its fitted balance_weights
The start      deal, with the second chance for a small town
A move         offers (who may make it), then play (what it does)
The night      script (with a Moderator) or narrator asks; targets says whom an ability may pick,
               and night what the picks come to
The day        day_rules (the options), day, trial, sheriff and verdicts; voting counts
Deaths         deaths, and changes of role and side; predictions are the dead's
Phases         phases, with the Hunter's shot, the order of the phases and their timers
The end        victory
Interruptions  seating (coming, going, a new Moderator), undo
By hand        by_hand (the Moderator's changes), real_pack (cards that the app didn't deal)
One phone      shared_phone lies over all of these; passing_order says who gets it
Screens        visibility, with own_secrets, moderator_view, ruled_out, story and end_warning
What is kept   state; upgrade reads release 0.1.0's
"""

from partynight.games.werewolf.rules.deal import DEALT, NARRATOR, Options, lineup, start
from partynight.games.werewolf.rules.phases import deadline
from partynight.games.werewolf.rules.shared_phone import apply, expire, reseat, restart_timer, view
from partynight.games.werewolf.rules.state import KEPT, NO, NOBODY, YES, State
from partynight.games.werewolf.rules.upgrade import upgrade_from_1
from partynight.games.werewolf.rules.victory import outcome
from partynight.games.werewolf.rules.visibility import View
