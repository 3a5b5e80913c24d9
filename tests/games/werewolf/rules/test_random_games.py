"""What must hold in every state of a game of Werewolf, beside what tests/games/suite holds."""

from itertools import islice
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from benchmarks.werewolf_games import RandomGame, check_ending, play
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules import KEPT, shared_phone, visibility
from partynight.games.werewolf.rules.day_rules import BALLOTS, SPEECHES
from partynight.games.werewolf.rules.roles import BUILT_IN
from tests.games.werewolf.rules.table import classic
from tests.games.werewolf.suite import twin
from tests.long_runs import repeats


def random_games(examples):
    games = st.builds(RandomGame, st.integers(0, 2**32), most_in_play=st.just(12))
    seeded = settings(max_examples=examples, derandomize=True, deadline=None, database=None)
    return lambda test: seeded(given(game=games)(test))


def shown(state, viewer):
    return msgspec.json.encode(werewolf.view(state, viewer))


def in_the_dark(state):
    knowing = (state.moderator, *state.watching)
    return [None, *(seat for seat in state.players if seat not in knowing)]


def test_sample_of_the_benchmark_is_never_stuck_and_always_ends_legally():
    report = play(range(40))
    assert report.endings.total() == 40
    assert report.games_with.keys() == {
        "a leaver",
        "a latecomer",
        "a shared phone",
        "a change by hand",
        "an undo",
    }


def test_small_tables_with_every_role_are_never_stuck_and_reach_every_kind_of_legal_end():
    dealt, winners, parts = set(), set(), set()
    for seed in range(300, 600):
        game = RandomGame(seed, most_in_play=10)
        parts |= {state.day_part for state in game.states()}
        last = game.state
        check_ending(last)
        dealt |= {role.key for role in last.role_set.roles}
        winners.add(last.winner)
    assert dealt >= BUILT_IN.keys()
    assert parts == {*BALLOTS, *SPEECHES, "tie_break", "succession"}
    assert winners >= {"town", "werewolves", "martyr", "charmer", "cult", "loner", "draw"}


def test_no_view_depends_on_a_secret_whatever_the_roles():
    rng = Random(0)
    for seed in range(repeats(30, long=60)):
        for state in islice(RandomGame(seed, most_in_play=10).states(), 0, None, 5):
            viewer = rng.choice(in_the_dark(state))
            one, other = (werewolf.view(s, viewer) for s in (state, twin(state, viewer, rng)))
            assert asdict(one) == asdict(other), seed


@random_games(repeats(20, long=40))
def test_dead_never_act_but_for_a_hunters_shot_or_a_sheriffs_successor(game):
    for state in game.states():
        for seat in {*state.dead, *state.gone} - {state.moderator, state.in_charge}:
            permitted = {"watch", "shoot", "hold_fire"} if seat in state.hunters else {"watch"}
            if (seat, state.day_part) == (state.sheriff, "succession"):
                permitted |= {"sheriff_picks", "sheriff_passes"}
            permitted |= {"take_back"} if seat in state.still_lent else set()
            assert {move.name for move in werewolf.view(state, seat).moves} <= permitted
        assert {*state.votes, *state.picks} <= {*state.living}
        assert {deed.by for deed in state.deeds if deed.targets} <= {*state.living, None}


def test_the_suites_twin_finds_a_planted_leak(monkeypatch):
    state = classic().state
    other = twin(state, "vic", Random(0))
    assert shown(state, "vic") == shown(other, "vic")
    monkeypatch.setattr(
        visibility,
        "_player",
        lambda state, seat: visibility.ShownPlayer(seat, "alive", state.role(seat)),
    )
    assert shown(state, "vic") != shown(other, "vic")


@random_games(30)
def test_night_move_changes_its_makers_view_and_no_outsiders(game):
    for after in game.states():
        played = game.last_move
        if not (played and played.state.phase == after.phase == "night"):
            continue
        before, actor, move = played.state, played.actor, played.move
        if move.name not in ("pick", "point", "pass", "next", "no_victim", "undo"):
            continue
        if before.changed != after.changed:
            continue  # Whoever takes a spare card, and those who then know them, are told at once.
        picker = shared_phone.user_of(before, actor)
        if before.picks.get(picker) != move.targets and KEPT not in move.targets:
            assert shown(after, actor) != shown(before, actor)
        insiders = after.pack if picker in after.pack and after.narrated else (picker,)
        for viewer in in_the_dark(after):
            if shared_phone.user_of(after, viewer) not in insiders:
                assert shown(after, viewer) == shown(before, viewer)
