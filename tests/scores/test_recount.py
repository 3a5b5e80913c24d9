"""Whatever is done to a history, its standings equal a recount that shares no code with them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from partynight.accounts.models import Account
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.groups.players import add_player, create_group, player_named
from partynight.merging.merges import merge_games, merge_players
from partynight.scores import corrections
from partynight.scores.files.history import read_history
from partynight.scores.history import Scope
from partynight.scores.imports.matching import match
from partynight.scores.imports.storing import plan_import, store_import
from partynight.scores.imports.undoing import undo_import
from partynight.scores.models import Result
from partynight.scores.points import Finish, Play
from partynight.scores.results import record_play
from partynight.scores.shelf import game_named, game_run_as, shelve
from partynight.scores.standings import standings_in
from tests.long_runs import repeats

DAY = date(2026, 3, 14)
NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")
GAMES = ("Azul", "Uno", "Golf")
SEEDED = settings(
    derandomize=True,
    max_examples=repeats(10, long=20),
    stateful_step_count=20,
    deadline=None,
    database=None,
)


@dataclass
class Note:
    """A play, as someone would keep it on paper."""

    game: str
    scores: dict[str, int]
    lowest_wins: bool = False
    for_fun: bool = False
    deleted: bool = False


def recount(notes):
    """Points, wins and plays by name."""
    totals = defaultdict(lambda: [0, 0, 0])
    for note in notes:
        if note.deleted or note.for_fun or len(note.scores) < 2:
            continue
        merits = [-score if note.lowest_wins else score for score in note.scores.values()]
        for name, merit in zip(note.scores, merits, strict=True):
            won, beaten = merit == max(merits), sum(other < merit for other in merits)
            totals[name][0] += 10 if won else 10 * beaten // (len(merits) - 1)
            totals[name][1] += won
            totals[name][2] += 1
    return totals


scores = st.dictionaries(st.sampled_from(NAMES), st.integers(-1, 2), min_size=1, max_size=4)
notes = st.builds(Note, st.sampled_from(GAMES), scores, st.booleans(), st.booleans())


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        with writing():
            self.owner = create_group("Club", Account(name="Ana"), "UTC")
        self.group = self.owner.group
        self.notes = {}  # by the result's id
        self.files = {}  # by the import's id: its text, and the ids of its results
        self.days = 0

    @rule(note=notes)
    def record(self, note):
        with writing():
            self.notes[record_play(self.group.id, self._play(note)).id] = note

    @precondition(lambda self: self.notes)
    @rule(data=st.data(), note=st.none() | notes, regret=st.booleans())
    def edit_or_delete(self, data, note, regret):
        result_id = self._pick(data, self.notes)
        with writing():
            result = db.session.get(Result, result_id)
            changes = len(result.changes)
            corrections.correct(result, note and self._play(note), self.owner)
            if regret and len(result.changes) > changes:
                corrections.undo(result, changes + 1, self.owner)
            elif note:
                self.notes[result_id] = note
            else:
                self.notes[result_id].deleted = True

    @rule(kept=st.sampled_from(NAMES), dropped=st.sampled_from(NAMES[1:]))
    def merge_two_players(self, kept, dropped):
        one, other = (player_named(self.group.id, name) for name in (kept, dropped))
        met = any({kept, dropped} <= note.scores.keys() for note in self.notes.values())
        if one and other and one is not other and not met:
            with writing():
                merge_players(one, other, one if one.account_id else None)
            for note in self.notes.values():
                if dropped in note.scores:
                    note.scores[kept] = note.scores.pop(dropped)

    @rule(kept=st.sampled_from(GAMES))
    def merge_a_spelling(self, kept):
        """Files call a game "Old Azul" until the group merges that into Azul."""
        if dropped := game_named(self.group.id, f"Old {kept}"):
            with writing():
                merge_games(shelve(self.group.id, kept, "highest"), dropped)
            for note in self.notes.values():
                note.game = kept if note.game == f"Old {kept}" else note.game

    @rule(new=st.lists(notes, min_size=1, max_size=3))
    def import_a_file(self, new):
        self.days += 1
        day = date.fromordinal(DAY.toordinal() + self.days)
        rows = ["play,date,game,player,score,lowest wins,just for fun"]
        for number, note in enumerate(new):
            shelved = game_run_as(self.group.id, f"Old {note.game}")
            flags = f"{note.lowest_wins},{note.for_fun}"
            rows += [
                f"{number},{day},Old {note.game},{n},{s},{flags}" for n, s in note.scores.items()
            ]
            note.game = shelved.name if shelved else f"Old {note.game}"
        text = "\n".join(rows)
        plan = self._plan(text)
        with writing():
            import_id = store_import(plan, "history.csv").id
        added = select(Result.id).filter_by(import_id=import_id).order_by(Result.number)
        ids = db.session.scalars(added).all()
        self.notes |= zip(ids, new, strict=True)
        self.files[import_id] = text, ids

    @precondition(lambda self: self.files)
    @rule(data=st.data())
    def import_a_file_again(self, data):
        text, _ = self.files[self._pick(data, self.files)]
        assert not self._plan(text).plays

    @precondition(lambda self: self.files)
    @rule(data=st.data())
    def undo_an_import(self, data):
        import_id = self._pick(data, self.files)
        with writing():
            undo_import(self.group.id, import_id)
        for result_id in self.files.pop(import_id)[1]:
            del self.notes[result_id]

    @invariant()
    def the_standings_equal_the_recount(self):
        assert self._standings(None) == recount(self.notes.values())
        if azul := game_named(self.group.id, "Azul"):
            of_azul = (note for note in self.notes.values() if note.game == "Azul")
            assert self._standings((azul.id,)) == recount(of_azul)

    def _standings(self, game_ids):
        rows = standings_in(Scope(self.group.id, game_ids=game_ids))
        return {row.player.name: [row.points, row.wins, row.plays] for row in rows}

    def _play(self, note):
        def player(name):
            return player_named(self.group.id, name) or add_player(self.group, name)

        return Play(
            game_id=shelve(self.group.id, note.game, "highest").id,
            date=DAY,
            finishes=tuple(Finish(player(name).id, score=n) for name, n in note.scores.items()),
            scoring="lowest" if note.lowest_wins else "highest",
            just_for_fun=note.for_fun,
        )

    def _plan(self, text):
        return plan_import(self.group, match(self.group, read_history(text.encode())))

    def _pick(self, data, ids):
        """By position, since the ids are random."""
        return list(ids)[data.draw(st.integers(0, len(ids) - 1))]


def test_standings_equal_a_naive_recount_after_any_mix_of_changes(app):
    with app.app_context():
        run_state_machine_as_test(History, settings=SEEDED)
