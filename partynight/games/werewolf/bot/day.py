"""The parts of a day beyond its plain ballot, and what a computer player does when dead."""

from collections.abc import Callable, Collection

from partynight.engine.bots import AT_ONCE, BRISK, LONG_WAIT, READING, Act, Sight
from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import NOBODY, YES, View
from partynight.games.werewolf.rules.state import without

# How often one who knows nothing of the accused votes them out.
ODDS_OF_YES = 0.75


def chair(sight: Sight[View]) -> Act | None:
    """Keep a speech or the Sheriff from holding the table up. A person may speak their time."""
    view = sight.view
    if view.offer("move_on") and sight.people.isdisjoint(view.accused):
        return Act(LONG_WAIT if view.day_part == "talk" else 2 * READING, "move_on")
    if view.offer("sheriff_passes") and sight.me != view.sheriff:
        return Act(LONG_WAIT, "sheriff_passes")
    return None


def take_part(
    sight: Sight[View], friends: Collection[SeatId], suspect: Callable[[tuple[SeatId, ...]], SeatId]
) -> Act | None:
    view = sight.view

    def trusted(among: tuple[SeatId, ...]) -> SeatId:
        """People come first, since being the Sheriff is fun."""
        liked = [seat for seat in among if seat in sight.people or seat in friends]
        return sight.rng.choice(liked or among)

    if view.offer("sheriff_picks"):
        pick = suspect if view.day_part == "tie_break" else trusted
        return Act(READING, "sheriff_picks", (pick(sight.choices("sheriff_picks")[0]),))
    if view.offer("vote") and view.ballot and view.ballot.my_vote is None:
        if view.day_part == "election":
            return Act(BRISK, "vote", (trusted(without(sight.choices("vote")[0], NOBODY)),))
        if view.day_part == "judgement":
            is_kept = view.accused[0] in friends or sight.rng.random() > ODDS_OF_YES
            return Act(AT_ONCE, "vote", (NOBODY if is_kept else view.accused[0],))
    if view.offer("predict") and not view.predicted:
        return Act(READING, "predict", (suspect(sight.choices("predict")[0]), YES))
    return None
