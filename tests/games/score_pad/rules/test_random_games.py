"""Any game on the pad adds up to what a plain notebook of cents says."""

from contextlib import suppress

import msgspec
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from partynight.engine.protocol import IllegalMove
from partynight.games.score_pad import rules as score_pad
from tests.games.score_pad.rules.pad import Pad
from tests.long_runs import repeats

STARTERS = ("ana", "ben", "cy")
GUESTS = ("ben", "cy", "di", "ed")
ACTS = ("write",) * 6 + ("begin_round", "come or go", "finish", "undo")


def write(pad, notebook, draw):
    view = pad.view()
    number = draw(st.integers(1, view.round))
    seats = st.sampled_from(pad.table.players)
    cents = draw(st.dictionaries(seats, st.integers(-9999, 9999), min_size=1))
    seen = draw(st.integers(max(view.save_number - 2, 0), view.save_number))
    typed = {seat: f"{each / 100:.2f}".replace(".", ",") for seat, each in cents.items()}
    changed = {seat: each for seat, each in cents.items() if notebook[seat].get(number) != each}
    unseen = [pad.state.rounds[number - 1].get(seat) for seat in changed]
    try:
        pad.write(by=draw(seats), in_round=number, seen=seen, **typed)
    except score_pad.CellConflict:
        assert any(entry and entry.save_number > seen for entry in unseen)
    else:
        assert not any(entry and entry.save_number > seen for entry in unseen)
        for seat, each in cents.items():
            notebook[seat][number] = each


def act(pad, notebook, draw):
    name = draw(st.sampled_from(ACTS))
    if name == "write" and not pad.state.finished:
        write(pad, notebook, draw)
    elif name == "come or go" and not pad.state.finished:
        guest = draw(st.sampled_from(GUESTS))
        (pad.leave if guest in pad.table.players else pad.arrive)(guest)
    else:
        with suppress(IllegalMove):
            pad.do(name, *([str(pad.view().round + 1)] if name == "begin_round" else []))


@seed(5)
@settings(max_examples=repeats(30, long=60), deadline=None, database=None)
@given(st.data(), st.sampled_from(["highest", "lowest"]))
def test_totals_and_winners_match_a_recount(data, wins):
    pad = Pad(*STARTERS, wins=wins)
    notebook = {name: {} for name in STARTERS + GUESTS}
    for _ in range(25):
        act(pad, notebook, data.draw)
        cents = {seat: sum(notebook[seat].values()) for seat in pad.table.players if notebook[seat]}
        if wins == "highest" and max(cents.values(), default=1) > 0:
            cents = {seat: 0 for seat in pad.table.players if seat in STARTERS} | cents
        assert {seat: total * 100 for seat, total in pad.state.totals.items()} == cents
        if pad.state.finished:
            best = (max if wins == "highest" else min)(cents.values())
            assert set(pad.winners) == {seat for seat in cents if cents[seat] == best}
    assert msgspec.json.decode(msgspec.json.encode(pad.state), type=score_pad.State) == pad.state
