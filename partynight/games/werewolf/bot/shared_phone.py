"""A computer player whose phone is the shared one hands it on. It plays each holder's turn too."""

from partynight.engine.bots import AT_ONCE, BRISK, Act, Sight
from partynight.games.werewolf.rules import View


def hand_on(sight: Sight[View]) -> Act | None:
    view = sight.view
    if view.offer("start_turn"):
        return Act(AT_ONCE, "start_turn")
    if view.handed_card:
        return Act(AT_ONCE, "seen")
    if view.offer("take_back"):
        return Act(AT_ONCE, "take_back")
    if view.following and view.offer("hand_over"):
        return Act(AT_ONCE, "hand_over", (view.following,))
    return Act(BRISK, "pass_round") if view.offer("pass_round") else None
