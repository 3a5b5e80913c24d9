"""A pad whose seats are named for their players."""

from datetime import UTC, datetime
from random import Random

from partynight.engine.protocol import Move, Table, TableSeat
from partynight.games.score_pad import rules as score_pad

NOW = datetime(2026, 3, 14, 19, 0, tzinfo=UTC)


class Pad:
    def __init__(self, *names, wins="highest", **sheet):
        self.seats = [TableSeat(name) for name in names]
        self.host = names[0]
        self.state = score_pad.start(
            self.table, score_pad.Options("Rummy", wins, **sheet), (), NOW, Random(0)
        )

    @property
    def table(self):
        return Table(tuple(self.seats), self.host)

    @property
    def totals(self):
        return {line.seat: line.total for line in self.view().lines}

    @property
    def winners(self):
        return [each.seat for each in score_pad.outcome(self.state) if each.won]

    def view(self, viewer=None):
        return score_pad.view(self.state, viewer)

    def do(self, name, *targets, by=None, **typed):
        actor = by or self.host
        move = Move(name, self.view(actor).step, targets, typed)
        self.state = score_pad.apply(self.state, actor, move, NOW, Random(0))

    def write(self, by=None, in_round=None, seen=None, **scores):
        view = self.view()
        typed = {f"{in_round or view.round}-{seat}": str(text) for seat, text in scores.items()}
        self.do("write", by=by, edition=str(view.save_number if seen is None else seen), **typed)

    def arrive(self, name, **facts):
        self._reseat([*self.seats, TableSeat(name, **facts)])

    def leave(self, name):
        self._reseat([seat for seat in self.seats if seat.id != name])

    def _reseat(self, seats):
        self.seats = seats
        self.state = score_pad.reseat(self.state, self.table, NOW, Random(0))
