"""What holds for the rules of every listed game, at every moment of random matches."""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from itertools import groupby
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from partynight.engine.protocol import IllegalMove, StaleMove
from tests.games.suite.random_play import RandomMatch, one_of_each_kind, open_names
from tests.long_runs import repeats


def test_random_play_always_ends(matches):
    for match in matches:
        assert match.fault is None, match.moments[-1]


def test_every_move_that_was_on_offer_was_made(moments):
    """The other tests would pass over a move that random play never makes."""
    offered = {name for moment in moments for name in moment.kind[1]}
    assert offered == {moment.move.name for moment in moments if moment.move}


def test_there_is_an_outcome_at_the_finish_and_only_then(game, moments):
    for moment in moments:
        placings = game.rules.outcome(moment.state)
        assert (placings is not None) == (moment.phase == "finished")
        seats = [each.seat for each in placings or ()]
        assert len(seats) == len({*seats} & {*moment.seats_ever})


def test_a_state_survives_storing(game, moments):
    for moment in moments:
        loaded, host = game.decode(msgspec.json.encode(moment.state)), moment.table.host
        assert loaded == moment.state
        shown = game.rules.view(loaded, host), moment.views[host]
        assert len(set(map(msgspec.json.encode, shown))) == 1


def test_the_same_table_changes_nothing(moments):
    for moment in moments:
        table = replace(moment.table, leaver=moment.leaver)
        assert moment.at(table, Random(0)).state == moment.state


def test_anyone_can_leave_or_come_at_any_step(evening, matches):
    rng, to_play_out = Random(0), defaultdict(list)
    for moment in one_of_each_kind(matches):
        changed = [moment.without(seat, rng) for seat in moment.may_leave()]
        for each in [moment, *changed[-1:]]:
            changed += [each.joined_by(person, rng) for person in each.absent(evening.everyone)[:2]]
        for after in changed:
            phase, names = after.kind
            is_short = len(after.table.players) < after.game.fewest_players
            assert phase == "finished" or names or after.deadline or is_short, moment
        if changed:
            after = rng.choice(changed)
            assert all(evening.html(after, viewer) for viewer in (None, after.table.phones[-1]))
            to_play_out[moment.phase].append(after)
    for found in to_play_out.values():
        for moment in rng.sample(found, min(len(found), repeats(1, long=3))):
            assert RandomMatch(evening, moment, rng).fault is None, moment


def test_the_clock_always_moves_on(game, moments):
    for moment in moments:
        if due := moment.deadline:
            assert moment.after_waiting(Random(0)).deadline != due
            late = due + timedelta(hours=1)
            again = game.rules.deadline(game.rules.restart_timer(moment.state, late))
            assert again is None or again > late


def test_a_resent_move_changes_nothing_twice(matches):
    for _, after in (step for match in matches for step in match.steps()):
        with suppress(IllegalMove):
            assert after.after_move(after.actor, after.move, Random(0)).state == after.state, after


def test_a_move_for_another_step_or_from_another_seat_is_refused(matches):
    rng = Random(0)
    steps = {after.move.name: (before, after) for each in matches for before, after in each.steps()}
    for name, (before, after) in steps.items():
        with pytest.raises(StaleMove):
            before.after_move(after.actor, replace(after.move, step="another"), rng)
        for seat, view in before.views.items():
            if name not in open_names(view):
                with pytest.raises(IllegalMove):
                    before.after_move(seat, replace(after.move, step=view.step), rng)


def test_a_step_never_comes_back(matches):
    """A tap that was slow to arrive would answer the later question."""
    for match in matches:
        steps = defaultdict(list)
        for moment in match.moments:
            for seat, view in moment.views.items():
                if open_names(view):
                    steps[seat].append(view.step)
        for seen in steps.values():
            changes = [step for step, _ in groupby(seen)]
            assert len(changes) == len(set(changes))
