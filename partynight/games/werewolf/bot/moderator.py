"""Running a game of Werewolf: as its Moderator, or in the place of a host who has died."""

from collections import Counter

from partynight.engine.bots import BRISK, LONG_WAIT, READING, Act, Sight
from partynight.engine.protocol import SeatId
from partynight.games.werewolf.bot import day
from partynight.games.werewolf.bot.talk import Accusation, Gesture, LastCall, Point, Script
from partynight.games.werewolf.rules import NOBODY, View
from partynight.games.werewolf.rules.own_secrets import Call


def scene_of(view: View) -> str:
    return f"{view.phase} {view.number}"


def run_the_table(sight: Sight[View]) -> Act | None:
    view = sight.view
    if view.offer("resume"):
        return Act(READING, "resume")
    if view.needs_moderator and view.offer("use_narrator"):
        return Act(READING, "use_narrator")
    if view.needs_moderator and view.offer("appoint"):
        return Act(READING, "appoint", sight.choices("appoint")[0][:1])
    if act := day.chair(sight):
        return act
    if sight.me != view.moderator:
        return cut_last_call(sight)
    if view.offer("start_night"):
        is_waiting = (sight.people | sight.bots) & set(view.yet_to_look)
        return Act(2 * LONG_WAIT if is_waiting else BRISK, "start_night")
    if view.offer("hold_fire"):
        return Act(LONG_WAIT, "hold_fire")
    if view.offer("close_ballot"):
        return _chair_the_ballot(sight)
    return read_aloud(sight) or (_take_answer(sight, view.call) if view.call else None)


def cut_last_call(sight: Sight[View]) -> Act | None:
    """End the Narrator's last call early, since ten seconds are long when nobody talks."""
    ballot = sight.view.ballot
    if ballot and ballot.last_call and sight.view.offer("close_ballot"):
        return Act(1.5 * BRISK, "close_ballot")
    return None


def help_a_person(sight: Sight[View]) -> Act | None:
    return read_aloud(sight) or cut_last_call(sight)


def read_aloud(sight: Sight[View]) -> Act | None:
    """Say the script's line. A person's too, since the computer players can't hear them."""
    view, call = sight.view, sight.view.call
    if call is None or any(each.step == view.step for each in sight.lines(Script)):
        return None
    me, scene, step = sight.me, scene_of(view), view.step
    public = call.aloud
    aloud = Script(by=me, scene=scene, step=step, call=public)
    choices = sight.choices("point") if call.counts else ()
    shown = Gesture(by=me, scene=scene, to=call.awake, step=step, call=call, choices=choices)
    return Act(0, say=(aloud, shown))


def open_gesture(sight: Sight[View]) -> tuple[Gesture | None, list[Point]]:
    """The choice that the Moderator is now putting to this seat, and who has pointed."""
    read = sight.lines(Script, scene_of(sight.view))
    for gesture in sight.lines(Gesture, scene_of(sight.view)):
        if gesture.step == read[-1].step and gesture.choices and sight.me in gesture.call.awake:
            return gesture, [each for each in sight.lines(Point) if each.step == gesture.step]
    return None, []


def known_votes(sight: Sight[View]) -> dict[SeatId, str]:
    """Each voter's choice, from the open ballot or else from what they have said."""
    view = sight.view
    living = set(view.living)
    said = (each for each in sight.lines(Accusation) if each.step == view.step)
    tallies = view.ballot.tallies if view.ballot else ()
    shown = {voter: tally.choice for tally in tallies for voter in tally.voters}
    return {each.by: each.target for each in said if {each.by, each.target} <= living} | shown


def has_majority(sight: Sight[View]) -> bool:
    counts = Counter(choice for choice in known_votes(sight).values() if choice != NOBODY)
    ballot = sight.view.ballot
    if ballot is None:
        return False
    return bool(ballot.accused) or max(counts.values(), default=0) >= ballot.needed


def _take_answer(sight: Sight[View], call: Call) -> Act:
    view = sight.view
    if not call.counts:
        after = 2 * READING if sight.people & set(call.awake) else READING
        return Act(after, "next" if view.offer("next") else "pass")
    points = [each for each in sight.lines(Point) if each.step == view.step]
    awaited = (set(call.awake) & (sight.people | sight.bots)) - {each.by for each in points}
    # A person's choice outranks the rest of the pack's, and their last outranks their first.
    chosen = max(reversed(points), key=lambda each: each.by in sight.people, default=None)
    # The same pause whether or not anyone is awake, lest it tell that a role is dead.
    after = LONG_WAIT if awaited else READING
    pairs = zip(chosen.targets if chosen else (), sight.choices("point"), strict=False)
    if chosen and chosen.targets and all(seat in among for seat, among in pairs):
        return Act(after, "point", chosen.targets)
    return Act(after, "pass" if view.offer("pass") else "no_victim")


def _chair_the_ballot(sight: Sight[View]) -> Act:
    view = sight.view
    # The Moderator's own step has a part that the others don't see.
    step = view.step.partition(".")[0]
    awaited = sight.people & set(view.ballot.yet_to_vote if view.ballot else ())
    if awaited and not any(each.step == step for each in sight.lines(LastCall)):
        return Act(LONG_WAIT, say=(LastCall(by=sight.me, scene=scene_of(view), step=step),))
    after = LONG_WAIT / 3 if awaited else READING + BRISK
    rules = view.role_set.day
    settles_ties = rules.verdict == "most_votes" and rules.tie != "vote_again"
    is_decisive = view.day_part != "ballot" or settles_ties or has_majority(sight)
    return Act(after, "close_ballot" if is_decisive else "spare_everyone")
