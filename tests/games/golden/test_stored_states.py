"""Games that an earlier release stored half-way go on as their records say.

stored/0.1.0.jsonl has states that the rules of 0.1.0 wrote while playing the records' moves, one
for each kind of moment. `after` is how many of the moves had been made.
"""

import json
from pathlib import Path

import msgspec
import pytest

from tests.games.golden.cases import CASES
from tests.games.golden.recording import RECORDS, Recording, actions_in
from tests.games.listed import GAMES

STORED = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("stored").glob("*.jsonl"))
    for line in path.read_text().splitlines()
]


@pytest.mark.parametrize("stored", STORED, ids=lambda each: f"{each['case']}-{each['after']}")
def test_it_opens_and_plays_on_to_the_same_end(stored):
    case, record = CASES[stored["case"]], (RECORDS / f"{stored['case']}.txt").read_text()
    game, actions = Recording(case), actions_in(record)
    game.skip(actions[: stored["after"]])
    game.state = GAMES[case.game].decode(json.dumps(stored["state"]).encode())
    for action in actions[stored["after"] :]:
        game.do(action)
    rest = game.text.splitlines()
    assert rest == record.splitlines()[-len(rest) :]


def test_all_of_a_version_1_party_pile_is_kept():
    state = next(each["state"] for each in STORED if each["state"].get("phase") == "pile")
    late = {"key": "k", "text": "Ogre"}
    state = state | {"done": ["ben"], "set_aside": [late], "shortfall": 2}
    pile = GAMES["whoami"].decode(json.dumps(state).encode()).pile
    assert (pile.done, pile.shortfall) == (("ben",), 2)
    made = [each["card"]["text"] for each in state["pile"]]
    assert [card.text for card in pile.cards] == [*made, "Ogre"]


@pytest.mark.parametrize("version", [0, 99, "1", None])
@pytest.mark.parametrize("game", sorted({CASES[each["case"]].game for each in STORED}))
def test_a_state_of_an_unknown_version_is_refused(game, version):
    state = next(each["state"] for each in STORED if CASES[each["case"]].game == game)
    with pytest.raises(msgspec.ValidationError):
        GAMES[game].decode(json.dumps(state | {"version": version}).encode())
