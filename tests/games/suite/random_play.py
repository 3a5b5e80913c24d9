"""A match of any game, played at random against its rules, as an evening would run them."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise

from msgspec import structs

from partynight.engine.game import AnyGame
from partynight.engine.protocol import IllegalMove, Move, Table, TableSeat
from partynight.evenings.moments import moments_between
from tests.games.suite.choosing import WAIT, Chooser

MOST_STEPS = 3000
STEP = timedelta(seconds=0.2)


@dataclass(frozen=True, eq=False)
class Moment:
    """A state with its table and its time. `actor` and `move` are set if a move led to it."""

    game: AnyGame
    state: object
    table: Table
    now: datetime
    options: dict
    gone: tuple[str, ...] = ()
    # Who went home in the last change at the table.
    leaver: str | None = None
    actor: str | None = None
    move: Move | None = None

    def __repr__(self):
        return f"<{self.phase} of {self.game.key}, after {self.move}>"

    @cached_property
    def views(self):
        """By seat, for everyone who has a phone."""
        return {seat: self.view(seat) for seat in self.table.phones}

    @property
    def borrowed_views(self):
        """Whoever has no phone can still make a card, on one that is lent to them."""
        if not any(offer.takes_picture for view in self.views.values() for offer in view.moves):
            return {}
        views = {seat.id: self.view(seat.id) for seat in self.table.seats if not seat.has_phone}
        return {
            seat: structs.replace(
                view, moves=tuple(each for each in view.moves if each.takes_picture), controls=()
            )
            for seat, view in views.items()
        }

    @cached_property
    def phase(self):
        return self.view(None).phase

    @property
    def deadline(self):
        return self.game.rules.deadline(self.state)

    @property
    def seats_ever(self):
        return (*self.gone, *(seat.id for seat in self.table.seats))

    @cached_property
    def kind(self):
        """The phase, and the names of all that anyone may do."""
        return self.phase, frozenset().union(*map(open_names, self.views.values()))

    def view(self, viewer):
        return self.game.rules.view(self.state, viewer)

    def then(self, state, **changes):
        return replace(self, state=state, **{"actor": None, "move": None, **changes})

    def after_move(self, actor, move, rng):
        now = self.now + STEP
        state = self.game.rules.apply(self.state, actor, move, now, rng)
        return self.then(state, now=now, actor=actor, move=move)

    def after_waiting(self, rng):
        now = max(self.now, self.deadline)
        return self.then(self.game.rules.expire(self.state, now, rng), now=now)

    def at(self, table, rng):
        """After a change at the table."""
        state = self.game.rules.reseat(self.state, table, self.now, rng)
        here = {seat.id for seat in table.seats}
        gone = tuple(seat for seat in self.seats_ever if seat not in here)
        settled = structs.replace(table, leaver=None)
        return self.then(state, table=settled, gone=gone, leaver=table.leaver)

    def may_leave(self):
        """Everyone but a host who has nobody to hand over to."""
        return [seat.id for seat in self.table.seats if self.table.phones != (seat.id,)]

    def without(self, leaver, rng):
        moment = self
        if leaver == self.table.host:
            heir = rng.choice([seat for seat in self.table.phones if seat != leaver])
            moment = self.at(structs.replace(self.table, host=heir), rng)
        if moment.phase == "finished":
            return moment
        seats = tuple(seat for seat in self.table.seats if seat.id != leaver)
        return moment.at(Table(seats, moment.table.host, rng.choice((leaver, None))), rng)

    def absent(self, everyone):
        here = {seat.id.partition("_")[0] for seat in self.table.seats}
        return [seat.id for seat in everyone.seats if seat.id not in here]

    def joined_by(self, person, rng):
        """`person` is the id of their first seat. Whoever comes back gets a new one."""
        earlier = tuple(seat for seat in self.gone if seat.partition("_")[0] == person)
        seat = TableSeat(person + "_again" * len(earlier), True, rng.random() < 0.8, earlier)
        return self.at(structs.replace(self.table, seats=(*self.table.seats, seat)), rng)


def open_names(view):
    return frozenset(offer.name for offer in view.moves + view.controls)


class RandomMatch:
    """Its `moments` run from `first` to the end, unless `fault` says why they don't."""

    def __init__(self, evening, first, rng, unrest=0):
        self.evening, self.rng, self.unrest = evening, rng, unrest
        self._chooser = Chooser(rng, evening.tried)
        self.moments, self.fault = [first], None
        # The finish can often be undone or corrected, so one more step is tried from there.
        encores = 1
        while (moment := self.moments[-1]).phase != "finished" or encores:
            encores -= moment.phase == "finished"
            if len(self.moments) == MOST_STEPS:
                self.fault = "it never ends"
                break
            if after := self._step(moment):
                self.moments.append(after)
            elif moment.phase != "finished":
                self.fault = "nobody has a move, and no deadline is set"
                break

    def changes(self):
        """Each moment with the next, whatever led to it, unless that was an undo."""
        pairs = pairwise(self.moments)
        return [pair for pair in pairs if not (pair[1].move and pair[1].move.name == "undo")]

    def steps(self):
        """Each moment that a move on the mover's own phone led to, with the one before it."""
        pairs = zip(self.moments, self.moments[1:], strict=False)
        return [(before, after) for before, after in pairs if after.actor in before.views]

    def _step(self, moment):
        rng, deadline = self.rng, moment.deadline
        if deadline and deadline <= moment.now + STEP:
            return moment.after_waiting(rng)
        if moment.phase != "finished":
            # Some moves are open only while too few are here, so those are tried first.
            is_short = len(moment.table.players) < moment.game.fewest_players
            if is_short and moment.kind[1] <= self.evening.tried:
                return self._arrival(moment)
            if rng.random() < self.unrest:
                return self._change_at_the_table(moment)
        views = moment.views | moment.borrowed_views
        choice = self._chooser.choose(views, may_wait=bool(deadline))
        if choice in (None, WAIT):
            return choice and moment.after_waiting(rng)
        seat, offer = choice
        move = self._chooser.move(views[seat], offer, lambda: self.evening.html(moment, seat))
        try:
            return moment.after_move(seat, move, rng)
        except IllegalMove:
            # Only text or a picture may be refused, since the rest was on offer.
            if not (offer.takes_text or offer.takes_picture):
                raise
            return moment.then(moment.state)

    def _arrival(self, moment):
        if absent := moment.absent(self.evening.everyone):
            return moment.joined_by(self.rng.choice(absent), self.rng)
        seats = tuple(structs.replace(seat, playing=True) for seat in moment.table.seats)
        return moment.at(structs.replace(moment.table, seats=seats), self.rng)

    def _change_at_the_table(self, moment):
        rng, table = self.rng, moment.table
        match rng.choice(("leaves", "leaves", "arrives", "arrives", "host", "order", "phone")):
            case "leaves" if leavers := moment.may_leave():
                return moment.without(rng.choice(leavers), rng)
            case "host":
                table = structs.replace(table, host=rng.choice(table.phones))
            case "order":
                seats = tuple(rng.sample(table.seats, len(table.seats)))
                table = structs.replace(table, seats=seats)
            case "phone":
                seats = tuple(structs.replace(seat, has_phone=True) for seat in table.seats)
                table = structs.replace(table, seats=seats)
            case _:
                return self._arrival(moment)
        return moment.at(table, rng)


def moves_never_made(matches):
    moments = [moment for match in matches for moment in match.moments]
    offered = {name for moment in moments for name in moment.kind[1]}
    return offered - {moment.move.name for moment in moments if moment.move}


def one_of_each_kind(matches):
    """Running moments, one for each phase and set of open moves."""
    moments = (moment for match in matches for moment in match.moments)
    return list({each.kind: each for each in moments if each.phase != "finished"}.values())


def pauses_in(matches):
    """Pauses for effect, each with the moment that it covers: in each match, one of each name."""
    for match in matches:
        yield from {
            pause.name: (after, pause)
            for before, after in match.changes()
            for pause in moments_between(after.game, before.state, after.state)
            if pause.seconds
        }.values()


def screens_in(matches):
    """Moments with a viewer: in each match, one for each phase, open moves and last move."""
    for match in matches:
        found = {}
        for moment in match.moments:
            last = moment.move and moment.move.name
            for seat, view in moment.views.items():
                found[view.phase, open_names(view), seat == moment.actor and last] = moment, seat
            found[moment.kind, last] = moment, None
        yield from found.values()
