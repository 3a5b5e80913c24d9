"""The score pad's computer player."""

from partynight.engine.bots import AT_ONCE, Act, Bot, Sight
from partynight.games.score_pad.rules import View
from partynight.games.score_pad.rules.state import Cell, ShownCell

HIGHEST_SCORE = 20


def write_score(sight: Sight[View]) -> Act | None:
    """Write a random score, but never first: a full round begins the next, and they would race."""
    view = sight.view
    mine = view.line_of(sight.me)
    if mine is None or not view.offer("write"):
        return None
    line = view.lines[mine]
    numbers = range(1, view.round + 1) if view.categories else [view.round]
    number = next((each for each in numbers if line.boxes[each - 1] == ShownCell()), None)
    if number is None or (line.members and line.members[0] != sight.me):
        return None
    is_first = all(each.boxes[-1] == ShownCell() for each in view.lines)
    if view.round > 1 and is_first and not view.categories:
        return None
    score = str(sight.rng.randint(0, HIGHEST_SCORE))
    typed = {"edition": str(view.save_number), Cell(number, line.seat).key: score}
    return Act(AT_ONCE, "write", typed=typed)


BOT = Bot(write_score)
