"""Play a golden game and write down what happens.

In a record, a line that starts with ">" is something done: a move, a wait, or a change at the
table. Each line below it names some viewers and the facts that changed for them. "-" is a fact
that they no longer have.

`python -m tests.games.golden.recording` plays every record's moves again and rewrites the rest,
so that `git diff` shows what a change did. A case that has no record gets random moves.
"""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import msgspec

from partynight.engine.protocol import Move, Table, TableSeat
from tests.games.golden import facts
from tests.games.golden.cases import CASES, WORDS
from tests.games.listed import GAMES

RECORDS = Path(__file__).with_name("records")
STORED = Path(__file__).with_name("stored")
NAMES = ("ana", "ben", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo", "kit", "lu")
TV = "TV"
# These end or undo a step, and would cut most games short if they were as likely as the rest.
RARE = {"start_night", "close_ballot", "spare_everyone", "pass", "no_victim", "hold_fire", "undo"}
RARE |= {"enter_vote", "pause", "appoint", "use_narrator", "give_up_card", "skip", "right"}
RARE |= {"headband_on", "headband_off", "headband_phone", "turn_up", "finish", "begin_round"}
RARE |= {"lowest_wins", "highest_wins", "show_of_hands"}

# Each viewer's facts, by game and state. Many tests pass through the same states.
TOLD = defaultdict(dict)


class Recording:
    def __init__(self, case):
        self.case, self.rules = case, GAMES[case.game].rules
        self.now, self.rng = datetime(2026, 1, 1, tzinfo=UTC), Random(case.seed)
        phones = NAMES[: case.people - case.phoneless]
        seats = tuple(TableSeat(name, has_phone=name in phones) for name in NAMES[: case.people])
        self.table = Table(seats, host="ana")
        self.state = case.start(self.table, self.now, self.rng)
        self.lines, self.known = [], defaultdict(dict)
        self._note_what_changed()

    @property
    def text(self):
        placings = self.rules.outcome(self.state) or ()
        results = (
            facts.words(
                "=", each.seat, each.won and "won", _figure(each.score), each.side, each.role
            )
            for each in placings
        )
        return "\n".join([*self.lines, *results, ""])

    def view(self, viewer):
        return self.rules.view(self.state, None if viewer == TV else viewer)

    def facts(self, viewer):
        view = self.view(viewer)
        told = facts.common(view) | getattr(facts, self.case.game)(view)
        return {name: text for name, fact in told.items() if (text := facts.words(fact))}

    def do(self, action):
        self.now += timedelta(seconds=1)
        self.state = self._after(*action.split())
        self.lines.append(f"> {action}")
        self._note_what_changed()

    def skip(self, actions):
        """Do these without the cost of writing them down, and start on a clean sheet."""
        for action in actions:
            self.now += timedelta(seconds=1)
            self.state = self._after(*action.split())
        self._note_what_changed()
        self.lines.clear()

    def _after(self, who, verb=None, *rest):
        if who == "wait":
            self.now = max(self.now, self.rules.deadline(self.state))
            return self.rules.expire(self.state, self.now, self.rng)
        if verb in ("arrives", "leaves"):
            seats = [seat for seat in self.table.seats if seat.id != who]
            seats += [TableSeat(who)] if verb == "arrives" else []
            host = next(seat.id for seat in seats if seat.has_phone)
            self.table = Table(tuple(seats), host, leaver=who if verb == "leaves" else None)
            return self.rules.reseat(self.state, self.table, self.now, self.rng)
        if verb == "piles":
            move = Move("add_card", self.view(who).step, typed={"text": rest[0]}, artist=who)
            return self.rules.apply(self.state, who, move, self.now, self.rng)
        targets = tuple(each for each in rest if "=" not in each)
        typed = dict(each.split("=") for each in rest if "=" in each)
        move = Move(verb, self.view(who).step, targets, typed)
        return self.rules.apply(self.state, who, move, self.now, self.rng)

    def _note_what_changed(self):
        viewers, learners = (*self.table.phones, TV), defaultdict(list)
        told = TOLD[self.case.game, repr(self.state)]
        for viewer in viewers:
            if viewer not in told:
                told[viewer] = self.facts(viewer)
            before, after = self.known[viewer], told[viewer]
            for name in before | after:
                if before.get(name) != after.get(name):
                    learners[f"{name}: {after.get(name, '-')}"].append(viewer)
            self.known[viewer] = after
        by_audience = defaultdict(list)
        for fact, audience in learners.items():
            by_audience[_audience(audience, viewers)].append(fact)
        self.lines += [f"    [{who}] {'; '.join(told)}" for who, told in by_audience.items()]


def _figure(score):
    return None if score is None else f"{score:g}"


def _audience(some, everyone):
    others = [viewer for viewer in everyone if viewer not in some]
    if len(others) < len(some) - 1 or not others:
        return facts.words("all", facts.labelled("but", others))
    return facts.words(some)


def actions_in(record):
    return [line.removeprefix("> ") for line in record.splitlines() if line.startswith("> ")]


def replayed(case, record):
    game = Recording(case)
    for action in actions_in(record):
        game.do(action)
    return game.text


def played_at_random(case):
    game, rng = Recording(case), Random(case.seed)
    newcomers = list(NAMES[case.people :])
    while game.rules.outcome(game.state) is None:
        if rng.random() >= case.unrest:
            game.do(_random_action(game, rng))
        elif newcomers and (rng.random() < 0.3 or len(game.table.phones) < 3):
            game.do(f"{newcomers.pop(0)} arrives")
        elif len(game.table.phones) > 1:
            game.do(f"{rng.choice(game.table.seats).id} leaves")
    return game.text


def _random_action(game, rng):
    weights = {"wait": 1.5} if game.rules.deadline(game.state) else {}
    # Leaning to one name lets packs agree and ballots find a majority.
    leaning = Random(game.view(TV).step).sample(NAMES, len(NAMES))
    since_wait = " ".join(actions_in("\n".join(game.lines))).rpartition("wait")[2]
    for seat in game.table.phones:
        view = game.view(seat)
        if view.phase == "pile" and len(view.pile.mine) < 2:
            return f"{seat} piles {WORDS[len(actions_in(game.text))]}"
        for offer in facts.buttons(view):
            targets = [
                min(among, key=lambda pick: leaning.index(pick) if pick in leaning else 99)
                if len(offer.choices) == 1 and rng.random() < 0.6
                else rng.choice(among)
                for among in offer.choices
            ]
            if offer.name == "write":
                whose = rng.choice(view.lines).seat
                cell = f"{rng.choice(range(1, view.round + 1)[-2:])}-{whose}"
                targets = [f"edition={len(game.lines)}", f"{cell}={rng.randint(-20, 200) / 2:g}"]
            is_repeat = offer.name in ("pick", "vote") and f"{seat} {offer.name}" in since_wait
            weight = 0.05 if is_repeat else 0.4 if offer.name in RARE else 3
            # The rest of the record would show nothing of the Moderator's script.
            if offer.name != "use_narrator" or view.needs_moderator:
                weights[facts.words(seat, offer.name, targets)] = weight
    return rng.choices(list(weights), list(weights.values()))[0]


def keep_states(release):
    """For test_stored_states.py, store a state after each kind of move, in each phase."""
    kept = {}
    for name, case in CASES.items():
        game = Recording(case)
        for after, action in enumerate(actions_in((RECORDS / f"{name}.txt").read_text()), 1):
            game.do(action)
            kind = game.view(TV).phase, *action.split()[1:2]
            stored = {"case": name, "after": after, "state": game.state}
            kept.setdefault((case.game, kind), stored)
    (STORED / f"{release}.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(kept.values()))


def record_all():
    for name, case in CASES.items():
        path = RECORDS / f"{name}.txt"
        text = replayed(case, path.read_text()) if path.exists() else played_at_random(case)
        path.write_text(text)


if __name__ == "__main__":
    record_all()
